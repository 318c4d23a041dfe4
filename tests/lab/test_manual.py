import sys

import pytest

import arena
from tests.lab import manual
from tests.lab.running import document

PAGE = "writing-an-ai.md"


@pytest.fixture(autouse=True)
def readers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "finisher.py").write_text(manual.example(PAGE, "class Finisher"))
    (tmp_path / "brawler.py").write_text(manual.example("protocol.md", "for line in sys.stdin"))


def test_the_first_bot_has_twenty_lines_at_most_and_wins_its_tournament(capsys):
    assert len(manual.example(PAGE, "class Finisher").splitlines()) <= 20
    result = document(capsys, *manual.command(PAGE, "tournament"))
    assert result["forfeits"] == []
    assert result["pairings"][0]["score"]["low"] > 0.5


def test_the_bot_in_any_language_plays_without_a_forfeit(capsys):
    arguments = [word.replace("python", sys.executable) for word in manual.command("protocol.md", "brawler")]
    result = document(capsys, *arguments)
    assert result["forfeits"] == []
    assert result["wins"]["red"] > result["wins"]["blue"]


@pytest.mark.parametrize("test", ["test_it_shoots_the_wounded_goblin", "test_my_archer_retreats"])
def test_the_tests_of_positions_pass(tmp_path, monkeypatch, test):
    monkeypatch.syspath_prepend(tmp_path)
    exec(manual.example(PAGE, "arena.position"), names := {})
    del sys.modules["finisher"]
    names[test]()


def test_the_learning_loop_runs_to_the_end():
    pytest.importorskip("pettingzoo")
    exec(manual.example("learning.md", "arena.env("), names := {})
    assert names["env"].game.over


def test_the_gymnasium_loop_runs_to_the_end():
    exec(manual.example("learning.md", "env.action_masks()"), names := {})
    assert names["env"].game.over


def test_the_tree_search_wins_a_fight():
    exec(manual.example(PAGE, "class Searcher"), names := {})
    game = arena.position("g...@...g", "stride", hero="knight", g="goblin")
    assert game.play_out({"red": names["Searcher"](), "blue": "greedy"}) == "red"


def test_the_example_of_the_api_plays_a_fight_and_a_simulation():
    exec(manual.example("api.md", "arena.load"), names := {})
    assert (names["game"].over, names["report"]["battles"]) == (True, 10)
