import json

from arena.cli import main
from arena.scenario.paths import user_bestiary, user_scenarios
from tests.scenario.files import edited, save


def test_everything_is_listed_by_name_with_faulty_files_marked(capsys):
    save(user_scenarios(), edited(("greedy", "gredy")), "broken")
    save(user_bestiary(), 'based_on = "rat"', "Mouse")
    assert main(["list", "--json"]) == 0
    listed = {kind: {one["name"]: one for one in found} for kind, found in json.loads(capsys.readouterr().out).items()}
    assert list(listed) == ["rulesets", "ais", "scenarios", "creatures"]
    assert listed["scenarios"]["duel"]["teams"] == ["red", "blue"]
    assert sorted(listed["scenarios"]["duel"]["rulesets"]) == list(listed["rulesets"])
    assert "gredy" in listed["scenarios"]["broken"]["error"] and listed["scenarios"]["broken"]["teams"] == []
    assert "vital_collapse" in [option["name"] for option in listed["rulesets"]["ubiquity"]["options"]]
    assert {"knight", "mouse"} <= set(listed["creatures"]) and "greedy" in listed["ais"]


def test_the_text_shows_options_errors_and_names_as_plain_text(capsys):
    save(user_scenarios(), edited(("café", "[/bold]\\u001b[2J")))
    save(user_bestiary(), "hp =", "broken")
    assert main(["list"]) == 0
    out = capsys.readouterr().out
    assert "--option vital_collapse=" in out and "The [/bold]?[2J ford" in out and "broken.toml:1: " in out
