import re

import pytest

from arena.engine import schema
from arena.engine.errors import ArenaError
from arena.rulesets.dragoncry import Dragoncry
from arena.rulesets.dragoncry.data import CONDITIONS, SPECIALS, SPELLS, STANCES, TABLES
from arena.rulesets.dragoncry.sheet import Sheet
from tests.rulesets.dragoncry.sheets import LONGBOW, SWORD, sheet

RULES = Dragoncry()
SHEETS = {name: schema.read(Sheet, table) for name, table in RULES.bestiary.items()}


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        (sheet(spells=["hast"]), r"spells\[1\]: 'hast' is not known.*haste"),
        (sheet(stances=["wrath", "wrath"]), r"stances\[2\]: 'wrath' is given twice"),
        (sheet(stance="wrath"), "stance: 'wrath' is not among its stances"),
        (sheet(SWORD, SWORD), r"weapons\[2\].name: 'sword' is given twice"),
        (sheet({**SWORD, "name": " "}), r"weapons\[1\].name: is empty"),
        (sheet({**SWORD, "rider": {"inflicts": "stuned"}}), r"weapons\[1\].rider.inflicts: .*stunned"),
        (sheet({**LONGBOW, "off_hand": True}), "off_hand: is only for"),
        (sheet(agility=1000), "agility: must be from 0 to 99"),
        ({"hp": 5}, "armour: is missing"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_cause(given, fault):
    with pytest.raises(ArenaError, match=fault):
        schema.read(Sheet, given)


def test_some_creature_has_each_spell_and_stance():
    assert {spell for one in SHEETS.values() for spell in one.spells} == set(SPELLS)
    assert {stance for one in SHEETS.values() for stance in one.stances} == set(STANCES)
    assert {name for stance in STANCES.values() for name in stance.opens} == set(SPECIALS)


def test_a_slow_spell_is_aimed_at_a_creature_or_at_nothing():
    assert {spell.aim for spell in SPELLS.values() if spell.turns > 1} <= {"enemy", "ally", "nothing"}


@pytest.mark.parametrize("hero", ["knight", "archer", "sorcerer", "bard", "barbarian"])
def test_a_hero_can_be_improved_again_and_again(hero):
    current = SHEETS[hero]
    for step in range(12):
        choices = list(RULES.improvements(current))
        assert min(sum(one.kind == kind for one in choices) for kind in ("gear", "training")) >= 3
        assert all(schema.write(one.sheet) != schema.write(current) for one in choices)
        current = schema.read(Sheet, schema.write(choices[step % len(choices)].sheet))


def test_the_rulebook_has_every_rule_and_agrees_with_the_data():
    book = " ".join(RULES.rulebook.split())
    assert re.findall(r"- \*\*DC-(\d+)\*\*", book) == [str(number) for number in range(1, 27)]
    lines = [
        *(f"**{name}**: {state}" for name, state in CONDITIONS.items()),
        *(f"{stance}" for stance in STANCES.values()),
        *(f"**{special.title}**: {special.help}" for special in SPECIALS.values()),
        *(f"**{spell.title}** ({spell.mana} mana" for spell in SPELLS.values()),
        *(f"{row.rider}" for table in TABLES.values() for row in (*table.criticals, *table.fumbles)),
    ]
    assert [line for line in lines if line not in book] == []


def test_spells_and_stances_are_read_as_the_rulebook_spells_them():
    titles = {"spells": [one.title for one in SPELLS.values()], "stances": [one.title for one in STANCES.values()]}
    read = schema.read(Sheet, sheet(**titles))
    assert (read.spells, read.stances) == (tuple(SPELLS), tuple(STANCES))


def test_weapons_whose_dice_pass_10000_together_are_refused():
    maul = {**SWORD, "name": "maul", "damage": "10d1000+5"}
    assert schema.read(Sheet, sheet(maul)).weapons[0].damage.most == 10_005
    with pytest.raises(ArenaError, match="weapons: their dice, all added up, can come to more than 10,000"):
        schema.read(Sheet, sheet(maul, SWORD))
