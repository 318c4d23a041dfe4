import pytest

from tests.rulesets.srd5.blocks import entry, understood
from tests.rulesets.srd5.table import SWORD, fight, sheet

pytestmark = pytest.mark.rule("S5-28")
SPLIT = (
    "When a newt that is Medium or larger is subjected to lightning or slashing damage, it splits into two new newts if"
    " it has at least 10 hit points. Each new newt has hit points equal to half the original newt's, rounded down. New"
    " newts are one size smaller than the original newt."
)


def jelly(**keys):
    return understood(reactions=[entry("Split", SPLIT)], damage_immunities=["slashing"], **keys)


def halves(scene):
    battle = scene.battle
    return [(battle.sheets[who].size, battle.units[who].size, scene.hp(who)) for who in battle.squares if who != "hero"]


def test_a_cut_splits_it_though_it_does_no_harm():
    scene = fight("@g.\n...", g=jelly(size="Large", hit_points=45))
    assert scene.offer("attack").forecast("g").notes == ("splits g in two",)
    scene.do("attack", "g", dice=[15, 3, 10, 500])
    assert halves(scene) == [("medium", 1, 22)] * 2


@pytest.mark.parametrize(
    ("kind", "keys"), [("piercing", {}), ("slashing", {"size": "Small"}), ("slashing", {"hit_points": 9})]
)
def test_it_stays_whole_under_other_damage_or_when_small_or_weak(kind, keys):
    scene = fight("@g.", hero=sheet(SWORD | {"type": kind}), g=jelly(**keys))
    scene.do("attack", "g", dice=[15, 3])
    assert len(halves(scene)) == 1
