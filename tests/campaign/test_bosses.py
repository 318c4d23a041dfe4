"""A boss's scenario, with the run's party and an escort."""

import attrs

from arena.campaign.fights import setup_of
from arena.campaign.run import Encounter, Stop
from arena.campaign.start import new_run


def test_an_escort_is_numbered_on_from_the_scenarios_own():
    boss = Stop("boss", 0, 0, encounter=Encounter(("goblin",), goal="leader", scenario="powder-king"))
    setup = setup_of(attrs.evolve(new_run("dragoncry", 1, "greedy"), route=(boss,)))
    goblins = [(one.name, one.label) for one in setup.recruits if one.name.startswith("goblin")]
    assert goblins == [("goblin 1", "g1"), ("goblin 2", "g2"), ("goblin 3", "g3")]
