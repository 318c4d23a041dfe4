"""What the forecasts lead the tactician to do."""

from typing import get_args

import pytest

from arena.ai.registry import make_player
from arena.rulesets.srd5.terms import CharacterClass
from tests.rulesets.srd5.table import caster, end, fight, sheet

TOUGH = sheet(hp=200)


def turn(scene):
    """Plays one, and gives what was used in it."""
    who, player, used = scene.actor, make_player("tactician"), []
    while scene.actor == who:
        command = player.choose(scene.decision.view, scene.decision)
        scene.apply(command)
        used.append(command.variant or command.action)
    return used


def test_a_barbarian_rages_and_turns_reckless_before_it_attacks():
    used = turn(fight("@...g", hero="barbarian-5", g=TOUGH, dice=None))
    assert used[0] == "move" and {*used[1:3]} == {"rage", "reckless attack"} and used[3] == "greataxe"


def test_it_does_neither_with_nobody_in_reach():
    assert not {"rage", "reckless attack"} & {*turn(fight("@" + "." * 40 + "g", hero="barbarian-5", dice=None))}


def test_a_fighter_surges_once_its_attacks_are_made():
    assert turn(fight("@g", hero="fighter-5", g=TOUGH, dice=None))[:4] == [
        *["greatsword"] * 2,
        "action surge",
        "greatsword",
    ]


def test_a_caster_keeps_a_hold_on_an_enemy_rather_than_bless_itself():
    scene = fight("@g...h", hero=caster("hold person", "bless", "shield of faith", slots=[2, 1]), g=TOUGH)
    scene.do("cast", "g", variant="hold person", dice=[1])
    end(scene, 1)
    end(scene)
    scene.roll(*[1] * 9)
    assert not {"bless", "shield of faith"} & {*turn(scene)}


def test_a_caster_walks_round_its_own_zone():
    rows = ["@" + "." * 14 + "g", "." * 16, "." * 16, "." * 16]
    scene = fight("\n".join(rows), hero=caster({"based_on": "spike growth", "size": 5}, slots=[0, 1]), dice=None)
    scene.do("cast", (3, 0))
    scene.skip_to("hero")
    turn(scene)
    assert scene.hp("hero") == 50 and scene.square("hero")[0] > 3


@pytest.mark.parametrize("kind", get_args(CharacterClass))
def test_a_hero_of_each_level_fights_a_monster_of_its_rank_to_the_end(kind):
    for level, foe in enumerate(["goblin", "orc", "berserker", "ghoul", "ogre"], 1):
        scene = fight("@.....g.\n........", hero=f"{kind}-{level}", g=foe, dice=None)
        while not scene.battle.over:
            scene.apply(make_player("tactician").choose(scene.decision.view, scene.decision))
        assert scene.battle.outcome.winner
