from typing import get_args

import pytest

from arena.engine import schema
from arena.engine.rules.registry import load_ruleset
from arena.rulesets.srd5.terms import CharacterClass

RULES = load_ruleset("srd5")
SCORES = {"str": 16, "dex": 14, "con": 14, "int": 10, "wis": 12, "cha": 8}
pytestmark = pytest.mark.rule("S5-27")


def read(kind="fighter", **keys):
    return schema.read(RULES.sheet, {"class": kind, "level": 5, "abilities": SCORES, **keys})


def attacks(sheet):
    return {attack.name: (attack.bonus, str(attack.damage)) for attack in sheet.attacks}


def test_every_class_has_a_hero_at_every_level_that_is_written_back_unchanged():
    for kind in get_args(CharacterClass):
        for level in range(1, 6):
            sheet = RULES.bestiary_sheet(f"{kind}-{level}")
            assert (sheet.character_class, sheet.level, sheet.character) == (kind, level, True)
            assert schema.write(schema.read(RULES.sheet, schema.write(sheet))) == schema.write(sheet)


def test_the_totals_are_worked_out():
    sheet = read(
        gear=["Chain Mail", "+1 shield", "Longsword +1", "longbow"], features=["Dueling"], skills=["Athletics"]
    )
    assert (sheet.hp, sheet.ac, sheet.saves, sheet.skills) == (44, 19, {"str": 6, "con": 5}, {"athletics": 6})
    assert attacks(sheet) == {"longsword": (7, "1d8+6"), "longbow": (5, "1d8+2")}


@pytest.mark.parametrize(
    ("kind", "gear", "ac"),
    [
        ("barbarian", ["shield"], 16),
        ("monk", [], 13),
        ("sorcerer", [], 15),
        ("wizard", ["cloak of protection"], 13),
        ("rogue", ["Studded Leather Armor"], 14),
        ("cleric", ["half-plate", "shield"], 19),
    ],
)
def test_armour_class_follows_from_the_class_and_the_gear(kind, gear, ac):
    assert read(kind, gear=gear).ac == ac


def test_a_versatile_weapon_takes_both_hands_and_two_light_ones_make_a_pair():
    found = attacks(read(gear=["battleaxe", "2 handaxes"]))
    assert found == {"battleaxe": (6, "1d10+3"), "handaxe": (6, "1d6+3"), "second handaxe": (6, "1d6+3")}


@pytest.mark.parametrize("line", ["4 javelins", "Javelins (4)", "Javelin x4", "Four javelins", "4x Javelin"])
def test_a_count_is_read_wherever_a_character_sheet_puts_it(line):
    assert [(attack.name, attack.uses) for attack in read(gear=[line]).attacks] == [("javelin", 4)]


def test_what_a_character_sheet_lists_for_outside_a_fight_is_accepted():
    gear = ["Crossbow, light", "20 Crossbow Bolts", "Explorer's Pack", "Thieves' Tools", "Holy Symbol", "Rope (50 ft)"]
    sheet = read("rogue", gear=gear, expertise=["Stealth", "Thieves' Tools"], background="Urchin")
    assert (list(attacks(sheet)), sheet.skills["stealth"]) == (["light crossbow"], 8)


def test_cantrips_can_be_listed_apart_and_a_spell_named_after_its_wizard():
    sheet = read("wizard", cantrips=["Fire Bolt"], spells=["Tenser's Floating Disk"])
    assert [spell.name for spell in sheet.spells] == ["floating disk", "fire bolt"]


def test_an_ability_can_be_named_in_full():
    scores = {"Strength": 16, "Dexterity": 14, "Constitution": 14, "Intelligence": 10, "Wisdom": 12, "Charisma": 8}
    assert read(abilities=scores).abilities == read().abilities


def test_a_hill_dwarf_has_one_more_hit_point_a_level():
    assert read(race="Hill Dwarf").hp == read(race="Mountain Dwarf").hp + 5


def test_a_total_that_the_file_gives_stands():
    sheet = read(race="Hill Dwarf", hp=51, saves={"wis": 4})
    assert (sheet.hp, sheet.speed, sheet.saves) == (51, 25, {"str": 6, "con": 5, "wis": 4})


def test_a_choice_of_its_own_takes_the_place_of_only_that_usual_one():
    names = [one.name for one in read("ranger", features=["Fighting Style: Defense"]).features]
    assert ("archery" in names, "colossus slayer" in names) == (False, True)


def test_an_srd_name_is_accepted_if_it_is_idle_and_warned_of_if_it_is_not_played():
    sheet = read(
        "wizard", spells=["Mage Hand", "Levitate", "Tasha\u2019s Hideous Laughter"], features=["Arcane Recovery"]
    )
    assert list(RULES.unsupported(sheet)) == ["levitate: it is in the SRD, but not in this game"]
    assert dict(RULES.describe(sheet))["Other spells"] == "mage hand"
    assert schema.write(sheet)["spells"] == ["mage hand", "levitate", "hideous laughter"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"class": "wizzard"}, "class: .* did you mean 'wizard'"),
        ({"level": 6}, "level: the classes' tables end at level 5"),
        ({"gear": ["mace", "longswrod"]}, r"gear\[2\]: .* did you mean 'longsword'"),
        ({"spells": ["mage hnad"]}, "did you mean 'mage hand'"),
        ({"features": ["Channel Divinity: Trun Undead"]}, "is not among the features"),
        ({"subclass": "Battle Master"}, "the SRD's only fighter subclass is champion"),
        ({"class": "druid", "subclass": "Circle of the Moon"}, "the SRD's only druid subclass is circle of the land"),
        ({"class": "cleric", "subclass": "War Domain"}, "the SRD's only cleric subclass is life domain"),
        ({"gear": ["+4 longsword"]}, "is not gear"),
        ({"race": "orc"}, "race: 'orc' is not in the SRD"),
        ({"skills": ["athletcs"]}, "did you mean 'athletics'"),
        ({"abilities": {"str": 10}}, "abilities.dex: is missing"),
        ({"traits": [{"name": "x", "form": {"acc": 1}}]}, "the form of x: acc: unknown key"),
    ],
)
def test_a_faulty_character_is_refused_with_its_cause(keys, message):
    with pytest.raises(schema.Faults, match=message):
        read(**keys)


@pytest.mark.parametrize(
    ("kind", "level", "feature"),
    [
        ("paladin", 5, "sneak attack"),
        ("paladin", 5, "aura of protection"),
        ("paladin", 5, "archery"),
        ("fighter", 4, "extra attack"),
        ("warlock", 4, "thirsting blade"),
    ],
)
def test_a_feature_of_another_class_or_level_is_left_out_with_a_warning_unless_it_is_a_trait(kind, level, feature):
    sheet = read(kind, level=level, features=[feature])
    (warning,) = RULES.unsupported(sheet)
    assert warning.startswith(f"{feature}: no level {level} {kind} has it")
    assert feature not in [one.name for one in sheet.own_traits]
    assert feature in [one.name for one in read(kind, level=level, traits=[feature]).own_traits]


def test_features_of_its_class_and_of_a_race_pass_without_a_warning():
    features = ["Devil's Sight", "Pact of the Blade", "Dark One's Blessing", "Fey Ancestry", "Pact Magic"]
    assert RULES.unsupported(read("warlock", level=3, features=features)) == ()


def test_protection_needs_a_shield():
    assert RULES.unsupported(read(features=["Protection"], gear=["mace"])) == ("protection: it needs a shield",)
    assert RULES.unsupported(read(features=["Protection"], gear=["mace", "shield"])) == ()
