import re
import shlex
from pathlib import Path

import attrs
import pytest

from arena.cli import main
from arena.engine.state.triggers import WarnedAttacks
from arena.engine.turns.start import start
from arena.scenario.loading import load_scenario
from arena.scenario.model import tables, trigger_tables
from arena.scenario.model.tables import CreatureTable
from tests.scenario.files import fight_of

PAGE = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text("utf-8")


def test_the_examples_work_in_the_order_given(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ran = set()
    for language, block in re.findall(r"```(toml|sh)\n(.*?)```", PAGE, re.DOTALL):
        if language == "toml":
            path = Path(re.match(r"# (\S+\.toml)", block)[1])
            path.parent.mkdir(exist_ok=True)
            path.write_text((path.read_text("utf-8") if path.exists() else "") + block, "utf-8")
            continue
        for _, command, *words in map(shlex.split, block.splitlines()):
            ran.add(command)
            # Without a terminal, the same fight is played by the AIs.
            line = ["sim", *words, "-n", "1"] if command == "play" else [command, *words]
            assert main([*line, "--jobs", "1"] if line[0] == "sim" else line) == 0, capsys.readouterr()
            assert "warning" not in capsys.readouterr().out
    assert ran == {"check", "play", "odds", "sim"}
    assert load_scenario("ford.toml", bestiaries=[Path("monsters")]).setup().recruits[-1].sheet.hp == 40


def test_every_key_is_in_the_reference():
    shapes = tables.ScenarioTable, tables.TeamTable, tables.ObjectiveTable, tables.UnitTable, tables.PropTable
    shapes += tuple(table for name, table in vars(trigger_tables).items() if name.endswith("Table"))
    keys = [key for table in (*shapes, CreatureTable) for key in attrs.fields_dict(table)]
    assert [key for key in keys if not re.search(rf"`(\[+(\w+\.)?)?{key}[`\].]", PAGE)] == []


@pytest.mark.parametrize("flag", re.findall(r"^\| `--set (.*?)`", PAGE, re.MULTILINE))
def test_each_example_of_a_change_changes_the_fight(flag):
    changed, plain = load_scenario("knight v ogre", sets=shlex.split(flag)), load_scenario("knight v ogre")
    ruleset = next((name for name in plain.rulesets if name in flag), None)
    assert fight_of(changed.setup(ruleset)) != fight_of(plain.setup(ruleset))


@pytest.mark.parametrize("ruleset", ["srd5", "stride"])
def test_the_boss_of_the_example_has_two_phases(tmp_path, ruleset):
    path = tmp_path / "lair.toml"
    path.write_text("".join(re.findall(r"```toml\n(# lair.toml.*?)```", PAGE, re.DOTALL)), "utf-8")
    battle = start(load_scenario(path).setup(ruleset), 1)

    def warned():
        return [attack.strike.hazard.name for attack in battle.get("grom", WarnedAttacks).attacks]

    assert warned() == ["a ground slam"] and "cub" not in battle.units
    battle.health["grom"] = attrs.evolve(battle.health["grom"], hp=battle.health["grom"].maximum // 3)
    while battle.round < 2:
        battle.apply(battle.decision.default)
    assert (warned(), battle.name("grom")) == (["a hurled brazier"], "Grom the Furious") and "cub" in battle.units
