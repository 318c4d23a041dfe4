import pytest

from tests.rulesets.srd5.blocks import having
from tests.rulesets.srd5.table import MISS, end, fight, gauges

pytestmark = pytest.mark.rule("S5-28")
GHOSTLY = (
    "The newt can move through other creatures and objects as if they were difficult terrain."
    " It takes 5 (1d10) force damage if it ends its turn inside an object."
)
FLOWING = "The newt can enter a hostile creature's space and stop there."
JAUNT = "As a bonus action, the newt can magically shift from the Material Plane to the Ethereal Plane, or vice versa."


def ways_out(scene):
    return [x for x, _ in scene.offer("pass_through").slot().options]


def test_each_square_of_wall_costs_double():
    scene = fight("@##.....g", hero=having(GHOSTLY))
    assert ways_out(scene) == [3, 4]
    scene.do("pass_through", (3, 0))
    assert (scene.battle.squares["hero"], gauges(scene, "hero")["feet"]) == ((3, 0), 5)


def test_an_elemental_flows_through_creatures_but_not_walls():
    assert ways_out(fight("@g.#..", hero=having(FLOWING))) == [2]


def test_passing_out_of_reach_provokes():
    scene = fight("g@#..", hero=having(GHOSTLY))
    scene.do("pass_through", (3, 0))
    scene.do("opportunity_attack", dice=[MISS])
    assert scene.battle.squares["hero"] == (3, 0)


def test_the_ethereal_cannot_touch_or_be_touched_until_it_comes_back():
    scene = fight("@g", hero=having(JAUNT))
    scene.do("use")
    assert scene.offer("attack").blocked
    end(scene)
    assert scene.offer("attack").blocked
    end(scene)
    scene.do("materialise")
    assert not scene.offer("attack").blocked
