import pytest

from arena.engine import schema
from arena.engine.rules.registry import load_ruleset
from tests.rulesets.srd5.blocks import PLAIN, bite, entry, imported, understood
from tests.rulesets.srd5.table import (
    fight,
    gauges,
    harm,
)

RULES = load_ruleset("srd5")


def test_the_numbers_of_a_stat_block_carry_over():
    found = understood(
        size="Large",
        type="swarm of Tiny beasts",
        armor_class=[{"type": "natural", "value": 13}, {"type": "armor", "value": 15}, {"type": "spell", "value": 18}],
        speed={"walk": "0 ft.", "swim": "40 ft.", "fly": "20 ft.", "hover": True},
        senses={"truesight": "60 ft.", "passive_perception": 13},
        proficiencies=[{"value": 5, "proficiency": {"index": "saving-throw-dex"}}],
        damage_resistances=["cold", "bludgeoning, piercing, and slashing from nonmagical weapons that aren't silvered"],
        condition_immunities=[{"index": "paralyzed"}],
    )
    wanted = {"size": "large", "type": "beast", "ac": 15, "speed": 40, "fly": 20, "blindsight": 60, "saves": {"dex": 5}}
    wanted |= {"skills": {"perception": 3}, "features": ["hover"], "condition_immunities": ["paralysed"]}
    assert {key: found[key] for key in wanted} == wanted
    assert found["resistances"] == ["cold", "unsilvered bludgeoning", "unsilvered piercing", "unsilvered slashing"]


def test_spells_are_known_passed_over_or_reported():
    spells = [
        {"name": "Fire Bolt"},
        {"name": "Fireball", "usage": {"type": "per day", "times": 1}},
        {"name": "Light"},
        {"name": "Wish"},
    ]
    casting = {
        "ability": {"index": "int"},
        "level": 5,
        "dc": 14,
        "modifier": 6,
        "slots": {"1": 2},
        "spells": [*spells, {"name": "Shield"}],
    }
    text = (
        "The newt is a 5th-level spellcaster. Its spellcasting ability is Intelligence (spell save DC 14)."
        " It hums as it casts."
    )
    found = imported(traits=[entry("Spellcasting", text, spellcasting=casting)])
    assert found["unsupported"] == ["Spellcasting: wish", "Spellcasting: It hums as it casts"]
    scene = fight("@......g", hero=found)
    assert harm(scene, "g", action="cast", variant="fire bolt").odds.hit == pytest.approx(0.6)
    scene.do("cast", (7, 0), variant="fireball", dice=[1] * 8 + [13])
    assert (scene.hp("g"), gauges(scene, "hero")["1st"], gauges(scene, "hero")["fireball"]) == (42, 2, 0)


def test_what_is_unsupported_is_on_the_sheet_and_what_is_harmless_is_not():
    traits = [
        entry("Keen Smell", "The newt has a good nose."),
        entry(
            "Brute",
            "A melee weapon deals one extra die of its damage when the newt hits with it (included in the attack).",
        ),
        entry("Phasing", "The newt walks through walls."),
        entry("Mending", "The newt never regains 10 hit points at the start of its turn."),
        entry("Hardy", "The newt regains 5 hit points at the start of its turn. It also glows."),
    ]
    found = imported(
        bite(f"{PLAIN}."),
        traits=traits,
        reactions=[entry("Split", "It splits.")],
        damage_immunities=["fire on Sundays"],
    )
    read = schema.read(RULES.sheet, found)
    assert RULES.unsupported(read) == (
        "Immunities: fire on Sundays",
        "Phasing",
        "Mending",
        "Hardy: It also glows",
        "Split",
    )
    assert dict(RULES.describe(read))["Hardy"] == "Regains 5 hp a turn."
