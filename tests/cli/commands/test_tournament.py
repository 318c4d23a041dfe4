import csv
import io

import pytest

from tests.lab.running import document, refusal, report

DUEL = ("--scenario", "duel", "--ruleset", "stride")


def test_each_seed_is_played_twice_with_sides_swapped_round_the_rulesets(capsys):
    text = report(capsys, "tournament", "greedy", "random", *DUEL, "--ruleset", "ubiquity", "-n", 3, "--csv")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["ai_1"] for row in rows] == ["greedy", "random"] * 2
    assert [row["ruleset"] for row in rows] == ["stride", "stride", "ubiquity", "ubiquity"]
    assert rows[0]["seed"] == rows[1]["seed"] != rows[2]["seed"] == rows[3]["seed"]


def test_three_ais_are_rated_against_the_last(capsys):
    result = document(capsys, "tournament", "greedy", "random", "greedy", *DUEL, "-n", 10)
    elo = {one["name"]: one["elo"]["value"] for one in result["ais"]}
    assert (result["battles"], elo["greedy #2"]) == (30, 0)
    assert elo["random"] < -200 < elo["greedy #1"]
    assert result["pairings"][1]["pairs"] == [0, 0, 5, 0, 0]
    assert sum(len(one["lost"]) for one in result["ais"]) == 30 - sum(one["draws"] for one in result["pairings"])


@pytest.mark.parametrize(
    ("first", "second", "verdict"), [("greedy", "random", "stronger"), ("random", "greedy", "not stronger")]
)
def test_the_sequential_test_stops_at_the_same_fight_whatever_the_jobs(capsys, first, second, verdict):
    run = ("tournament", first, second, *DUEL, "--sprt", "--elo", 150)
    one, two = document(capsys, *run), document(capsys, *run, "--jobs", 2)
    assert (one["sprt"]["verdict"], one["interrupted"], one["digest"]) == (verdict, False, two["digest"])
    assert one["battles"] < 60
    assert f"{first} is {verdict} than {second}." in report(capsys, *run)


def test_too_few_fights_leave_it_undecided(capsys):
    assert "Undecided" in report(capsys, "tournament", "greedy", "random", *DUEL, "--sprt", "-n", 2)
    assert "Too close to call" in report(capsys, "tournament", "greedy", "greedy", *DUEL, "-n", 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("greedy", "at least two"),
        ("greedy random search --sprt", "--sprt takes two"),
        ("greedy random --elo 10", "add --sprt"),
        ("greedy random --sprt --elo 0", "over 0"),
        ("greedy random --option nothing=1", "no option 'nothing'"),
    ],
)
def test_a_bad_tournament_gets_one_message(capsys, arguments, message):
    assert message in refusal(capsys, "tournament", *arguments.split(), *DUEL)
