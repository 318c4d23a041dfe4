"""The fights in progress, to watch."""

import time
from collections.abc import Sequence
from functools import partial

from arena.engine.errors import ArenaError
from arena.server.gossip import Bout, bouts
from arena.server.seats import seated
from arena.server.tickets import Ticket
from arena.storage import Replay, Unreadable
from arena.tui.render.lines import Line, Span, counted, say, spread
from arena.tui.render.text import fact, paragraphs
from arena.tui.screens.menu import Item, Menu, telling
from arena.tui.screens.viewer import ViewerScreen

_REFRESH = 2.0


class LobbyScreen(Menu[None]):
    empty = "No one else is in a fight. Fights show up here as they begin."
    list_width = 36

    def __init__(self, ticket: Ticket) -> None:
        super().__init__()
        self._players, self._own = ticket.players, ticket.player
        self._others: list[str] = []
        self._bouts: list[Bout] = []
        self._look()

    def on_mount(self) -> None:
        self.set_interval(_REFRESH, self._look_again)

    def _look_again(self) -> None:
        if self.is_active:
            self._look()
            self.redraw()

    def _look(self) -> None:
        """The mark stays on the same player while others come and go."""
        marked = self._bouts[self.at].player if self.at < len(self._bouts) else None
        self._others = [player for player in seated(self._players) if player != self._own]
        self._bouts = bouts(self._players, self._others)
        self.at = next((index for index, bout in enumerate(self._bouts) if bout.player == marked), self.at)

    def head(self, width: int) -> Sequence[Line]:
        return [
            spread(say(" Lobby", "title"), say(f"{counted(len(self._others), 'other player')} here ", "dim"), width)
        ]

    def items(self) -> Sequence[Item]:
        return [
            Item(
                say(bout.name),
                telling(*_page(bout)),
                say(f"round {bout.round}", "dim"),
                partial(self._watch, bout),
                "watch",
            )
            for bout in self._bouts
        ]

    def _watch(self, bout: Bout) -> None:
        try:
            replay = Replay.open(bout.path)
        except Unreadable as error:  # Its message would name a file of the host's.
            raise ArenaError("that fight can no longer be watched") from error
        self.open(ViewerScreen(replay, follow=True, eyes=next(iter(replay.people or replay.controls))))


def _page(bout: Bout) -> list[Line]:
    idle = int(time.time() - bout.moved) // 60
    return [
        say(bout.terms.name, "title"),
        fact("Rules", Span(bout.terms.ruleset)),
        fact("Last move", Span(f"{counted(idle, 'minute')} ago" if idle > 0 else "just now")),
        (),
        *paragraphs(bout.terms.brief),
    ]
