import pytest

from tests.rulesets.srd5.table import MISS, caster, fight, gauges, harm

pytestmark = pytest.mark.rule("S5-27")


def sorcerer(kind, *spells):
    return caster(*spells, level=5, cha=12, slots=[0, 0, 1], features=[f"{kind} spell"])


def test_a_careful_spell_lets_as_many_allies_as_the_charisma_modifier_save():
    scene = fight("@......AgB", hero=sorcerer("careful", "fireball"))
    scene.do("cast", (8, 0), variant="fireball (careful)", dice=[*[1] * 8, MISS, MISS])
    assert ([scene.hp(who) for who in "AgB"], gauges(scene, "hero")["sorcery"]) == ([46, 42, 42], 4)


def test_a_heightened_spell_gives_only_the_enemy_aimed_at_disadvantage():
    scene = fight("@......gh", hero=sorcerer("heightened", "fireball"))
    harms = scene.offer("cast", "fireball (heightened)").forecast((8, 0)).harms
    assert {one.target: round(one.odds.hit, 6) for one in harms} == {"h": 0.8775, "g": 0.65}


def test_a_distant_spell_doubles_a_range_and_touches_at_30_feet():
    scene = fight("@...g.h.i", hero=sorcerer("distant", "poison spray", "shocking grasp"))
    assert scene.offer("cast", "poison spray").blocked
    assert list(scene.offer("cast", "poison spray (distant)").slot().options) == ["g"]
    assert list(scene.offer("cast", "shocking grasp (distant)").slot().options) == ["g", "h"]
    assert harm(scene, "h", action="cast", variant="shocking grasp (distant)").odds.hit > 0


def test_a_subtle_spell_cannot_be_countered():
    scene = fight("@..g", hero=sorcerer("subtle", "fire bolt"), g=caster("counterspell"))
    scene.do("cast", "g", variant="fire bolt (subtle)", dice=[15, 1, 1])
    assert scene.hp("g") == 48


def test_in_silence_only_subtle_and_wordless_spells_can_be_cast():
    hero = sorcerer("subtle", "fire bolt", "hypnotic pattern")
    scene = fight("@......g", order=["g"], hero=hero, g=caster("silence", slots=[0, 1]))
    scene.do("cast", (0, 0))
    scene.do("end")
    blocked = [
        bool(scene.offer("cast", one).blocked) for one in ("fire bolt", "fire bolt (subtle)", "hypnotic pattern")
    ]
    assert blocked == [True, False, False]
