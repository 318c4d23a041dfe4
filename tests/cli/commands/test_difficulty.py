import tomllib

import pytest

from arena.cli import main
from arena.lab.difficulty import DifficultySurvey, write_difficulty
from arena.scenario.loading import load_scenario
from tests.lab.running import document, refusal, report

YARD = """\
# Mine, and not to be reformatted.
rulesets = ["stride", "temperament"]
map = "......"
teams = [{name = "pests", control = "greedy"}, {name = "mine", control = "player"}]
units = [
  {id = "a",   creature = "%s", team = "mine", at = [0, 0]},  # Left.
  {id = "b",   creature = "%s", team = "pests", at = [5, 0]},
]
"""
EASY, HOPELESS, EVEN = (YARD % pair for pair in (("knight", "rat"), ("rat", "warlord"), ("goblin", "goblin")))


def saved(folder, text, name="yard", encoding="utf-8"):
    path = folder / f"{name}.toml"
    path.write_bytes(text.encode(encoding))
    return path


def test_the_wins_counted_are_those_of_the_players_team(tmp_path, capsys):
    files = saved(tmp_path, EASY, "easy"), saved(tmp_path, HOPELESS, "hopeless")
    found = document(capsys, "difficulty", *files, "-n", 3)["difficulties"]
    assert [(one["scenario"], one["ruleset"], one["team"], one["wins"]) for one in found] == [
        ("easy", "stride", "mine", 3),
        ("easy", "temperament", "mine", 3),
        ("hopeless", "stride", "mine", 0),
        ("hopeless", "temperament", "mine", 0),
    ]
    assert files[0].read_text() == EASY


def test_each_measurement_is_the_one_that_sim_makes(tmp_path, capsys):
    path = saved(tmp_path, EVEN)
    last = document(capsys, "difficulty", path, "-n", 12)["difficulties"][-1]
    simulated = document(capsys, "sim", path, "--ruleset", "temperament", "-n", 12)
    assert 0 < last["wins"] == simulated["wins"]["mine"] < 12


def test_without_names_the_shipped_scenarios_that_offer_the_ruleset_are_measured(tmp_path, capsys, monkeypatch):
    saved(tmp_path, EASY, "offers")
    saved(tmp_path, EASY.replace(', "temperament"', ""), "lacks")
    monkeypatch.setattr("arena.cli.commands.difficulty.shipped_scenarios", lambda: tmp_path)
    text = report(capsys, "difficulty", "--ruleset", "Temperament", "-n", 1)
    assert ("offers" in text, "lacks" in text, "stride" in text) == (True, False, False)


def test_writing_adds_the_table_and_changes_nothing_else(tmp_path, capsys):
    path = saved(tmp_path, EASY)
    report(capsys, "difficulty", path, "-n", 2, "--write")
    assert path.read_text() == EASY + "\n[difficulty]\nstride = 1.0\ntemperament = 1.0\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "table",
    [
        "[Difficulty]\nStride = 0.1 # café\ntemperament = 0.2",
        "difficulty = {stride = 0.1, temperament = 0.2} # café",
        "difficulty.temperament = 0.2 # café",
    ],
)
def test_writing_keeps_the_other_entries_however_the_file_was_typed(tmp_path, table, encoding):
    path = saved(tmp_path, (EASY + table).replace("\n", "\r\n"), encoding=encoding)
    write_difficulty(path, {"stride": 2 / 3})
    assert load_scenario(path).difficulty == {"stride": 0.67, "temperament": 0.2}
    assert path.read_bytes().startswith(EASY.replace("\n", "\r\n").encode())
    assert "# café" in path.read_text(encoding="utf-8")


def test_a_file_that_cannot_be_edited_is_left_alone_and_the_others_are_written(tmp_path, capsys):
    loose = saved(tmp_path, f"round limit = 50\n{EASY}", "loose")
    strict = saved(tmp_path, EASY, "strict")
    assert main(["difficulty", str(loose), str(strict), "-n", "1", "--write"]) == 2
    printed = capsys.readouterr()
    assert "100%" in printed.out
    assert "loose.toml is not strict TOML" in printed.err
    assert loose.read_text() == f"round limit = 50\n{EASY}"
    assert tomllib.loads(strict.read_text())["difficulty"] == {"stride": 1, "temperament": 1}


def test_a_run_cut_short_writes_only_whole_measurements(tmp_path, capsys, monkeypatch):
    def add_then_interrupt(survey, record):
        add(survey, record)
        if record.number == 3:
            raise KeyboardInterrupt

    add, path = DifficultySurvey.add, saved(tmp_path, EASY)
    monkeypatch.setattr(DifficultySurvey, "add", add_then_interrupt)
    assert main(["difficulty", str(path), "-n", "2", "--write"]) == 130
    assert load_scenario(path).difficulty == {"stride": 1}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("knight v ogre", "--write"), "has no file"),
        (("ambush", "--ruleset", "stride"), "is not for stride"),
        (("--ruleset", "strid"), "did you mean 'stride'"),
        (("duel", "-n", 0), "at least 1"),
    ],
)
def test_bad_input_is_refused_before_any_fight(capsys, arguments, cause):
    assert cause in refusal(capsys, "difficulty", *arguments)
