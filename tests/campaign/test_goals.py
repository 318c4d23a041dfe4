"""The goals of ordinary fights."""

import attrs
import pytest

from arena.campaign.fights import FOES, LEADER, PARTY, setup_of
from arena.campaign.run import Encounter, Stop
from arena.campaign.start import new_run
from arena.engine.actions.slots import Command
from arena.engine.state.components import Fate, Out
from arena.engine.state.health import retire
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


def band(*waves, group="Highwaymen"):
    """A leader and three followers, who are all of one kind."""
    encounter = Encounter(("orc",) * 4, "a hayfield", group, "hold" if waves else "defeat", waves)
    run = attrs.evolve(new_run("stride", 1, "greedy"), route=(Stop("fight", 0, 0, encounter=encounter),))
    battle = start(setup_of(run), 1)
    return battle, [who for who, unit in battle.units.items() if unit.team == FOES and who != LEADER]


def after_felling(battle, *fallen):
    for who in fallen:
        retire(battle, who, Fate.FALLEN)
    battle.apply(Command("end"))
    return battle


def test_the_last_of_a_band_runs_once_its_leader_is_down():
    battle, (first, second, last) = band()
    assert not after_felling(battle, LEADER, first).over
    assert (after_felling(battle, second).outcome.winner, battle.get(last, Out).fate) == (PARTY, Fate.FLED)


@pytest.mark.parametrize(("group", "runs"), [("Highwaymen", True), ("The toll", False)])
def test_a_wounded_leader_who_is_left_alone_runs_unless_it_is_an_elite(group, runs):
    battle, followers = band(group=group)
    assert after_felling(battle, *followers).standing(LEADER)
    battle.health[LEADER] = attrs.evolve(battle.health[LEADER], hp=1)
    assert after_felling(battle).over is runs


def test_nobody_runs_while_help_is_coming():
    battle, (first, second, last) = band(("orc",))
    assert after_felling(battle, LEADER, first, second).standing(last)


def test_squares_are_marked_round_the_heroes_and_not_round_a_bound_captive():
    encounter = Encounter(("orc",), "a hayfield", "Highwaymen", twist="volleys", bonus="captive")
    run = attrs.evolve(new_run("stride", 1, "greedy"), route=(Stop("fight", 0, 0, encounter=encounter),))
    (volley,) = (warn for trigger in setup_of(run).triggers for warn in trigger.warn)
    assert set(volley.around) == {hero.creature for hero in run.party}
