"""The Textual app: one player's home and settings, and the first screen."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import events
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widget import Widget

from arena.engine.errors import ArenaError
from arena.storage import Home
from arena.tui.keys import RESERVED
from arena.tui.render.ascii import AsciiOnly
from arena.tui.screens.base_app import BaseApp

if TYPE_CHECKING:
    from arena.storage import Fight
    from arena.tui.screens.menus.title import TitleEntry


class ArenaApp(BaseApp, inherit_bindings=False):
    """The game on one terminal."""

    CSS_PATH = Path(__file__).with_name("arena.tcss")
    TITLE = "Tabletop Arena"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(
        self,
        home: Home,
        *,
        hosted: bool = False,
        entries: Sequence[TitleEntry] = (),
        opening: Callable[[], Screen[Any]] | None = None,
        resume: bool = False,
        unicode: bool = True,
    ) -> None:
        """The app ends when `opening`, by default the title, is dismissed.

        `hosted` keeps the player from the host's files. `resume` puts the latest unfinished fight on top.
        Without `unicode` the terminal gets plain ASCII, whatever the settings say.
        """
        super().__init__(home, hosted=hosted, unicode=unicode)
        self.entries = tuple(entries)
        self.fault: Exception | None = None
        self._opening, self._resume, self._ascii = opening, resume, AsciiOnly()

    def play(self, fight: Fight) -> None:
        from arena.tui.screens.fight import FightScreen

        self.push_screen(FightScreen(fight))

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([self._ascii] if self.ascii else [])]

    async def on_event(self, event: events.Event) -> None:
        """A key is acted on before the next is read, so that typing ahead reaches the screen that the key opens."""
        if not isinstance(event, events.Key) or event.key in RESERVED:
            await super().on_event(event)
            return
        await self._catch_up()
        if not hasattr(self.screen, "take_key"):
            await super().on_event(event)
        elif self.return_code is None:
            # In the screen's own task, which then gets the result of any screen that it opens before it is resumed.
            self.screen.call_later(self.screen.take_key, event)
            await self._catch_up()

    async def _catch_up(self) -> None:
        """Wait until the top screen and its focused widget have handled all that was sent to them."""
        while self.return_code is None and any(
            node.message_queue_size or not node.is_mounted
            for node in (self.focused or self.screen).ancestors_with_self
            if isinstance(node, Widget)
        ):
            await asyncio.sleep(0)

    def on_mount(self) -> None:
        self.push_screen((self._opening or self._title)(), lambda _: self.exit())
        if self._resume:
            from arena.tui.screens.menus.resume import latest_screen

            # With nothing to go on with, the title is right. Its "continue" meets any other fault, and shows it.
            with suppress(ArenaError):
                self.push_screen(latest_screen(self.home))

    def _title(self) -> Screen[Any]:
        from arena.tui.screens.menus.title import TitleScreen  # A launch into a fight does without the menus.

        return TitleScreen(self.entries)

    def action_suspend_process(self) -> None:
        if not self.hosted:
            super().action_suspend_process()

    def _fatal_error(self) -> None:
        """Textual would print every local variable. `terminal.run` writes a report instead."""
        self._close_messages_no_wait()

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or error
        super()._handle_exception(error)
