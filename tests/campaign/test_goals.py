"""The goals of ordinary fights."""

import attrs

from arena.campaign.fights import FOES, PARTY, setup_of
from arena.campaign.run import Encounter, Stop
from arena.campaign.start import new_run
from arena.engine.actions.slots import Command
from arena.engine.turns.start import start


def test_a_camp_that_is_taken_only_as_the_last_round_ends_is_no_draw():
    encounter = Encounter(("goblin",), "a hayfield", "Highwaymen", "defend", ((),))
    setup = setup_of(attrs.evolve(new_run("stride", 1, "greedy"), route=(Stop("fight", 0, 0, encounter=encounter),)))
    camp = setup.terms.teams[1].objectives[0].squares
    squares = {PARTY: (12, 5), FOES: camp[0]}
    recruits = tuple(attrs.evolve(one, square=squares[one.team]) for one in setup.recruits)
    battle = start(attrs.evolve(setup, recruits=recruits), 1)
    while not battle.over:
        battle.held[FOES] = int(battle.round == 4)  # As if they had come in round 3.
        battle.apply(Command("end"))
    assert (battle.outcome.winner, battle.round) == (PARTY, 4)
