"""Whole runs by an AI, and the commands that report them."""

import json

import pytest
import typer

from arena.campaign.__main__ import measure
from arena.campaign.autoplay import Autoplay
from arena.cli.commands.gauntlet import command
from arena.engine.errors import ArenaError

pytestmark = pytest.mark.usefixtures("world")


def test_a_plug_in_with_only_improvements_gets_a_whole_run_which_is_reported_as_json(capsys):
    command("sparring", seed=4, ai="greedy", runs=1, json=True)
    report = json.loads(capsys.readouterr().out)
    (run,) = report["results"]
    assert (report["runs"], report["finished"], run["seed"], run["won"]) == (1, 1, 4, True)
    assert all(fight["won"] and bool(fight["boss"]) == (fight["kind"] == "boss") for fight in run["fights"])
    assert [fight["act"] for fight in run["fights"] if fight["boss"]] == [1, 2, 3]
    assert len(run["picks"]) > len(run["fights"]) >= 9


def test_a_bot_that_forfeits_loses_its_run(tmp_path):
    (tmp_path / "bad.py").write_text("class Bad:\n    def choose(self, view, decision):\n        raise KeyError")
    run = Autoplay("sparring", f"{tmp_path / 'bad.py'}:Bad").play(1)
    assert (run.ending, len(run.fights)) == ("defeat", 1)


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ({"ai": "greedy", "ruleset": "sparing"}, "did you mean 'sparring'"),
        ({"ai": "gredy"}, "did you mean 'greedy'"),
        ({"ai": "greedy", "level": 11}, "levels are 1 to 10"),
        ({"ai": "greedy", "runs": 0}, "number of runs"),
        ({"ai": "greedy", "jobs": 0}, "number of jobs"),
        ({"json": True}, "add --ai"),
        ({}, "needs a terminal"),
    ],
)
def test_bad_flags_are_refused(flags, told):
    with pytest.raises(ArenaError, match=told):
        command(**flags)


def test_the_table_has_a_row_for_each_ruleset_and_refuses_an_unknown_one(capsys):
    measure(["wrestling"], runs=1, ai="greedy")
    assert capsys.readouterr().out.splitlines()[1].split()[:4] == ["wrestling", "1.00", "1/1", "100%"]
    with pytest.raises(typer.Exit) as stopped:
        measure(["sparing"])
    assert stopped.value.exit_code == 2
    assert "did you mean 'sparring'" in capsys.readouterr().err
