import pytest

from tests.rulesets.srd5.table import SWORD, fight, sheet

pytestmark = pytest.mark.rule("S5-28")
WERE = sheet(immunities=["unsilvered slashing", "unsilvered bludgeoning"])


def after_waiting(drawing="@g", **sheets):
    scene = fight(drawing, **sheets)
    while not scene.battle.over and scene.battle.round < 25:
        scene.do("end")
    return scene.battle


def test_a_side_that_cannot_hurt_the_enemy_gives_up_after_twenty_rounds():
    battle = after_waiting(g=WERE)
    assert (battle.outcome.winner, battle.round) == ("blue", 21)


def test_one_silver_sword_keeps_the_whole_side_in_the_fight():
    battle = after_waiting("A@g", A=sheet(SWORD | {"properties": ["silvered"]}), g=WERE)
    assert not battle.over and len(battle.squares) == 3


def test_if_neither_can_hurt_the_other_it_is_a_draw():
    assert after_waiting(hero=WERE, g=WERE).outcome.winner is None


def test_a_troll_that_cannot_be_kept_down_gives_up_when_it_falls_after_twenty_rounds():
    troll = sheet(hp=3, traits=[{"name": "regeneration", "regeneration": 3, "flags": ["undying"]}])
    scene = fight("@t", hero=sheet(SWORD | {"properties": ["unerring"], "damage": "5"}), t=troll)
    while not scene.battle.over and scene.battle.round < 25:
        if scene.actor == "hero":
            scene.do("attack", "t")
        scene.do("end")
    assert (scene.battle.outcome.winner, scene.battle.round) == ("red", 21)
