import json

import pytest

import arena
from arena.ai.player import command_of
from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError
from arena.lab.review.fight import Review
from arena.lab.review.graph import chance_rows, swing_row
from arena.lab.review.judgement import judge
from arena.scenario.loading import load_scenario
from arena.storage import Home, Replay
from tests.lab.running import document

SETUP = load_scenario("fighter, archer v fighter, archer in small open").setup("stride", seed=1)


def saved(red, seed=1, commands=None):
    """The save of a fight in which `red` plays against the tactician."""
    players = {"red": arena.make_player(red), "blue": arena.make_player("tactician")}
    with Home.local().begin(SETUP, seed, {"red": "player"}) as fight:
        while not fight.over and len(fight.frames) != commands:
            fight.apply(command_of(players[fight.decision.team], fight.decision))
    return fight.path


def test_walking_away_from_a_keg_among_enemies_is_a_mistake_with_a_better_plan_and_a_reason():
    drawing = ".....a.\n@...b!.\n.....c."
    decision = arena.position(drawing, "stride", hero="archer", a="orc", b="orc", c="orc").decision
    mistake = judge(decision, Command("end"))
    assert mistake.loss > 0.05
    assert (mistake.played, mistake.kind) == ("End turn", "doing nothing")
    assert mistake.best.endswith("5,1")
    assert mistake.why.startswith("Within a round it ")


def test_a_choice_that_makes_no_difference_is_no_mistake():
    decision = arena.position("@.......#g\n........#.", "stride", hero="fighter", g="fighter").decision
    assert [judge(decision, Command("move", picks=(square,))).loss for square in [(1, 0), (1, 1)]] == [0, 0]


def test_a_judgement_does_not_depend_on_what_the_side_could_not_know():
    games = [arena.position(row, "stride", hero="fighter", a="orc", b="orc") for row in ("@.a#b..", "@.a#..b")]
    first, second = (judge(game.decision, Command("end")) for game in games)
    assert first == second


def test_better_players_are_more_accurate():
    search, greedy, random = (arena.review(saved(ai))["accuracy"] for ai in ("search", "greedy", "random"))
    assert search == 100
    assert search > greedy > random


def test_the_command_prints_what_the_function_gives(capsys):
    path = saved("random", commands=12)
    found = document(capsys, "review", str(path))
    assert found == json.loads(json.dumps(arena.review(path)))
    assert (found["team"], len(found["win_chances"])) == ("red", 12)
    assert list(found["decisions"][0])[:7] == ["frame", "round", "actor", "played", "best", "win_chance", "loss"]


def test_one_sides_luck_is_the_others_bad_luck():
    replay = Replay.open(saved("tactician"))
    red, blue = (Review.of_save(replay, team).trace().luck for team in ("red", "blue"))
    assert red == pytest.approx(-blue)
    assert red != 0


def test_a_fight_that_was_given_up_is_reviewed_up_to_then():
    with Home.local().begin(SETUP, 1, {"red": "player"}) as fight:
        fight.concede("red", "gave up")
    assert arena.review(fight.path)["decisions"] == []


def test_a_save_that_todays_rules_play_otherwise_is_reviewed_in_part():
    path = saved("tactician")
    path.write_text(path.read_text().replace('"seed":1,', '"seed":2,', 1))
    assert "only in part" in arena.review(path)["note"]


def test_an_unknown_team_is_named():
    with pytest.raises(ArenaError, match="no team 'rde'"):
        arena.review(saved("random", commands=2), "rde")


def test_the_graph_shows_each_swing_under_its_place():
    assert chance_rows([0.0, 0.5, 1.0], 3, 2) == ["  █", " ██"]
    assert swing_row([0.0, 0.2, 0.05, -0.05, -0.2], 5) == "·▲+-▼"
