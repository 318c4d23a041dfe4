"""How heroes grow, by the tables that four rulesets keep as data."""

import tomllib
from functools import cache

import pytest

from arena.engine import schema
from arena.engine.rules.registry import load_ruleset
from arena.kit.advancement import Advance, improvements_from
from arena.scenario.model.creature import roster

HEROES = [name for name, one in roster().items() if one.hero and not one.variant_of and "-" not in name]


@cache
def offers(ruleset, hero):
    return {one.name: one for one in load_ruleset(ruleset).improvements(roster()[hero].sheet(ruleset))}


def given(advance, hero="knight"):
    """The dragoncry sheet with it, or None if it is not offered."""
    rules = load_ruleset("dragoncry")
    found = list(improvements_from([advance], rules.bestiary_sheet(hero), rules.unsupported))
    return found[0].sheet if found else None


def test_numbers_and_dice_are_added_to_and_lists_appended_to():
    after = given(Advance("a", "", add={"regeneration": 2, "weapons.0.damage": 3, "skills": "flanker"}))
    assert (after.regeneration, str(after.weapons[0].damage), after.skills) == (2, "2d6+3", ("flanker",))


@pytest.mark.parametrize(
    ("keys", "hero"),
    [
        ({"set": {"deflect": 5}}, "knight"),
        ({"add": {"skills": "flanker"}}, "rogue"),
        ({"add": {"hp": 1}, "needs": {"weapons.0.ranged": True}}, "knight"),
        ({"add": {"hp": 1}, "needs": {"spells": "hex"}}, "cleric"),
        ({"add": {"armour": 2}, "at_most": {"armour": 8}}, "knight"),
        ({"add": {"armour": -2}, "at_least": {"armour": 6}}, "knight"),
        ({"add": {"armour": 99}}, "knight"),
        ({"add": {"mana": 5}}, "knight"),
        ({"add": {"weapons.5.damage": 1}}, "knight"),
    ],
    ids=["set already", "has it", "needs", "needs in a list", "too high", "too low", "illegal", "dead key", "no path"],
)
def test_what_does_not_apply_is_not_offered(keys, hero):
    assert given(Advance("a", "", **keys), hero) is None


@pytest.mark.parametrize("ruleset", ["dragoncry", "stride", "temperament", "ubiquity"])
def test_every_line_is_open_to_some_hero_within_two_steps(ruleset):
    rules = load_ruleset(ruleset)
    first = [one for hero in HEROES for one in offers(ruleset, hero).values()]
    deeper = [one for one in first if one.name in ("Learn wither", "School of fire")]
    helps = [one.help for one in (*first, *(more for one in deeper for more in rules.improvements(one.sheet)))]
    for line in tomllib.loads((rules.folder / "advancement.toml").read_text("utf-8"))["advances"]:
        longest = max(line["help"].replace("}", "{").split("{"), key=len)
        assert any(longest in help for help in helps), line["name"]


@pytest.mark.rule("DC-6")
def test_dragoncry_charges_experience_for_training_and_teaches_only_stances_that_the_gear_allows():
    offered = offers("dragoncry", "archer")
    assert all(bool(one.cost) == (one.kind == "training") for one in offered.values())
    assert "Learn Full Guard" in offered and "Learn Shield Wall" not in offered


def test_a_stride_school_gives_its_first_spell_and_opens_the_next():
    rules, novice = load_ruleset("stride"), offers("stride", "knight")["School of shadow"].sheet
    adept = next(one.sheet for one in rules.improvements(novice) if one.name == "Learn wither")
    assert "Learn wither" not in offers("stride", "knight")
    assert schema.write(adept)["spells"] == ["hex", "wither"]
