import re
import shlex
from pathlib import Path
from typing import get_args

import attrs
import pytest

from arena.cli import main
from arena.rulesets.srd5 import effects, sheet, terms
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.importer import ignored
from arena.rulesets.srd5.target_filter import TargetFilter

DOCS = Path(__file__).parents[3] / "docs"
PAGE = "".join((DOCS / name).read_text("utf-8") for name in ("srd5-creatures.md", "monsters.md"))


def test_the_party_and_the_monster_of_the_page_load_and_fight(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("party").mkdir()
    files = re.findall(r"```toml\n# (\S+)\n(.*?)```", PAGE, re.DOTALL)
    for name, text in files:
        Path(name).write_text(text, "utf-8")
    assert len(files) == 6 and main(["check", *(name for name, _ in files)]) == 0
    for line in re.findall(r"(?m)^arena sim .* -n 2$", PAGE):
        capsys.readouterr()
        assert main([*shlex.split(line)[1:], "--jobs", "1", "--json"]) == 0
        assert '"draws": 0' in capsys.readouterr().out


def test_the_page_lists_all_that_an_import_passes_over():
    passed_over = [*(name for names in ignored.TRAITS.values() for name in names), *ignored.FLAVOUR]
    assert [name for name in sorted(passed_over) if name not in PAGE] == []


@pytest.mark.parametrize(
    "kind",
    [sheet.Sheet, Attack, effects.Power, effects.Effect, effects.Trait, effects.Trigger, TargetFilter],
)
def test_the_page_names_every_key(kind):
    assert [field.name for field in attrs.fields(kind) if f"`{field.name}`" not in PAGE] == []


def test_the_page_names_every_flag_and_fact():
    assert [word for word in (*get_args(terms.Flag), *get_args(terms.Fact)) if f"`{word}`" not in PAGE] == []


def test_a_spell_that_no_slot_can_cast_is_reported(tmp_path, capsys):
    (tmp_path / "oswin.toml").write_text('based_on = "sorcerer-5"\n[srd5]\nslots = [4, 3]')
    assert main(["check", str(tmp_path / "oswin.toml")]) == 0
    warnings = capsys.readouterr().out.lower()
    assert "fireball: the sheet has no slot of level 3" in warnings
    assert "level 2" not in warnings
