"""The manual's example ruleset, installed by entry point as another package's would be."""

import json
import re
import runpy
import sys
from pathlib import Path

import pytest

import arena
from arena.cli import main
from arena.engine.rules import registry
from arena.scenario.loading import load_scenario
from arena.tui.screens.fight import FightScreen
from tests.tui.table import on_screen, quiet_home, table

PAGE = (Path(__file__).parents[2] / "docs" / "writing-a-ruleset.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    for block, name in re.findall(r"```\w+\n(# (\S+)\n.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).write_text(block, "utf-8")
    group, point = re.search(r'entry-points\."(.*)"\]\n(.*)', PAGE).groups()
    metadata = tmp_path / "brawl-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: brawl\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(f"[{group}]\n{point.replace(chr(34), '')}\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    forget()
    yield
    forget()


def forget():
    registry._advertised.cache_clear()
    registry._loaded.pop("brawl", None)
    sys.modules.pop("brawl", None)


def test_it_is_listed_and_passes_its_own_conformance_test():
    assert "brawl" in registry.ruleset_names()
    runpy.run_path("test_brawl.py")["test_brawl_conforms"]()


@pytest.mark.parametrize(
    ("right", "wrong", "claim"),
    [
        ("end.damage, actor)", "end.damage * 3, actor)", "takes .* health"),
        ("odds.at_least(battle.health[picks[0]].hp)", "0.5", "fells"),
        ("chance, end.damage,", "chance, end.damage + 2,", "deals"),
    ],
)
def test_the_conformance_test_catches_a_forecast_that_is_not_kept(right, wrong, claim):
    source = Path("brawl.py")
    source.write_text(source.read_text("utf-8").replace(right, wrong), "utf-8")
    with pytest.raises(AssertionError, match=claim):
        runpy.run_path("test_brawl.py")["test_brawl_conforms"]()


@pytest.mark.parametrize("text", ["[orc]\nfists = 1d6", '[rat]\nbased_on = "orc"\n[orc]\nhp = 1', "hp = 1"])
def test_a_fault_in_its_bestiary_is_named_and_stops_nothing_else(text, capsys):
    Path("bestiary.toml").write_text(text)
    assert main(["list", "--json"]) == 0
    (listed,) = [one for one in json.loads(capsys.readouterr().out)["rulesets"] if one["name"] == "brawl"]
    assert "bestiary.toml: " in listed["error"]


def test_greedy_plays_it_well():
    wins = arena.simulate("tavern.toml", "brawl", ais={"locals": "random", "sailors": "greedy"}, fights=20)["wins"]
    assert wins["sailors"] > wins["locals"]


@on_screen
async def test_the_screen_draws_it_and_plays_it():
    fight = quiet_home(cards_seen=("brawl",)).begin(load_scenario("tavern.toml").setup("brawl"), 1)
    async with table(lambda: FightScreen(fight)) as seat:
        assert "Closing time · brawl" in seat.text
        for _ in range(20):
            if "needs 4 on d6" in seat.text:
                break
            await seat.press("space")
        await seat.press("enter")
        assert re.search("smith punches .*bosun: hit", seat.text, re.IGNORECASE)
