import pytest

from arena.engine import schema
from arena.engine.rules.registry import load_ruleset
from arena.rulesets.srd5.effects import ConditionTrait, Spell
from arena.rulesets.srd5.features import Feature
from arena.rulesets.srd5.shipped import shipped_entries
from arena.scenario.model.creature import roster
from tests.rulesets.srd5.table import SWORD, sheet

RULES = load_ruleset("srd5")


def read(table):
    return schema.read(RULES.sheet, table)


def test_every_creature_of_the_roster_has_a_sheet_that_is_written_back_unchanged():
    for name in roster():
        written = schema.write(read(RULES.bestiary[name]))
        assert schema.write(read(written)) == written
        assert dict(RULES.describe(read(written)))["Defence"]


@pytest.mark.parametrize("kind", [Feature, Spell, ConditionTrait])
def test_all_that_is_listed_is_saved_by_its_name(kind):
    names = [entry["name"] for entry in shipped_entries(kind.file).values()]
    assert [kind.from_data(name.upper()).to_data() for name in names] == names


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"spells": ["firebal"]}, "did you mean 'fireball'"),
        ({"features": ["sneak atack"]}, "did you mean 'sneak attack'"),
        ({"resistances": ["fyre"]}, "did you mean 'fire'"),
        ({"saves": {"wisdom": 2}}, "did you mean 'wis'"),
        ({"multiattack": [["sword", "swrod"]]}, "did you mean 'sword'"),
        ({"attacks": [SWORD, SWORD]}, "two attacks, spells or powers are named 'sword'"),
        ({"attacks": [{"name": "x", "bonus": 1}]}, "damage is missing"),
        ({"attacks": [{**SWORD, "range": [60, 20]}]}, "range is"),
        ({"attacks": [{**SWORD, "damage": "100d1000"}]}, "more than 1000"),
        ({"spells": [{"based_on": "guiding bolt", "count": 20, "beams": True}]}, "together can come to more"),
        ({"speed": 10_000}, "from 0 to 300"),
        ({"powers": [{"name": "idle"}]}, "it does nothing"),
        ({"powers": [{"name": "x", "effects": [{"damage": "1d6"}]}]}, "type is missing"),
        ({"spells": [{"name": "x", "level": 1, "effects": [{"conditions": ["stuned"]}]}]}, "did you mean 'stunned'"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_cause(keys, message):
    with pytest.raises(schema.Faults, match=message):
        read({**sheet(), **keys})


@pytest.mark.parametrize("name", [name for name, creature in roster().items() if creature.hero])
def test_a_hero_has_gear_and_training_to_gain_again_and_again(name):
    hero = read(RULES.bestiary[name])
    for turn in range(8):
        offered = [one for one in RULES.improvements(hero) if not one.cost]
        kinds = [one.kind for one in offered]
        assert kinds.count("gear") >= kinds.count("training") == 3
        assert all(schema.write(one.sheet) != schema.write(hero) for one in offered)
        hero = read(schema.write(offered[turn % 6].sheet))


def test_the_rulebook_lists_every_spell():
    assert [
        entry["name"] for entry in shipped_entries(Spell.file).values() if entry["name"] not in RULES.rulebook
    ] == []


@pytest.mark.parametrize(
    ("key", "spelt", "name"),
    [
        ("spells", "Divine Favor", "divine favour"),
        ("spells", "Mage Armor", "mage armour"),
        ("spells", "Blindness", "blindness/deafness"),
        ("features", "Reckless Attack", "reckless"),
        ("features", "Channel Divinity: Turn Undead", "turn undead"),
        ("features", "Action Surge (1 use)", "action surge"),
        ("features", "Fighting Style: Great Weapon Fighting", "great weapon fighting"),
    ],
)
def test_a_name_can_be_spelt_as_the_books_spell_it(key, spelt, name):
    assert schema.write(read(sheet(**{key: [spelt]})))[key] == [name]


def test_damage_that_adds_up_past_the_limit_is_refused():
    hit = {"on": "hit", "effects": [{"damage": "100d10"}] * 6}
    with pytest.raises(schema.Faults, match="sword, with all that adds to it, can come to more than 10,000"):
        read(sheet(traits=[{"name": name, "triggers": [hit]} for name in "ab"]))
