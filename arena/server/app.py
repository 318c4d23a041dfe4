"""The game as a visitor gets it."""

import time
from typing import Any

from textual import events
from textual.geometry import Size

from arena.server.screens.account import AccountScreen
from arena.server.screens.leaderboard import LeadersScreen
from arena.server.screens.lobby import LobbyScreen
from arena.server.tickets import Ticket
from arena.tui.app import ArenaApp, TitleEntry


class HostedApp(ArenaApp, inherit_bindings=False):
    BINDINGS = ArenaApp.BINDINGS

    def __init__(self, ticket: Ticket, *, resume: bool = False) -> None:
        entries = [
            TitleEntry("Lobby", "Watch the fights in progress.", lambda: LobbyScreen(ticket)),
            TitleEntry("Best runs", "This server's best gauntlet runs.", lambda: LeadersScreen(ticket)),
            TitleEntry("Account", "Link another key, enter a code, clear old saves.", self._account),
        ]
        super().__init__(ticket.players.home(ticket.player), hosted=True, entries=entries, resume=resume)
        self.ticket, self.last_input = ticket, time.monotonic()
        self.onward: Ticket | None = None
        """Set when the app has ended because a code leads to another player."""

    def on_mount(self) -> None:
        if self.ticket.newcomer:
            self.call_later(self.push_screen, self._account())  # Later, so as to lie over the title.

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown | events.Paste):
            self.last_input = time.monotonic()
        elif isinstance(event, events.Resize):
            # A terminal can report its size among its keys, where the server does not see it.
            event.size = event.virtual_size = event.container_size = Size(*self.ticket.limits.clamp(event.size))
        await super().on_event(event)

    def open_url(self, url: str, **_: Any) -> None:
        """Textual would start a browser on the host, and hand it the visitor's terminal."""

    def _account(self) -> AccountScreen:
        return AccountScreen(self.ticket, self._go_on_as)

    def _go_on_as(self, ticket: Ticket) -> None:
        self.onward = ticket
        self.exit()
