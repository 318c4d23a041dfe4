import pytest

from arena.engine import schema
from arena.rulesets.temperament import Temperament
from arena.rulesets.temperament.sheet import Sheet
from tests.rulesets.temperament.sheets import sheet

RULES = Temperament()


def reported(table):
    return RULES.unsupported(schema.read(Sheet, table))


@pytest.mark.parametrize(
    ("dead", "report"),
    [
        (sheet(beast=True, ideological_attack=2), "ideological_attack"),
        (sheet(beast=True, intellectual_defence=2), "intellectual_defence"),
        (sheet(hero=True, ideological_defence=2, ideological_attack=2), "ideological_defence"),
        (sheet(vision=0, intellectual_attack=2), "intellectual_attack"),
    ],
)
def test_a_key_that_can_do_nothing_is_reported(dead, report):
    (only,) = reported(dead)
    assert only.startswith(report)


def test_no_shipped_creature_has_a_key_that_does_nothing():
    assert {name: found for name, table in RULES.bestiary.items() if (found := reported(table))} == {}
