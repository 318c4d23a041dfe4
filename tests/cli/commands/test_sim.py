import csv
import io
import re
import shlex
from pathlib import Path

import pytest
from rich.cells import cell_len

from arena.ai.registry import DEFAULT_AI
from arena.cli import main
from arena.cli.reports.page import histogram, percent
from arena.engine.rules.registry import load_ruleset
from arena.lab.match_setup import fight_seed
from arena.storage import Replay
from tests.lab.running import QUICK, document, duel_file, program, python_bot, refusal, report


def test_the_document_adds_up(capsys):
    result = document(capsys, "sim", "duel", *QUICK, "-n", 12, "--seed", 5)
    red, blue = result["creatures"]
    assert [result[key] for key in ("scenario", "ruleset", "seed", "battles")] == ["duel", "stride", 5, 12]
    assert sum(result["wins"].values()) + result["draws"] == sum(result["rounds"]["counts"].values()) == 12
    assert len(result["lost"]["red"]) == result["wins"]["blue"] == round(12 * result["sides"]["red"]["wipe"]["value"])
    assert red["damage_dealt"] == blue["damage_taken"] > 0


def test_a_team_uses_its_control_and_a_players_team_the_default(tmp_path, capsys):
    sides = document(capsys, "sim", duel_file(tmp_path, control="player"), "-n", 1)["sides"]
    assert (sides["red"]["ai"], sides["blue"]["ai"]) == (DEFAULT_AI, "greedy")


def test_a_scenario_cannot_name_a_bot(tmp_path, capsys):
    name = program(tmp_path, f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert refusal(capsys, "sim", duel_file(tmp_path, control=name))
    assert not (tmp_path / "ran").exists()


def test_the_report_fits_80_columns_and_shows_names_as_they_are(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(type(load_ruleset("stride")), "unsupported", lambda self, sheet: ["Sunlight Sensitivity"])
    text = report(capsys, "sim", duel_file(tmp_path, first="[/bold]", name="[red]騎士 :smile:"), *QUICK[:2], "-n", 9)
    assert max(map(cell_len, text.splitlines())) <= 80
    for words in ("[/bold]", "[red]騎士 :smile:", "greedy", "95% interval", "How deadly", "Sunlight Sensitivity"):
        assert words in text


def test_csv_has_a_row_a_fight_and_no_formula(tmp_path, capsys):
    text = report(capsys, "sim", duel_file(tmp_path, first="=1+1", second="@b, c"), "-n", 3, "--csv")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["fight"], row["team_1"], row["team_2"]) for row in rows] == [(n, "'=1+1", "'@b, c") for n in "123"]
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]
    assert " ".join(rows[0]) == (
        "fight seed scenario ruleset variant winner reason rounds turns "
        "team_1 ai_1 down_1 dead_1 health_left_1 team_2 ai_2 down_2 dead_2 health_left_2"
    )


def test_nothing_is_written_unless_a_fight_is_asked_for(tmp_path, capsys):
    lost = document(capsys, "sim", "duel", *QUICK, "-n", 12)["lost"]["red"]
    assert not list(tmp_path.iterdir())
    saved = document(capsys, "sim", "duel", *QUICK, "-n", 12, "--jobs", 2, "--save-fight", lost[0])["saved"]
    replay = Replay.open(Path(saved))
    assert (replay.outcome.winner, replay.verify()) == ("blue", None)
    assert any(frame.choice and frame.choice.options for frame in replay.frames)


def test_a_forfeit_loses_that_fight_alone_and_is_reported_with_its_seed_and_traceback(tmp_path, capsys):
    body = "assert decision.side_seed % 2, 'unlucky'\nreturn arena.make_player('greedy').choose(view, decision)"
    run = ("sim", "duel", *QUICK, "--ai", f"red={python_bot(tmp_path, body)}", "-n", 8, "--debug")
    result = document(capsys, *run)
    first = result["forfeits"][0]
    assert result["battles"] == 8 > len(result["forfeits"])
    assert {one["fight"] for one in result["forfeits"]} <= set(result["lost"]["red"])

    text = report(capsys, *run, "--save-fight", first["fight"])
    assert f"seed {first['seed']}, as red: raised AssertionError: unlucky" in text
    assert 'bot.py", line 5, in choose' in text
    replay = Replay.open(Path(re.search(r"arena replay (.*)", text)[1]))
    assert (replay.outcome.winner, replay.verify()) == ("blue", None)


def test_a_fight_that_cannot_be_saved_does_not_cost_the_report(tmp_path, capsys):
    (tmp_path / "saves").touch()
    assert main(["sim", "duel", *QUICK, "-n", "1", "--save-fight", "1"]) == 2
    printed = capsys.readouterr()
    assert "Who wins" in printed.out
    assert "could not be saved" in printed.err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-n 0", "at least 1"),
        ("--jobs 0", "at least 1"),
        ("--time-limit nan", "time limit"),
        ("--json --csv", "not both"),
        ("--debug --jobs 2", "leave out --jobs"),
        ("-n 3 --save-fight 4", "from 1 to 3"),
        ("--option vital_collapse", "it is a house rule of ubiquity"),
        ("v ogre", "a matchup goes in quotes"),
        ("--ai green=greedy", "no team 'green'"),
        ("--ai red=nobody --csv", "no AI 'nobody'"),
    ],
)
def test_a_bad_flag_gets_one_message(capsys, flags, message):
    assert message in refusal(capsys, "sim", "duel", *flags.split())


def test_a_creatures_file_given_as_a_scenario_is_told_how_to_fight(tmp_path, capsys):
    (tmp_path / "Old Imp.toml").write_text('based_on = "goblin"')
    advice = refusal(capsys, "sim", tmp_path / "Old Imp.toml").partition("give a matchup: ")[2]
    assert document(capsys, "sim", *shlex.split(advice), "-n", 1)["creatures"][1]["id"] == "old-imp"


def test_only_never_is_zero_percent():
    assert [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_histogram_of_any_spread_fits_and_shows_its_rarest_column():
    rows = [row.plain for row in histogram({1: 5000, 1000: 1})]
    assert max(map(len, rows)) <= 76
    assert rows[-2].strip()[0] + rows[-2].strip()[-1] == "█▁"


def test_when_one_of_three_sides_forfeits_the_others_fight_on(tmp_path, capsys):
    teams = ", ".join(f'{{name = "{name}", control = "greedy"}}' for name in "abc")
    units = ", ".join(f'{{id = "{n}", creature = "goblin", team = "{n}", at = [{x}, 0]}}' for x, n in enumerate("abc"))
    (path := tmp_path / "three.toml").write_text(f'format = 1\nmap = "..."\nteams = [{teams}]\nunits = [{units}]')
    run = ("sim", path, *QUICK[:2], "--ai", f"b={program(tmp_path, 'sys.exit(1)')}", "-n", 6)
    result = document(capsys, *run)
    assert {one["team"] for one in result["forfeits"]} == {"b"}
    assert (result["wins"]["b"], result["wins"]["a"] > 0, result["wins"]["c"] > 0) == (0, True, True)
    assert "needs two teams" in refusal(capsys, "tournament", "greedy", "random", "--scenario", path)


def test_each_repeated_save_fight_is_saved(capsys):
    found = document(capsys, "sim", "duel", *QUICK, "-n", 3, "--save-fight", 3, "--save-fight", 1, "--save-fight", 1)
    assert list(found["saves"]) == ["3", "1"] and found["saved"] == found["saves"]["1"]
    assert [Replay.open(Path(path)).seed for path in found["saves"].values()] == [fight_seed(1, 3), fight_seed(1, 1)]
