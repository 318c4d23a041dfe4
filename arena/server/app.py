"""The app as a player on the server gets it."""

import time
from typing import Any

from textual import events
from textual.geometry import Size

from arena.server.login import Login
from arena.server.screens.account import AccountScreen
from arena.server.screens.leaderboard import LeaderboardScreen
from arena.server.screens.lobby import LobbyScreen
from arena.tui.app import ArenaApp
from arena.tui.screens.menus.title import TitleEntry


class HostedApp(ArenaApp, inherit_bindings=False):
    """Adds the lobby, the leaderboard and the account to the title, and notes when the last key came."""

    BINDINGS = ArenaApp.BINDINGS

    def __init__(self, login: Login, *, resume: bool = False) -> None:
        entries = [
            TitleEntry("Lobby", "Watch the fights in progress.", lambda: LobbyScreen(login)),
            TitleEntry("Best runs", "This server's best gauntlet runs.", lambda: LeaderboardScreen(login)),
            TitleEntry("Account", "Link another key, enter a code, clear old saves.", self._account),
        ]
        super().__init__(login.players.home(login.player), hosted=True, entries=entries, resume=resume)
        self.login, self.last_input = login, time.monotonic()
        self.next_login: Login | None = None
        """Set when the app has ended because a code leads to another player."""

    def on_mount(self) -> None:
        if self.login.new_guest:
            self.call_later(self.push_screen, self._account())  # Later, so as to lie over the title.

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown | events.Paste):
            self.last_input = time.monotonic()
        elif isinstance(event, events.Resize):
            # A terminal can report its size among its keys, where the server does not see it.
            event.size = event.virtual_size = event.container_size = Size(*self.login.limits.clamp(event.size))
        await super().on_event(event)

    def open_url(self, url: str, **_: Any) -> None:
        """Textual would start a browser on the host, and hand it the visitor's terminal."""

    def _account(self) -> AccountScreen:
        return AccountScreen(self.login, self._go_on_as)

    def _go_on_as(self, login: Login) -> None:
        self.next_login = login
        self.exit()
