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
from arena.tui.screens.menu import MenuItem, MenuScreen
from arena.tui.screens.viewer import ViewerScreen

_REFRESH = 2.0


class LobbyScreen(MenuScreen[None]):
    """It looks again every few seconds."""

    DEFAULT_CLASSES = "wide-list"
    empty_text = "No one else is in a fight. Fights show up here as they begin."

    def __init__(self, login: Login) -> None:
        super().__init__()
        self._players, self._own = login.players, login.player
        self._others: list[str] = []
        self._live_fights: list[LiveFight] = []
        self._read_fights()

    def on_mount(self) -> None:
        self.set_interval(_REFRESH, self._refresh_fights)

    def _refresh_fights(self) -> None:
        if self.is_active:
            shown = self._summary()
            self._read_fights()
            if self._summary() != shown:
                self.redraw()

    def _summary(self) -> object:
        return len(self._others), [(live.name, live.round, live.path, _page(live)) for live in self._live_fights]

    def _read_fights(self) -> None:
        """The mark stays on the same player while others come and go."""
        marked = self._live_fights[self.rows.index].player if self.rows.index < len(self._live_fights) else None
        self._others = [player for player in online_players(self._players) if player != self._own]
        self._live_fights = live_fights(self._players, self._others)
        self.next_index = next((index for index, live in enumerate(self._live_fights) if live.player == marked), None)

    def header(self, width: int) -> Sequence[Line]:
        return [spread(say("Lobby", "title"), say(f"{counted(len(self._others), 'other player')} here", "dim"), width)]

    def items(self) -> Sequence[MenuItem]:
        return [
            MenuItem(live.name, _page(live), partial(self._watch, live), "watch", say(f"round {live.round}", "dim"))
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
