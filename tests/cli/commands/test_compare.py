import pytest

from arena.engine.rules.registry import ruleset_names
from tests.lab.running import QUICK, document, duel_file, refusal, report

GREEDY = QUICK[2:]


def test_one_scenario_is_run_under_each_ruleset_as_sim_would(capsys):
    result = document(capsys, "compare", "duel", *GREEDY, "-n", 3)
    variants = {variant.pop("label"): variant for variant in result["variants"]}
    assert sorted(variants) == ruleset_names()
    assert variants["stride"].items() <= document(capsys, "sim", "duel", *QUICK, "-n", 3).items()


def test_a_stat_that_matters_makes_a_clear_difference(tmp_path, capsys):
    run = ("compare", duel_file(tmp_path), *QUICK, "--vary", "goblin.hp=1,400", "-n", 12)
    (difference,) = document(capsys, *run)["differences"]
    assert (difference["label"], difference["against"]) == ("goblin.hp=400", "goblin.hp=1")
    assert difference["win_rate"]["high"] < 0 < difference["rounds"]["low"]
    text = report(capsys, *run)
    assert (text.count("clear"), max(map(len, text.splitlines())) <= 80) == (3, True)


def test_a_scenario_does_not_differ_from_itself_since_the_seeds_are_shared(capsys):
    (difference,) = document(capsys, "compare", "duel", "duel", *QUICK, "-n", 6)["differences"]
    assert difference["rounds"] == {"value": 0, "low": 0, "high": 0}
    assert difference["win_rate"]["low"] < difference["win_rate"]["value"] == 0


def test_scenarios_with_other_teams_are_compared_by_their_first(tmp_path, capsys):
    text = report(capsys, "compare", "duel", duel_file(tmp_path, "heroes", "raiders"), *QUICK, "-n", 1)
    assert "yard against duel" in text
    assert "wins for the first team" in text


def test_a_house_rule_is_varied_under_the_ruleset_that_has_it(capsys):
    variants = document(capsys, "compare", "duel", *GREEDY, "--vary", "vital_collapse=false,true", "-n", 1)["variants"]
    assert [(one["label"], one["ruleset"]) for one in variants] == [
        ("vital_collapse=false", "ubiquity"),
        ("vital_collapse=true", "ubiquity"),
    ]


@pytest.mark.parametrize(
    ("vary", "message"),
    [("a.hp=5", "two or more"), ("a.hp=5,5", "different"), ("ghost.hp=5,6", "'ghost'"), ("hp=1,2", "with its unit")],
)
def test_a_bad_variation_gets_one_message(tmp_path, capsys, vary, message):
    assert message in refusal(capsys, "compare", duel_file(tmp_path), "--vary", vary)
