import pytest

from arena.ai.registry import make_player
from tests.rulesets.srd5.table import SWORD, caster, end, fight, sheet, state

TROLL = sheet(
    hp=5, traits=[{"name": "regrowth", "flags": ["undying"], "regeneration": 3, "regeneration_stopped_by": ["fire"]}]
)


def felled(drawing="@t..", **keys):
    scene = fight(drawing, t=TROLL, **keys)
    scene.do("attack", "t", variant="sword", dice=[15, 6])
    return scene


@pytest.mark.rule("S5-25")
def test_a_lone_troll_is_not_beaten_without_fire():
    scene = felled()
    end(scene)
    assert (scene.battle.over, scene.actor, scene.hp("t")) == (False, "t", 3)


@pytest.mark.rule("S5-25")
def test_a_fallen_troll_can_be_burnt_by_a_spell():
    scene = felled("@t.A", order=["hero", "A"], A=caster("fire bolt"))
    end(scene)
    scene.do("cast", "t", dice=[15, 1])
    assert (state(scene, "t"), scene.battle.outcome.winner) == ("dead", "red")


@pytest.mark.rule("S5-25")
@pytest.mark.parametrize("ai", ["greedy", "tactician"])
def test_an_ai_walks_up_to_a_fallen_troll_and_puts_a_torch_to_it(ai):
    scene = felled("@t..A", order=["hero", "A"])
    end(scene)
    while not scene.battle.over and scene.actor == "A":
        scene.apply(make_player(ai).choose(scene.decision.view, scene.decision))
    assert state(scene, "t") == "dead"


@pytest.mark.rule("S5-25")
def test_a_lone_fighter_puts_the_torch_to_a_troll_with_its_second_attack():
    scene = felled("@t", hero=sheet(features=["extra attack"]))
    scene.do("finish", "t", variant="torch")
    assert (state(scene, "t"), scene.battle.outcome.winner) == ("dead", "red")


@pytest.mark.rule("S5-24")
@pytest.mark.parametrize("ward", ["resistances", "immunities"])
def test_a_ward_against_nonmagical_attacks_is_no_help_in_a_rockfall(ward):
    scene = fight("@^...g", hero=sheet(SWORD, **{ward: ["nonmagical bludgeoning"]}))
    scene.do("move", (1, 0), dice=[4, 4, 1])
    assert scene.hp("hero") == 42


@pytest.mark.rule("S5-25")
@pytest.mark.parametrize(("damage", "after"), [("19", "standing"), ("20", "dead")])
def test_relentless_endurance_is_no_help_to_one_killed_outright(damage, after):
    orc = sheet(hp=10, character=True, features=["relentless endurance"])
    scene = fight("@g", hero=sheet(SWORD | {"damage": damage}), g=orc)
    scene.do("attack", "g", dice=[15])
    assert state(scene, "g") == after
