"""The fights in progress, to watch."""

import time
from collections.abc import Sequence
from functools import partial

from arena.engine.errors import ArenaError
from arena.server.login import Login
from arena.server.player_lock import online_players
from arena.server.presence import LiveFight, live_fights
from arena.storage import Replay, UnreadableFile
from arena.tui.render.lines import Line, Span, counted, say, spread
from arena.tui.render.text import fact, paragraphs
from arena.tui.screens.menu import Item, Menu, telling
from arena.tui.screens.viewer import ViewerScreen

_REFRESH = 2.0


class LobbyScreen(Menu[None]):
    empty = "No one else is in a fight. Fights show up here as they begin."
    list_width = 36

    def __init__(self, login: Login) -> None:
        super().__init__()
        self._players, self._own = login.players, login.player
        self._others: list[str] = []
        self._live_fights: list[LiveFight] = []
        self._look()

    def on_mount(self) -> None:
        self.set_interval(_REFRESH, self._look_again)

    def _look_again(self) -> None:
        if self.is_active:
            self._look()
            self.redraw()

    def _look(self) -> None:
        """The mark stays on the same player while others come and go."""
        marked = self._live_fights[self.at].player if self.at < len(self._live_fights) else None
        self._others = [player for player in online_players(self._players) if player != self._own]
        self._live_fights = live_fights(self._players, self._others)
        self.at = next((index for index, live in enumerate(self._live_fights) if live.player == marked), self.at)

    def head(self, width: int) -> Sequence[Line]:
        return [
            spread(say(" Lobby", "title"), say(f"{counted(len(self._others), 'other player')} here ", "dim"), width)
        ]

    def items(self) -> Sequence[Item]:
        return [
            Item(
                say(live.name),
                telling(*_page(live)),
                say(f"round {live.round}", "dim"),
                partial(self._watch, live),
                "watch",
            )
            for live in self._live_fights
        ]

    def _watch(self, live: LiveFight) -> None:
        try:
            replay = Replay.open(live.path)
        except UnreadableFile as error:  # Its message would name a file of the host's.
            raise ArenaError("that fight can no longer be watched") from error
        self.open(ViewerScreen(replay, follow=True, eyes=next(iter(replay.people or replay.controls))))


def _page(live: LiveFight) -> list[Line]:
    idle = int(time.time() - live.moved) // 60
    return [
        say(live.terms.name, "title"),
        fact("Rules", Span(live.terms.ruleset)),
        fact("Last move", Span(f"{counted(idle, 'minute')} ago" if idle > 0 else "just now")),
        (),
        *paragraphs(live.terms.brief),
    ]
