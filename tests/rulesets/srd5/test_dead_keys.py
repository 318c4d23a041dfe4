"""Whatever a sheet can say either works or is reported."""

import pytest

from arena.engine import schema
from arena.engine.rules.registry import load_ruleset
from tests.rulesets.srd5.table import SWORD, conditions, end, fight, sheet, tags

RULES = load_ruleset("srd5")
BURN = {"damage": "7", "type": "fire"}


def power(**keys):
    return {"powers": [{"name": "x", "effects": [BURN], **keys}]}


def trigger(on, effect=BURN, **keys):
    return {"traits": [{"name": "x", "triggers": [{"on": on, "effects": [effect], **keys}]}]}


def test_no_shipped_creature_has_a_key_that_does_nothing():
    assert [line for name in RULES.bestiary for line in RULES.unsupported(RULES.bestiary_sheet(name))] == []


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (power(size=10), "x: size does nothing without area"),
        (power(when=["melee"]), 'x: when does nothing unless the cost is "reaction" or "on hit"'),
        (power(cost="legendary"), "x: it is not listed under legendary"),
        (power(concentration=10), "x: concentration does nothing without conditions or a zone"),
        (power(cost="on hit", range=30), "x: range does nothing in the middle of an attack"),
        (power(effects=[{**BURN, "rounds": 2}]), "x: rounds does nothing without conditions or badly"),
        (power(effects=[{**BURN, "per_slot": "1d6"}]), "x: per_slot does nothing outside a spell of level 1 or more"),
        (trigger("turn", radius=10), 'x: radius does nothing with on = "turn"'),
        (trigger("damaged"), 'x: an effect with damage does nothing with on = "damaged"'),
        ({"legendary_actions": 3}, "legendary_actions does nothing without legendary"),
        ({"attacks": [{**SWORD, "on_held": "only"}]}, "sword: on_held does nothing unless the attack grapples"),
    ],
)
def test_a_key_that_can_do_nothing_where_it_stands_is_reported(keys, line):
    assert list(RULES.unsupported(schema.read(RULES.sheet, {**sheet(), **keys}))) == [line]


def test_a_reaction_that_deals_damage_answers_a_hit():
    scene = fight("@g", g=sheet(**power(cost="reaction", range=60)))
    scene.do("attack", "g", dice=[15, 1])
    scene.do("use", "hero")
    assert scene.hp("hero") == 43


def test_a_kill_can_give_temporary_hit_points():
    scene = fight("r@g", hero=sheet(**trigger("kill", {"temp_hp": "20"})), r=sheet(hp=1))
    scene.do("attack", "r", dice=[15, 1])
    assert tags(scene, "hero") == ["+20 temp hp"]


def test_a_kill_with_a_power_counts_too():
    scene = fight("r@g", hero=sheet(**trigger("kill", {"temp_hp": "20"}), **power()), r=sheet(hp=1))
    scene.do("use", "r")
    assert tags(scene, "hero") == ["+20 temp hp"]


def test_a_trigger_on_being_struck_can_answer_an_arrow():
    scene = fight("@..g", hero=sheet({**SWORD, "range": [30, 60]}), g=sheet(**trigger("struck", when=["ranged"])))
    scene.do("attack", "g", dice=[15, 1])
    assert scene.hp("hero") == 43


def test_an_aura_can_spare_allies():
    scene = fight("Ag@.h", order=["hero", "A"], hero=sheet(**trigger("aura", radius=30, enemies_only=True)))
    end(scene)
    end(scene)
    assert (scene.hp("A"), scene.hp("g"), conditions(scene, "g")) == (50, 43, set())
