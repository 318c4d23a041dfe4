import pytest

from tests.rulesets.srd5.table import MISS, caster, conditions, end, fight, gauges

pytestmark = pytest.mark.rule("S5-27")


def test_two_casters_spirit_guardians_hurt_a_creature_once():
    cleric = caster("spirit guardians")
    scene = fight("@A.g", order=["hero", "A"], hero=cleric, A=cleric)
    scene.do("cast")
    end(scene)
    scene.do("cast")
    end(scene, 2, 2, 2, MISS)
    assert scene.hp("g") == 44


def test_spirit_guardians_strike_whoever_walks_in_and_halve_its_speed():
    scene = fight("@....g", hero=caster("spirit guardians"))
    scene.do("cast")
    end(scene)
    scene.do("move", (3, 0), dice=[2, 2, 2, MISS])
    assert (scene.hp("g"), gauges(scene, "g")["feet"]) == (44, 5)


def test_two_webs_on_one_square_ask_for_one_save():
    scene = fight("@A.....g", order=["hero", "A"], hero=caster("web"), A=caster("web"))
    scene.do("cast", (7, 0))
    end(scene)
    scene.do("cast", (7, 0))
    end(scene, 20)
    assert not conditions(scene, "g")
