"""A boss's scenario, with the run's party and an escort."""

import attrs

from arena.campaign.fights import setup_of
from arena.campaign.run import Encounter, Stop
from arena.campaign.start import new_run
from arena.engine.state.arrivals import transform
from arena.engine.turns.start import deploy


def test_an_escort_is_numbered_on_from_the_scenarios_own():
    boss = Stop("boss", 0, 0, encounter=Encounter(("goblin",), goal="leader", scenario="powder-king"))
    setup = setup_of(attrs.evolve(new_run("dragoncry", 1, "greedy"), route=(boss,)))
    goblins = [(one.name, one.label) for one in setup.recruits if one.name.startswith("goblin")]
    assert goblins == [("goblin 1", "g1"), ("goblin 2", "g2"), ("goblin 3", "g3")]


def test_a_boss_has_more_health_than_in_its_scenario_and_keeps_it_in_its_second_phase():
    boss = Stop("boss", 2, 0, encounter=Encounter((), goal="leader", scenario="wyrm"))
    battle = deploy(setup_of(attrs.evolve(new_run("stride", 1, "greedy"), route=(boss,))), 1)
    assert battle.health["wyrm"].hp == 140 * 3 // 2
    transform(battle, "wyrm", next(one for one in battle.reserves if "wyrm" in one.id))
    assert (battle.name("wyrm"), battle.health["wyrm"].hp) == ("the wounded wyrm", 210)
