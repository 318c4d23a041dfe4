import pytest

from arena.ai.registry import make_player
from tests.rulesets.srd5.table import conditions, fight, gauges, sheet

pytestmark = pytest.mark.rule("S5-27")
GUARD = sheet(features=["protection"])


def test_a_protector_is_asked_before_the_roll_and_gives_that_attack_disadvantage():
    scene = fight("@Ag", order=["g"], hero=GUARD)
    scene.do("attack", "A", dice=[])
    scene.do("use", dice=[20, 10])
    assert "with disadvantage" in scene.log[-1]
    assert (scene.hp("A"), conditions(scene, "A"), gauges(scene, "hero")["reaction"]) == (50, set(), 0)


@pytest.mark.parametrize(("drawing", "target"), [("@.Ag", "A"), ("A@g", "hero")])
def test_it_protects_neither_a_distant_ally_nor_itself(drawing, target):
    scene = fight(drawing, order=["g"], hero=GUARD)
    scene.do("attack", target, dice=[15, 1])
    assert scene.hp(target) == 47


@pytest.mark.parametrize("ai", ["greedy", "tactician"])
def test_an_ai_protects(ai):
    scene = fight("@Ag", order=["g"], hero=GUARD)
    scene.do("attack", "A", dice=[])
    assert make_player(ai).choose(scene.decision.view, scene.decision).action == "use"
