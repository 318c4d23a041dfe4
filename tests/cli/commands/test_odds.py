import json

import pytest

from arena.cli import main
from arena.engine.rules.registry import ruleset_names
from tests.scenario.files import FORD, edited, save, unit

FACE_TO_FACE = edited(("[8, 2]", "[2, 1]"))
SPEAR = 'attacks = [{ name = "spear", bonus = 4, damage = "1d4+1", type = "piercing" }]'


def odds(capsys, *words):
    assert main(["odds", *map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)["options"]


def test_the_odds_are_those_worked_out_on_paper(tmp_path, capsys):
    """+4 against 15 hits on 11 to 20, and the 20 rolls two dice."""
    path = save(tmp_path, FACE_TO_FACE + f"[units.srd5]\n{SPEAR}")
    spear = odds(capsys, path, "g1", "ada", "--ruleset", "srd5", "--set", "ada.ac=15", "--set", "ada.hp=9")[0]
    assert list(spear) == ["action", "weapon", "hit", "mean_damage", "defeat", "damage"]
    assert (spear["action"], spear["weapon"]) == ("attack", "spear")
    assert [spear["hit"], spear["mean_damage"]] == pytest.approx([0.5, 0.45 * 3.5 + 0.05 * 6])
    assert [spear["defeat"], spear["damage"]["0"], spear["damage"]["2"]] == pytest.approx([0.05 / 16, 0.5, 0.45 / 4])


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_sneaking_and_the_seed_do_not_come_into_the_odds(tmp_path, capsys, ruleset):
    plain = odds(capsys, save(tmp_path, FACE_TO_FACE), "g1", "ada", "--ruleset", ruleset)
    sneaky = save(tmp_path, edited(("control =", "sneaking = true\ncontrol ="), text=FACE_TO_FACE))
    assert plain and odds(capsys, sneaky, "G1", "@A", "--ruleset", ruleset, "--seed", 9) == plain


@pytest.mark.parametrize("ruleset", ruleset_names())
@pytest.mark.parametrize("creature", ["sorcerer-5", "dragon", "gunner", "rogue"])
def test_every_kind_of_attack_gives_a_whole_distribution(tmp_path, capsys, ruleset, creature):
    path = save(tmp_path, FORD + unit("x", creature, (1, 2)))
    options = odds(capsys, path, "x", "ada", "--ruleset", ruleset)
    assert options and all(sum(option["damage"].values()) == pytest.approx(1) for option in options)


def test_the_text_names_each_modifier_and_its_rule(tmp_path, capsys):
    assert main(["odds", str(save(tmp_path, FACE_TO_FACE)), "ada", "g1"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("Ada against goblin") and "mean damage" in out and "DC-13" in out


def test_an_enemy_out_of_reach_has_no_options_and_the_text_says_why(tmp_path, capsys):
    assert odds(capsys, save(tmp_path), "ada", "g1") == []
    assert main(["odds", str(save(tmp_path)), "ada", "g1"]) == 0
    assert "no enemy in reach" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("attacker", "target", "message"),
    [
        ("adda", "g1", "did you mean 'ada'?"),
        ("ada", "goblin", "could be any of g1, g2"),
        ("ada", "ada", "only enemies"),
        ("ada", "g2", "not on the map until round 3"),
    ],
)
def test_units_that_cannot_fight_are_refused(tmp_path, capsys, attacker, target, message):
    path = save(tmp_path, FORD + unit("g2", "goblin", (8, 1), more="arrives = 3"))
    assert main(["odds", str(path), attacker, target]) == 2
    assert message in capsys.readouterr().err
