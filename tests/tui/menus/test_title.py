import os
import subprocess
import sys

import pytest

from arena.campaign.gauntlet import Gauntlet
from arena.play import start as match
from arena.scenario.loading import load_scenario
from arena.storage import Home
from arena.tui.screens.menus.title import TitleEntry
from arena.tui.screens.page import PageScreen
from tests.campaign.sparring import CAMP, run_at
from tests.tui.menus.visiting import choose, home, showing
from tests.tui.table import on_screen, table

ENTRIES = [
    TitleEntry(name, "Of the server.", lambda: PageScreen("", lambda _: [])) for name in ("Lobby", "Runs", "Account")
]


def test_the_title_loads_no_ruleset_no_fight_and_no_other_menu():
    script = """
import asyncio, sys
from arena.storage import Home
from arena.tui.app import ArenaApp
async def look():
    async with ArenaApp(Home.local()).run_test():
        pass
asyncio.run(look())
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    heavy = ("arena.rulesets.", "arena.tui.screens.fight", "arena.tui.screens.menus.scenarios", "arena.ai.registry")
    assert "arena.tui.screens.menus.title" in loaded
    assert [name for name in loaded if name.startswith(heavy)] == []


@on_screen
async def test_a_newcomer_is_pointed_at_the_tutorial_and_nobody_else_is():
    async with table(None) as seat:
        assert "▸ Tutorial  start here" in seat.text
        assert "Continue" not in seat.text
    async with table(None, home=home()) as seat:
        assert "▸ Scenarios" in seat.text
        assert "start here" not in seat.text


@pytest.mark.parametrize("size", [(80, 24), (40, 20)])
@on_screen
async def test_every_line_fits_and_opens_by_a_click_and_escape_comes_back(own_files, size):
    Gauntlet(home()).begin(run_at())
    labels = [
        "Continue",
        "Scenarios",
        "Quick fight",
        "Gauntlet",
        "Replays",
        "Bestiary",
        "Rulebook",
        "Settings",
        "Account",
    ]
    async with table(None, size=size, entries=ENTRIES) as seat:
        for label in labels:
            await seat.click(*seat.find(f" {label}"))
            assert showing(seat) != "TitleScreen"
            await seat.press("escape")
            assert showing(seat) == "TitleScreen"
        await seat.press("escape")
        assert "Q quits" in seat.text
        await seat.press("Q")
        assert not seat.running


@on_screen
async def test_continue_goes_on_with_whichever_was_left_last(own_files):
    Gauntlet(home()).begin(run_at(CAMP))
    with match.begin(Home.local(), load_scenario("yard"), "sparring") as fight:
        pass
    os.utime(Home.local().folder / "gauntlet.json", (0, 0))
    async with table(None) as seat:
        assert "The [b]yard, round 1, under sparring." in seat.text
        await choose(seat, "Continue")
        assert seat.screen.fight.path == fight.path
        await seat.press("Q")
        await choose(seat, "Gauntlet")
        await choose(seat, "Rest")
        os.utime(fight.path, (0, 0))
        await seat.press("escape")
        await choose(seat, "Continue")
        assert "Which way?" in seat.text


@on_screen
async def test_damaged_settings_are_reported_without_the_hosts_folders():
    folder = Home.local().folder
    folder.mkdir()
    (folder / "settings.json").write_text("{")
    async with table(None, hosted=True) as seat:
        assert "settings.json is damaged" in seat.text
        assert "/" not in seat.text
