"""Run outside the checkout, against an installed wheel: it must fight and draw with nothing else at hand."""

import asyncio
from pathlib import Path

import arena
from arena.engine.rules.registry import load_ruleset, ruleset_names
from arena.scenario.loading import load_scenario
from arena.storage import Home
from arena.tui.app import ArenaApp
from arena.tui.screens.fight import FightScreen

assert "site-packages" in Path(arena.__file__).parts, arena.__file__
assert len(ruleset_names()) == 5, ruleset_names()
for name in ruleset_names():
    assert arena.simulate("mirror", name, fights=2)["turns"] > 0
    assert "-1**" in load_ruleset(name).rulebook


async def draw():
    home = Home.local()
    home.change_settings(cards_seen=tuple(ruleset_names()))
    fight = home.begin(load_scenario("duel").setup(), 1)
    app = ArenaApp(home, opening=lambda: FightScreen(fight))
    async with app.run_test() as pilot:
        await pilot.pause()
        assert "round" in app.export_screenshot()


asyncio.run(draw())
print("The installed wheel fights under every ruleset, and draws.")
