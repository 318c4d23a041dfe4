"""Random keys, clicks and resizes, which must never crash the game or leave it without a prompt."""

import os
from functools import partial
from random import Random

import pytest
from textual import events

from arena.engine.rules.registry import ruleset_names
from arena.play import start as match
from arena.scenario.loading import load_scenario
from arena.tui.keys import VERBS
from arena.tui.render.lines import width_of
from arena.tui.screens.fight import FightScreen
from arena.tui.screens.viewer import ViewerScreen
from tests.tui.table import on_screen, quiet_home, table

MATCHUP = "sorcerer, rogue, cleric, hunter v ogre, 2 goblin, necromancer in active ruins"
SIZES = [(80, 24), (80, 24), (40, 20), (60, 30), (130, 40), (1, 1)]
KEYS = [verb.keys[0] for verb in VERBS.values() if verb.name not in ("quit", "concede")] + ["é", "ctrl+x", "f9", "3"]
FAVOURITES = ["enter"] * 14 + ["a", "down", "down", "tab", "escape", "right"] * 3
FIRST_SEED = int(os.environ.get("ARENA_MONKEY_FIRST_SEED", "0"))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("ARENA_MONKEY_SEEDS", "1")))
INPUTS = int(os.environ.get("ARENA_MONKEY_INPUTS", "110"))
TRIES = 20
"""It may leave at once, or idle in the rulebook, and then begins again."""


async def press_at_random(seat, chance):
    """Gives the kinds of screen that it reached."""
    visited = set()
    for _ in range(INPUTS):
        width, height = seat.app.size
        roll = chance.random()
        if roll < 0.015 or width == 1:
            await seat.resize(*chance.choice(SIZES))
        elif roll < 0.2:
            kind = chance.choice([events.Click, events.Click, events.MouseMove, events.MouseScrollUp])
            await seat.mouse(kind, chance.randrange(width), chance.randrange(height), chance.choice([1, 1, 1, 3]))
        elif roll < 0.25 and isinstance(seat.screen, FightScreen):
            await seat.press("a", *["down"] * chance.randrange(12), "enter")
        elif (key := chance.choice(KEYS + FAVOURITES)) != "escape" or not isinstance(seat.screen, ViewerScreen):
            await seat.press(key)
        assert seat.app.fault is None
        if not seat.running:
            break
        visited.add(type(seat.screen).__name__)
        if isinstance(seat.screen, FightScreen) and not seat.screen.cramped:
            lines = seat.screen.draw(*seat.app.size)
            assert len(lines) == seat.app.size.height
            assert any(span.role == "key" for line in lines[-2:] for span in line)
            assert width_of(lines[-1]) <= seat.app.size.width
    return visited


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", ruleset_names())
@on_screen
async def test_a_monkey_cannot_crash_a_fight(ruleset, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    home, chance = quiet_home(strength="greedy", zoom=0, win_chance=True), Random(f"{ruleset} {seed}")
    visited, decisions = set(), 0
    for _ in range(TRIES):
        fight = match.begin(home, load_scenario(MATCHUP), ruleset, seed=seed, origin=match.Origin(MATCHUP))
        async with table(fight, home=home) as seat:
            visited |= await press_at_random(seat, chance)
        decisions += len(fight.frames) - 1
        if len(visited) > 2 and decisions > 2:
            return
    pytest.fail(f"it made {decisions} decisions, and reached only {visited}")


@pytest.mark.parametrize("seed", SEEDS)
@on_screen
async def test_a_monkey_cannot_crash_the_viewer(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    home, chance, ruleset = quiet_home(), Random(seed), ruleset_names()[seed % len(ruleset_names())]
    setup = load_scenario("knight, sorcerer v ogre, goblin in open").setup(ruleset, seed=seed)
    visited = set()
    for _ in range(TRIES):
        fight = home.begin(setup, seed, {"red": "greedy", "blue": "greedy"})
        async with table(partial(ViewerScreen, fight), home=home) as seat:
            visited |= await press_at_random(seat, chance)
        if "ViewerScreen" in visited and len(visited) > 1:
            return
    pytest.fail(f"it reached only {visited}")
