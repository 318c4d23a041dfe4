"""Drives the app without a terminal, and without the waits of Textual's own pilot."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

from textual import events
from textual.keys import _character_to_key

from arena.engine.state.terms import Team
from arena.engine.turns.start import start
from arena.storage import Home
from arena.testing.stage import setup_from
from arena.tui.app import ArenaApp
from arena.tui.render.lines import fit, text_of
from arena.tui.screens import danger_display
from arena.tui.screens.base import BaseScreen
from arena.tui.screens.fight import FightScreen
from tests.standin import STANDIN

danger_display.PAUSE = 0.001  # Tests press the next key only when all is drawn.
TEAMS = (Team("red"), Team("blue", "greedy"))


def on_screen(test):
    """Runs an async test."""

    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


STILL = {"speed": 0, "hp": 500}


def commands(fight, actor="hero"):
    return [(f.command.action, *f.command.picks) for f in fight.frames if f.command and f.actor == actor]


def quiet_home(**settings):
    """No animation, no cards for a first game, small squares and no danger on the map."""
    home = Home.local()
    seen = ("standin", "dragoncry", "srd5", "stride", "temperament", "ubiquity")
    home.change_settings(**{"animation": "off", "cards_seen": seen, "zoom": 1, "danger": "off", **settings})
    return home


def fight_on(drawing, *, ruleset=STANDIN, seed=1, teams=TEAMS, home=None, meta=None, round_limit=100, **sheets):
    """Under the stand-in the faster creature goes first, and the hero is fast unless told otherwise."""
    sheets = {"hero": {"speed": 5}, "g": {}, **sheets}
    return (home or quiet_home()).begin(
        setup_from(drawing, ruleset, sheets, teams=teams, round_limit=round_limit), seed, meta=meta
    )


def first_to_act(drawing, ruleset, **sheets):
    setup = setup_from(drawing, ruleset, sheets, teams=TEAMS)
    return quiet_home().begin(setup, next(seed for seed in range(50) if start(setup, seed).decision.actor == "hero"))


class Table:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def screen(self):
        return self.app.screen

    @property
    def lines(self):
        if isinstance(self.screen, BaseScreen):
            return self.shown.split("\n")
        width, height = self.app.size
        return [text_of(fit(line, width)).rstrip() for line in self.screen.draw(width, height)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def shown(self):
        """What the terminal would hold, after every filter."""
        return "\n".join(strip.text.rstrip() for strip in self.screen._compositor.render_strips())

    @property
    def running(self):
        return self.app.is_running and not self.app._exit and not self.app.fault and len(self.app.screen_stack) > 1

    async def settle(self):
        """Until no message waits and no AI is thinking."""
        calm = 0
        while calm < 3 and self.running:
            thinking = getattr(self.screen, "busy", False) or getattr(self.screen, "thinking", False)
            await asyncio.sleep(0.002 if thinking else 0)
            widgets = self.screen.walk_children() if self.running else ()
            waiting = any(pump.message_queue_size for pump in (self.app, *self.app.screen_stack, *widgets))
            if self.running and not waiting and isinstance(screen := self.screen, BaseScreen):
                waiting = screen._layout_required or screen._scroll_required or screen._dirty_widgets
                screen._on_timer_update()
            calm = 0 if thinking or waiting or not self.running or not self.screen.is_mounted else calm + 1

    async def press(self, *keys):
        for key in keys:
            await self.type_ahead(key)

    async def type_ahead(self, *keys):
        """All at once, as from a slow connection."""
        for key in keys:
            character = key if len(key) == 1 else " " if key == "space" else None
            self.app.post_message(events.Key(_character_to_key(key) if len(key) == 1 else key, character))
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    async def mouse(self, kind, x, y, button=1):
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))
        await self.settle()

    async def click(self, x, y, button=1):
        await self.mouse(events.Click, x, y, button)

    async def hover(self, x, y):
        await self.mouse(events.MouseMove, x, y, 0)

    def find(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    def place_of(self, square):
        window = self.screen.drawing.viewport
        return 2 * (square[0] - window.left), 1 + square[1] - window.top


@asynccontextmanager
async def table(opening, *, size=(80, 24), home=None, **options):
    """`opening` makes the first screen, or is a fight to play."""
    first = opening if callable(opening) or opening is None else lambda: FightScreen(opening)
    app = ArenaApp(home or Home.local(), opening=first, **options)
    async with app.run_test(size=size) as pilot:
        seat = Table(app, pilot)
        await seat.settle()
        yield seat
