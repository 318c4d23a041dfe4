import pytest

from arena.engine import schema
from arena.rulesets.dragoncry import Dragoncry
from arena.rulesets.dragoncry.sheet import Sheet
from tests.rulesets.dragoncry.sheets import BITE, GREATSWORD, LONGBOW, SWORD, sheet

RULES = Dragoncry()


def reported(table):
    return RULES.unsupported(schema.read(Sheet, table))


@pytest.mark.parametrize(
    ("dead", "working", "report"),
    [
        (sheet({**SWORD, "range": 2}), sheet({**LONGBOW, "range": 2}), "sword: range"),
        (sheet({**BITE, "two_handed": True}), sheet(GREATSWORD), "bite: two_handed"),
        (sheet({**BITE, "discipline": "axes"}), sheet(SWORD), "bite: discipline"),
        (sheet(stances=["wrath"]), sheet(SWORD, GREATSWORD, stances=["wrath"]), "stance wrath (needs a two-handed"),
        (
            sheet(SWORD, GREATSWORD, stances=["wrath"], stance="wrath"),
            sheet(GREATSWORD, SWORD, stances=["wrath"], stance="wrath"),
            "starting in stance wrath",
        ),
        (sheet(spells=["haste"], mana=4), sheet(spells=["haste"], mana=5), "spell haste (needs 5 mana, has 4)"),
        (sheet(mana=4), sheet(), "mana"),
        (sheet(BITE, deflect=9), sheet(BITE, SWORD, deflect=9), "deflect"),
        (sheet(LONGBOW, disarm=9), sheet(LONGBOW, SWORD, disarm=9), "disarm"),
        (sheet(skills=["charger"], burden=3), sheet(skills=["charger"], burden=2), "charger"),
        *(
            (sheet({**SWORD, "rider": rider}), sheet({**SWORD, "rider": rider | missing}), f"sword: rider {report}")
            for rider, missing, report in (
                ({"save": "agility"}, {"weapon": "dropped"}, "(needs"),
                ({"knockback": 1, "turns": 2}, {"inflicts": "pinned"}, "turns"),
                ({"inflicts": "pinned", "difficulty": 16}, {"save": "agility"}, "difficulty"),
            )
        ),
    ],
)
def test_a_key_is_reported_only_where_it_can_do_nothing(dead, working, report):
    (only,) = reported(dead)
    assert only.startswith(report)
    assert reported(working) == []


def test_no_shipped_creature_has_a_key_that_does_nothing():
    assert {name: found for name, table in RULES.bestiary.items() if (found := reported(table))} == {}
