import pytest

from tests.rulesets.srd5.blocks import bite, entry, having
from tests.rulesets.srd5.table import MISS, SWORD, end, fight, sheet, state, tags

pytestmark = pytest.mark.rule("S5-28")
HEADS = (
    "The newt has {} heads. Whenever the newt takes 8 or more damage in a single turn, one of its heads dies. If all"
    " its heads die, the newt dies. At the end of its turn, it grows two heads for each of its heads that died since"
    " its last turn, unless it has taken fire damage since its last turn. The newt regains 10 hit points for each head"
    " regrown in this way."
)
ROUTINE = entry("Multiattack", "The newt makes as many bite attacks as it has heads.")


def hydra(count="three"):
    return having(HEADS.format(count), ROUTINE, bite())


def bites(scene):
    made = 0
    while not scene.offer("attack", "bite").blocked:
        scene.do("attack", "hero", variant="bite", dice=[MISS])
        made += 1
    return made


def test_a_turns_heavy_damage_costs_one_head_and_two_grow_back():
    scene = fight("@g", hero=sheet(features=["extra attack (2)"]), g=hydra())
    assert scene.offer("attack").forecast("g").notes == ("severs a head 11%",)
    for _ in range(3):
        scene.do("attack", "g", dice=[15, 4])
    end(scene)
    assert bites(scene) == 2
    end(scene)
    assert (tags(scene, "g"), scene.hp("g")) == (["4 heads"], 50)


def test_damage_in_different_turns_does_not_add_up():
    scene = fight("@gA", g=hydra())
    scene.do("attack", "g", dice=[15, 4])
    scene.skip_to("A")
    scene.do("attack", "g", dice=[15, 4])
    assert tags(scene, "g") == []


def test_fire_stops_the_heads_from_growing():
    scene = fight("@g", hero=sheet(SWORD | {"type": "fire"}), g=hydra())
    scene.do("attack", "g", dice=[15, 6])
    end(scene)
    end(scene)
    assert (tags(scene, "g"), scene.hp("g")) == (["2 heads"], 42)


def test_it_dies_with_its_last_head():
    scene = fight("@g", g=hydra("one"))
    scene.do("attack", "g", dice=[15, 6])
    assert state(scene, "g") == "dead"
