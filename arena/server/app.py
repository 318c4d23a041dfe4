"""The app as a player on the server gets it."""

import time
from functools import partial
from math import inf
from typing import Any

from textual import events, message
from textual.geometry import Size

from arena.engine.errors import ArenaError
from arena.play.duel import draft
from arena.server.challenges import ANYONE, Challenges
from arena.server.host import Host
from arena.server.login import Login
from arena.server.messages import Message
from arena.server.screens.account import AccountScreen
from arena.server.screens.draft import DraftScreen
from arena.server.screens.duel import DuelScreen
from arena.server.screens.duel_ending import DuelEndingScreen
from arena.server.screens.duel_menu import DuelMenuScreen
from arena.server.screens.duel_terms import Proposal
from arena.server.screens.events import DuelsChanged, OpenDuel
from arena.server.screens.leaderboard import LeaderboardScreen
from arena.server.screens.lobby import LobbyScreen
from arena.tui.app import ArenaApp
from arena.tui.render.lines import sentence
from arena.tui.screens.menus.title import TitleEntry, TitleScreen

_READING_TIME, _GLANCE = 20, 2
"""Seconds for which a notice stays, and after which any key clears it."""


class Received(message.Message):
    """A message from another process, handed over by the thread that listens for them."""

    def __init__(self, content: Message) -> None:
        super().__init__()
        self.content = content


class HostedApp(ArenaApp, inherit_bindings=False):
    """Adds the server's entries to the title, shows what other processes send, and notes when the last key came."""

    BINDINGS = ArenaApp.BINDINGS

    def __init__(self, login: Login, *, resume: bool = False) -> None:
        self.challenges = Challenges(login)
        duel_menu = partial(DuelMenuScreen, self.challenges, Proposal())
        entries = [
            TitleEntry("Duel", "Fight another player, or beside one.", duel_menu, self._duel_news),
            TitleEntry("Lobby", "Watch the fights in progress.", lambda: LobbyScreen(login)),
            TitleEntry("Best runs", "This server's best gauntlet runs.", lambda: LeaderboardScreen(login)),
            TitleEntry("Account", "Link another key, enter a code, clear old saves.", self._account),
        ]
        super().__init__(login.players.home(login.player), hosted=True, entries=entries, resume=resume)
        self.login, self.last_input = login, time.monotonic()
        self._notified = inf
        self.next_login: Login | None = None
        """Set when the app has ended because a code leads to another player."""

    def on_mount(self) -> None:
        self.call_later(self._welcome)  # Later, so as to lie over the title.

    def _welcome(self) -> None:
        login = self.login
        if login.new_guest:
            self.push_screen(self._account())
        if duel := self.challenges.duels.on_screen():
            self.post_message(OpenDuel(duel.id))
        elif motd := Host(login.data).message_of_the_day():
            self._tell(motd)

    def _tell(self, text: str, title: str = "") -> None:
        self._notified = time.monotonic()
        self.notify(text, title=title, timeout=_READING_TIME, markup=False)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown | events.Paste):
            self.last_input = time.monotonic()
            if self.last_input > self._notified + _GLANCE:
                self._notified = inf
                self.clear_notifications()
        elif isinstance(event, events.Resize):
            # A terminal can report its size among its keys, where the server does not see it.
            event.size = event.virtual_size = event.container_size = Size(*self.login.limits.clamp(event.size))
        await super().on_event(event)

    def on_received(self, received: Received) -> None:
        if not self.screen_stack:
            return
        content, screen = received.content, self.screen
        looking = isinstance(screen, DraftScreen | DuelScreen | DuelEndingScreen) and screen.duel.id == content.duel
        if content.kind == "announcement":
            self._tell(content.text, "From the host")
        elif content.kind == "duel began" and isinstance(screen, TitleScreen | DuelMenuScreen | DuelEndingScreen):
            self.post_message(OpenDuel(content.duel))
        elif content.text and not looking:
            self._tell(content.text)
        for one in self.screen_stack:
            if one is screen or isinstance(one, DuelScreen):  # Waking a covered screen would repaint the top one.
                one.post_message(DuelsChanged())
        if isinstance(screen, TitleScreen):
            screen.post_message(events.ScreenResume())

    async def on_open_duel(self, request: OpenDuel) -> None:
        duels = self.challenges.duels
        if any(isinstance(one, DuelScreen) and one.duel.id == request.duel_id for one in self.screen_stack):
            return
        try:
            if (duel := duels.files(request.duel_id).read()) is None:
                raise ArenaError("that duel has been called off")
            drafting = draft.picker(duel) is not None
            screen = DraftScreen(duels, duel) if drafting else DuelScreen(self.challenges, duel.id)
        except ArenaError as error:
            self._tell(sentence(str(error).replace(f"{self.login.data}/", "")))
            return
        while isinstance(self.screen, DraftScreen | DuelScreen | DuelEndingScreen):
            self.pop_screen()
        self.clear_notifications()
        duels.mark_open(duel.id)
        await self.push_screen(screen, lambda _: duels.mark_open(""))

    def _duel_news(self) -> str:
        duels = self.challenges.duels
        if any(one.to != ANYONE for one in self.challenges.incoming()):
            return "a challenge"
        awaited = [duel for duel in duels.all() if duels.awaited_in(duel)]
        turns = sum(duel.outcome is None for duel in awaited)
        return f"your turn in {turns}" if turns > 1 else "your turn" if turns else "a result" if awaited else ""

    def open_url(self, url: str, **_: Any) -> None:
        """Textual would start a browser on the host, and hand it the visitor's terminal."""

    def _account(self) -> AccountScreen:
        return AccountScreen(self.login, self._go_on_as)

    def _go_on_as(self, login: Login) -> None:
        self.next_login = login
        self.exit()
