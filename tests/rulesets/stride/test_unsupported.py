import pytest

from arena.engine import schema
from arena.rulesets.stride import Stride
from arena.rulesets.stride.sheet import Sheet
from tests.rulesets.stride.sheets import BOW, STAFF, SWORD, sheet

RULES = Stride()


def reported(table):
    return RULES.unsupported(schema.read(Sheet, table))


def armed(*weapons, **changes):
    return sheet(weapons=[SWORD, BOW, *weapons], **changes)


@pytest.mark.parametrize(
    ("dead", "report"),
    [
        (armed({**SWORD, "name": "knife", "skill": "blade"}), "knife (needs blade level 1, has 0)"),
        (armed(spells=["flame"]), "flame (needs fire level 1, has 0)"),
        (armed(STAFF), "staff: multiplier (it has no spells)"),
        (armed({**STAFF, "multiplier": 1.125}, levels={"fire": 1}), "staff: multiplier 1.125"),
        (armed({**BOW, "name": "sling", "level": 0}), "sling: reload"),
        (armed(levels={"fier": 1}), "skill fier"),
    ],
)
def test_a_key_that_can_do_nothing_is_reported(dead, report):
    (only,) = reported(dead)
    assert only.startswith(report)


def test_a_staff_with_spells_and_the_skill_of_bare_hands_are_not_reported():
    assert reported(armed({**STAFF, "multiplier": 1.15}, levels={"fire": 1, "brawling": 1})) == []


def test_no_shipped_creature_has_a_key_that_does_nothing():
    assert {name: found for name, table in RULES.bestiary.items() if (found := reported(table))} == {}
