"""The Textual app: one player's home and settings, and the first screen."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, ClassVar

import attrs
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from arena.engine.errors import ArenaError
from arena.storage import Fight, Home, Settings
from arena.tui.ascii import AsciiOnly
from arena.tui.canvas import Canvas
from arena.tui.keys import RESERVED, Keymap
from arena.tui.look import Look

PACES = {"off": 0.0, "fast": 0.45, "normal": 1.0, "slow": 1.8}
"""How long animations take, by the setting's name."""


@attrs.frozen
class TitleEntry:
    """A line that a host adds to the title screen."""

    label: str
    help: str
    screen: Callable[[], Screen[Any]]


class ArenaApp(App[None], inherit_bindings=False):
    TITLE = "Tabletop Arena"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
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
        super().__init__(ansi_color=True)
        self.home, self.hosted, self.entries = home, hosted, tuple(entries)
        self.fight: Fight | None = None
        """The one being played or watched, for the report if something goes wrong."""
        self.recent_input: deque[str] = deque(maxlen=200)
        """Keys and clicks since the last decision, for the same."""
        self.fault: Exception | None = None
        self.farewell: list[str] = []
        """Printed once the terminal is the shell's again."""
        self.unicode = unicode
        self._opening, self._resume, self._ascii = opening, resume, AsciiOnly()
        self._adopt(home.settings)

    def change_settings(self, **changes: Any) -> None:
        """Keep them, and draw by them from now on."""
        self._adopt(self.home.change_settings(**changes))
        self.screen.refresh(layout=True)
        for widget in self.screen.walk_children():
            widget.refresh()

    def _adopt(self, settings: Settings) -> None:
        few = self.console.color_system in ("standard", "windows")
        self.settings, self.keymap = settings, Keymap(settings.keys)
        self.look = Look(settings.theme, 0 if self.no_color else 16 if few else 256)
        self.pace = PACES.get(settings.animation, 1.0)
        theme = self.look.theme()
        self.register_theme(theme)
        self.theme = theme.name

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[self._ascii] * self.ascii]

    @property
    def ascii(self) -> bool:
        return self.settings.ascii or not self.unicode

    async def on_event(self, event: events.Event) -> None:
        """A key is acted on before the next is read, so that typing ahead reaches the screen that the key opens."""
        if not isinstance(event, events.Key) or event.key in RESERVED or not isinstance(self.screen, Canvas):
            await super().on_event(event)
        elif not self._exit:
            self.screen.take_key(event)

    def on_mount(self) -> None:
        self.push_screen((self._opening or _title)(), lambda _: self.exit())
        if self._resume:
            self._resume_latest()

    def _resume_latest(self) -> None:
        from arena.tui.menus.resuming import latest

        # With nothing to go on with, the title is right. Its "continue" meets any other fault, and shows it.
        with suppress(ArenaError):
            self.push_screen(latest(self.home))

    def action_suspend_process(self) -> None:
        if not self.hosted:
            super().action_suspend_process()

    def _fatal_error(self) -> None:
        """Textual would print every local variable. `terminal.run` writes a report instead."""
        self._close_messages_no_wait()

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or error
        super()._handle_exception(error)


def _title() -> Screen[Any]:
    from arena.tui.menus.title import TitleScreen

    return TitleScreen()
