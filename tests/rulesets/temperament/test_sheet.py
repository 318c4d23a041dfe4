import pytest

from arena.engine import schema
from arena.engine.errors import ArenaError
from arena.rulesets.temperament import Temperament
from arena.rulesets.temperament.sheet import Machine, Sheet
from tests.rulesets.temperament.sheets import sheet, weapon

RULES = Temperament()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({key: value for key, value in sheet().items() if key != "agility"}, "agility: is missing"),
        (sheet(primarty=1), "primarty: unknown key; did you mean 'primarity'"),
        (sheet(weapon("mechanic")), r"weapons\[1\].kind.*did you mean 'mechanical'"),
        (sheet(weapon(), weapon()), r"weapons\[2\].name: '\w+' is given twice"),
        (sheet({**weapon(), "kind": "shot"}), r"weapons\[1\].range: is missing"),
        (sheet(move=1000), "move: must be from 0"),
    ],
)
def test_a_faulty_sheet_is_refused_with_the_place_and_the_cause(table, message):
    with pytest.raises(ArenaError, match=message):
        schema.read(Sheet, table)


def test_a_machine_that_could_reach_nothing_is_refused():
    with pytest.raises(ArenaError, match="min_range: is more than the range"):
        schema.read(Machine, {"precision": 1, "attack": 9, "range": 4, "min_range": 5})


@pytest.mark.parametrize("hero", ["knight", "archer", "rogue"])
def test_improvements_of_both_kinds_can_be_piled_up(hero):
    grown = schema.read(Sheet, RULES.bestiary[hero])
    for pick in range(20):
        offered = list(RULES.improvements(grown))
        assert all(sum(one.kind == kind for one in offered) >= 3 for kind in ("gear", "training"))
        before, after = schema.write(grown), schema.write(offered[pick % len(offered)].sheet)
        assert after != before
        grown = schema.read(Sheet, after)


@pytest.mark.parametrize(("typed", "kind"), [("Mechanical shot", "mechanical"), ("machine shot", "machine")])
def test_a_kind_of_weapon_is_read_as_the_rules_spell_it(typed, kind):
    assert schema.read(Sheet, sheet(weapon(typed))).weapons[0].kind == kind
