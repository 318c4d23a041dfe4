import re
import tomllib
from importlib.resources import files

import pytest

from arena.engine import schema
from arena.rulesets.ubiquity import Ubiquity
from arena.rulesets.ubiquity.sheet import Sheet
from tests.rulesets.ubiquity.sheets import RIFLE, SABRE, sheet

RULES = Ubiquity()
ROSTER = tomllib.loads((files("arena.scenario.model") / "roster.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({key: value for key, value in sheet().items() if key != "body"}, "body: is missing"),
        (sheet(body="big"), "body: expected a whole number"),
        (sheet(skills={"mele": 3}), "skills.mele: unknown skill.*melee"),
        (sheet(skills={"melee": 10**6}), "skills.melee: must be from 0 to 60"),
        (sheet(talents=["acuracy"]), "not known.*accuracy"),
        (sheet(SABRE, SABRE), r"weapons\[2\].name: 'sabre' is given twice"),
        (sheet(SABRE | {"name": "unarmed"}), "'unarmed' is taken"),
        (sheet(RIFLE | {"skill": "archery"}), "skills.archery: is missing, and 'rifle' needs it"),
        (sheet(SABRE | {"skill": "firearms"}), r"weapons\[1\].range: is missing"),
        (sheet(SABRE | {"range": 5}), "has no range"),
        (sheet(RIFLE | {"rate": "fast"}), "rate: 'fast' is not known"),
        (sheet(body=1, willpower=1, size=-2), "leaves a Health of 0"),
    ],
)
def test_a_faulty_sheet_is_told_what_is_wrong(table, message):
    with pytest.raises(schema.Faults, match=message):
        schema.read(Sheet, table)


def test_every_creature_of_the_roster_has_a_sheet_that_round_trips():
    assert set(RULES.bestiary) == set(ROSTER)
    for table in RULES.bestiary.values():
        written = schema.write(read := schema.read(Sheet, table))
        assert list(RULES.describe(schema.read(Sheet, written))) == list(RULES.describe(read))


@pytest.mark.parametrize("hero", [name for name, entry in ROSTER.items() if entry.get("hero") and "-" not in name])
def test_a_hero_can_go_on_improving(hero):
    improved = schema.read(Sheet, RULES.bestiary[hero])
    for index in range(7):
        offered = list(RULES.improvements(improved))
        assert min([one.kind for one in offered].count(kind) for kind in ("gear", "training")) >= 3
        assert all(list(RULES.describe(one.sheet)) != list(RULES.describe(improved)) for one in offered)
        improved = offered[index % len(offered)].sheet


def test_no_improvement_takes_a_stat_past_its_bounds():
    offered = RULES.improvements(schema.read(Sheet, sheet(SABRE, armour=30)))
    assert "Heavy armour" not in [one.name for one in offered]


def test_the_rulebook_has_every_rule_and_a_sheet_that_loads():
    assert re.findall(r"^- \*\*UB-(\d+)\*\*", RULES.rulebook, re.MULTILINE) == [str(n) for n in range(1, 38)]
    example = tomllib.loads(RULES.rulebook.split("```toml")[1].split("```")[0])
    assert schema.read(Sheet, example["units"]["ubiquity"]).health == 5


def test_rates_and_effects_are_read_as_the_rules_spell_them():
    (gun,) = schema.read(Sheet, sheet(RIFLE | {"rate": "Semi-automatic", "effect": "paralyze"})).weapons
    assert (gun.rate, gun.effect) == ("semi", "paralyse")
