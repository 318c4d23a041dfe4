import attrs
import pytest

from arena.engine import schema
from arena.engine.rules.registry import load_ruleset
from arena.rulesets.srd5.characters.classes import usual_hero
from arena.rulesets.srd5.characters.levels import level_up, level_ups

RULES = load_ruleset("srd5")
CLASSES = ["barbarian", "bard", "cleric", "druid", "monk", "paladin", "ranger", "sorcerer", "warlock", "wizard"]


def totals(sheet):
    return {**schema.write(sheet), "spells": None, "features": sorted(one.name for one in sheet.features)}


@pytest.mark.parametrize("kind", CLASSES)
def test_gaining_levels_comes_to_the_same_totals_as_starting_at_them(kind):
    sheet = schema.read(RULES.sheet, usual_hero(kind, 1))
    for level in range(2, 6):
        sheet = level_up(sheet)
        assert totals(sheet) == totals(schema.read(RULES.sheet, usual_hero(kind, level)))


def test_a_level_comes_with_a_choice_of_the_highest_spells_and_keeps_what_was_gained():
    sheet = attrs.evolve(RULES.bestiary_sheet("wizard-4"), hp=100)
    ways = list(level_ups(sheet))
    assert [way.name for way in ways] == [f"Level 5, with {name}" for name in ("counterspell", "fireball", "haste")]
    assert [(way.sheet.hp, way.sheet.slots) for way in ways] == [(106, (4, 3, 2))] * 3


@pytest.mark.parametrize(
    "name", ["knight", "archer", "fighter", "rogue", "cleric", "sorcerer", "barbarian", "hunter", "necromancer", "bard"]
)
def test_each_hero_of_the_roster_can_rise_to_level_5(name):
    sheet = RULES.bestiary_sheet(name)
    while ways := list(level_ups(sheet)):
        sheet = schema.read(RULES.sheet, schema.write(ways[0].sheet))
    assert (sheet.level, list(RULES.unsupported(sheet))) == (5, [])


def test_a_hero_with_no_spells_chooses_the_ability_that_rises():
    ways = [way for way in RULES.improvements(RULES.bestiary_sheet("barbarian")) if way.cost]
    assert [(way.help, way.sheet.ac) for way in ways] == [
        ("+10 hit points, Str +2.", 15),
        ("+14 hit points, Con +2.", 16),
    ]
