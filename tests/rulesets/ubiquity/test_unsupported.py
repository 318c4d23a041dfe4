import pytest

from arena.engine import schema
from arena.rulesets.ubiquity import Ubiquity
from arena.rulesets.ubiquity.sheet import Sheet
from tests.rulesets.ubiquity.sheets import DAGGER, RIFLE, SABRE, sheet

RULES = Ubiquity()


def reported(table):
    return RULES.unsupported(schema.read(Sheet, table))


@pytest.mark.parametrize(
    ("dead", "report"),
    [
        (sheet(SABRE | {"spare": 3}), "sabre: spare"),
        (sheet(SABRE | {"revolver": True}), "sabre: revolver"),
        (sheet(SABRE | {"rate": "semi"}), "sabre: rate"),
        (sheet(RIFLE | {"blast": 1}), "rifle: rate"),
        (sheet(RIFLE | {"capacity": 1}), "rifle: rate (needs a capacity of 2)"),
        (sheet(SABRE | {"two_handed": True}, DAGGER), "dagger: off_hand"),
        (sheet(SABRE | {"natural": True, "defence": 9}), "sabre: defence"),
        (sheet(SABRE, talents=["ambidexterity"]), "ambidexterity"),
        (sheet(shield=True, skills={"melee": 0}), "shield"),
        (sheet(skills={"medicine": 6}), "skill medicine"),
        (sheet(skills={"sorcery": 6}, knacks=[{"name": "rite", "effect": "raise", "range": 5}]), "rite: range"),
    ],
)
def test_a_key_that_can_do_nothing_is_reported(dead, report):
    (only,) = reported(dead)
    assert only.startswith(report)


def test_no_shipped_creature_has_a_key_that_does_nothing():
    assert {name: found for name, table in RULES.bestiary.items() if (found := reported(table))} == {}
