import json

import pytest

from arena.cli import main
from tests.lab.running import document, program, refusal, report

DUEL = ("--scenario", "knight v knight in small open", "--ruleset", "stride")
WEAK = ("tournament", "random", "greedy", *DUEL)
ALLIES = """
format = 2
name = "Allies"
map = "......"
teams = [{name = "a", control = "greedy"}, {name = "b", control = "greedy"},
         {name = "c", control = "greedy", allies = ["a"]}]
units = [{id = "a", creature = "knight", team = "a", at = [0, 0]},
                 {id = "b", creature = "goblin", team = "b", at = [2, 0]},
         {id = "c", creature = "knight", team = "c", at = [4, 0]}]
"""


def without_time(result):
    return {**result, "seconds": 0}


def test_measuring_luck_changes_no_fight(capsys):
    run = ("sim", "mirror", "--ruleset", "srd5", "--ai", "red=greedy", "--ai", "blue=greedy", "-n", 3)
    measured, plain = document(capsys, *run), document(capsys, *run, "--no-luck")
    assert (measured["digest"], plain["sides"]["red"]["adjusted_score"]) == (plain["digest"], None)
    red, blue = measured["sides"].values()
    assert red["adjusted_score"]["value"] == pytest.approx(1 - blue["adjusted_score"]["value"])
    assert red["adjusted_score"]["value"] != red["score"]["value"]


def test_allies_win_together_and_one_ai_plays_them_all_in_a_tournament(capsys, tmp_path):
    (path := tmp_path / "allies.toml").write_text(ALLIES)
    assert document(capsys, "sim", path, "--ruleset", "stride", "-n", 2)["wins"] == {"a": 2, "b": 0, "c": 2}
    result = document(capsys, "tournament", "greedy", "greedy", "--scenario", path, "--ruleset", "stride", "-n", 2)
    assert [one["lost"] for one in result["ais"]] == [[2], [1]]


def test_a_score_below_the_requirement_fails_and_still_reports(capsys):
    assert main([*WEAK, "-n", "4", "--require", "0"]) == 0
    capsys.readouterr()
    assert main([*WEAK, "-n", "4", "--require", "0.6", "--json"]) == 1
    printed = capsys.readouterr()
    assert (json.loads(printed.out)["battles"], "0.6 is required" in printed.err) == (4, True)
    assert "from 0 to 1" in refusal(capsys, *WEAK, "--require", "55")


def test_a_forfeit_fails_only_when_that_is_asked(capsys, tmp_path):
    run = ["tournament", program(tmp_path, "sys.exit(3)"), "greedy", *DUEL, "-n", "2"]
    assert [main(run), main([*run, "--fail-on-forfeit"]), main([*WEAK, "-n", "2", "--fail-on-forfeit"])] == [0, 1, 0]


def test_the_worst_losses_are_saved_and_read_as_text_with_the_reasons(capsys):
    result = document(capsys, "tournament", "random", "tactician", *DUEL, "-n", 4, "--save-lost", 2)
    saved = result["saved_lost"]
    assert len({one["fight"] for one in saved} & set(result["ais"][0]["lost"])) == 2
    text = report(capsys, "replay", saved[0]["path"], "--text", "--verify")
    assert all(words in text for words in ("Round 1", ": random", "damage +", "Victory for", "play out as recorded"))


def test_a_run_cut_in_the_middle_of_a_line_goes_on_to_the_same_report(capsys, tmp_path):
    run, path = (*WEAK, "-n", 6), tmp_path / "results"
    whole = document(capsys, *run, "--resume", path)
    written = path.read_bytes()
    path.write_bytes(written[: len(written) // 2])
    assert without_time(document(capsys, *run, "--resume", path)) == without_time(whole)
    assert path.read_bytes() == written
    assert document(capsys, *run, "--resume", path, "--save-lost", 1)["saved_lost"][0]["path"]


def test_another_runs_file_and_a_file_of_another_kind_are_refused_and_left_alone(capsys, tmp_path):
    document(capsys, *WEAK, "-n", 2, "--resume", path := tmp_path / "results")
    written = path.read_bytes()
    assert "another run" in refusal(capsys, *WEAK, "--seed", 2, "--resume", path)
    (notes := tmp_path / "notes").write_text("mine")
    assert "not a file of results" in refusal(capsys, *WEAK, "--resume", notes)
    assert (path.read_bytes(), notes.read_text()) == (written, "mine")


def test_a_bot_that_never_acts_is_told_that_it_loses_most_by_doing_nothing(capsys, tmp_path):
    idle = program(tmp_path, "for line in sys.stdin: print(json.dumps(json.loads(line)['default']))")
    duel = ("--scenario", "fighter v fighter in small open", "--ruleset", "temperament")
    worst, *_ = document(capsys, "tournament", idle, "greedy", *duel, "-n", 2, "--review", 2)["mistakes"]
    assert (worst["kind"], worst["decisions"][0]["played"]) == ("doing nothing", "End turn")
    assert worst["loss"] == pytest.approx(sum(one["loss"] for one in worst["decisions"]))
