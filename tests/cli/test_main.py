import os
import subprocess
import sys

import pytest

from arena.cli import COMMANDS, main
from arena.cli.options import ais_from, options_from
from arena.engine.errors import ArenaError
from tests.scenario.files import edited, save


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_explains_itself(capsys, name):
    assert main(["--help"]) == 0 and f"\n  {name} " in capsys.readouterr().out
    assert main([name, "--help"]) == 0 and capsys.readouterr().out.startswith(f"Usage: arena {name}")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sho", "did you mean 'show'?"),
        ("--colour", "--colour"),
        ("list --jsn", "--jsn"),
        ("odds duel", "ATTACKER"),
        ("odds duel a b --seed x", "--seed"),
        ("odds duel a b --ruleset strid", "did you mean 'stride'?"),
        ("odds missing.toml a b", "no such file"),
        ("odds \x1b[2J.toml a b", "?[2J.toml"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(capsys, line, message):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert out == "" and err.count("\n") == 1 and message in err


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([sys.executable, "-m", "arena", "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


def test_a_terminal_that_cannot_spell_a_name_gets_question_marks(tmp_path):
    line = [
        sys.executable,
        "-m",
        "arena",
        "check",
        save(tmp_path, edited(("café", "騎士"), ("1\n", '1\nrulesets = ["stride"]\n'))),
    ]
    run = subprocess.run(line, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert run.returncode == 0 and run.stdout.startswith(b"The ?? ford")


def test_ai_flags_are_split_after_the_teams_name():
    assert ais_from([" RED=exec:bot --depth=3", "=1+1=greedy"], ["red", "=1+1"]) == {
        "red": "exec:bot --depth=3",
        "=1+1": "greedy",
    }
    for flag, message in (("greedy", "write TEAM=AI"), ("rde=greedy", "there is no team 'rde'")):
        with pytest.raises(ArenaError, match=message):
            ais_from([flag], ["red", "blue"])


def test_an_option_without_a_value_is_switched_on():
    assert options_from(["flanking", "a = b"]) == {"flanking": "true", "a": "b"}


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--ruleset srd5 --ruleset stride", "--ruleset"),
        ("--seed 1 --seed=2", "--seed"),
        ("--set orc.stride.hp=5 --set Orc.stride.hp=6", "--set orc.stride.hp"),
        ("--set orc.stride.hp=5 --set knight.stride.hp=6 --json --json", None),
    ],
)
def test_no_repeated_flag_is_dropped_in_silence(capsys, flags, named):
    assert main(["odds", "knight v orc", "knight", "orc", *flags.split()]) == 0
    assert capsys.readouterr().err == (
        f"arena: {named} is given more than once, and only the last counts\n" if named else ""
    )


def test_flags_and_numbers_pasted_with_dashes_mean_what_they_do_with_hyphens(capsys):
    said = []
    for line in ("--seed -3 --set knight.weapons.1.to_hit=-9", "—seed –3 –set knight.weapons.1.to_hit=–9"):
        assert main(["sim", "knight v orc", "--csv", "-n", "2", *line.split()]) == 0
        said.append(capsys.readouterr().out)
    assert said[0] == said[1]
