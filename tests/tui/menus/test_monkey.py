"""Random keys, clicks and resizes over the menus, which must never crash, lose their prompt or show a path."""

import os
from random import Random

import pytest
from textual import events

from arena.campaign.gauntlet import Gauntlet
from arena.play import start as match
from arena.scenario.loading import load_scenario
from arena.storage import Home
from arena.tui.render.ascii import to_ascii
from arena.tui.render.lines import text_of
from arena.tui.screens.base import MIN_WIDTH, BaseScreen
from arena.tui.screens.menus.bestiary import BestiaryScreen
from arena.tui.screens.menus.gauntlet.screen import GauntletScreen
from arena.tui.screens.menus.key_bindings import KeyBindingsScreen
from arena.tui.screens.menus.quick_fight import QuickFightScreen
from arena.tui.screens.menus.saves import SavesScreen
from arena.tui.screens.menus.scenarios import ScenariosScreen
from arena.tui.screens.menus.settings import SettingsScreen
from arena.tui.screens.rulebook import RulebookScreen
from tests.campaign.sparring import TRADER, run_at
from tests.tui.menus.visiting import home
from tests.tui.table import on_screen, table

SIZES = [(80, 24), (40, 20), (40, 20), (67, 21), (68, 20), (200, 60), (5, 5)]
KEYS = [*"adiorw7é?", "tab", "left", "right", "end", "pageup", "backspace", "f9", "escape", "escape", "up"]
KEYS += ["enter", "down"] * 6
SEEDS = range(int(os.environ.get("ARENA_MONKEY_SEEDS", "1")))
INPUTS = int(os.environ.get("ARENA_MONKEY_INPUTS", "40"))
SCREENS = [ScenariosScreen, QuickFightScreen, GauntletScreen, SavesScreen, BestiaryScreen, SettingsScreen]
SCREENS += [KeyBindingsScreen, RulebookScreen]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("screen", SCREENS)
@on_screen
async def test_a_monkey_cannot_crash_a_menu(own_files, tmp_path, monkeypatch, screen, seed):
    hosted = (seed + SCREENS.index(screen)) % 2 == 1
    chance, pages = Random(f"{screen.__name__} {hosted} {seed}"), set()
    monkeypatch.setattr(match.secrets, "randbelow", chance.randrange)
    Gauntlet(home()).begin(run_at(TRADER, gold=200))
    with match.begin(Home.local(), load_scenario("yard"), "sparring") as fight:
        fight.path.with_name("junk.jsonl").write_text("junk")

    async with table(None, hosted=hosted) as seat:
        title = seat.screen
        for _ in range(INPUTS):
            if seat.screen is title:
                await seat.app.push_screen(screen())
            await poke(seat, chance)
            assert seat.app.fault is None
            if isinstance(seat.screen, BaseScreen) and not seat.screen.too_small:
                prompt = text_of(seat.screen.key_lines(seat.app.size.width)[-1])
                assert to_ascii(seat.lines[-1]).endswith(to_ascii(prompt))
                assert not hosted or tmp_path.parts[2] not in seat.text
                pages.add(seat.text)
    assert len(pages) > 1


async def poke(seat, chance):
    (width, height), roll = seat.app.size, chance.random()
    if roll < 0.03 or width < MIN_WIDTH:
        await seat.resize(*chance.choice(SIZES))
    elif not isinstance(seat.screen, BaseScreen):
        await seat.press(chance.choice(["z", "z", "escape", seat.app.keymap.keys["quit"][0]]))
    elif roll < 0.25:
        kind = chance.choice([events.Click, events.Click, events.MouseMove, events.MouseScrollDown])
        await seat.mouse(kind, chance.randrange(width), chance.randrange(height), chance.choice([1, 1, 1, 3]))
    elif roll < 0.35:
        await seat.type_ahead(*chance.choices(KEYS, k=4))
    else:
        await seat.press(chance.choice(KEYS))
