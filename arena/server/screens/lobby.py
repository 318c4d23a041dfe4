"""The fights in progress, to watch."""

import time
from collections.abc import Sequence
from functools import partial

from arena.engine.errors import ArenaError
from arena.server.gossip import Bout, bouts
from arena.server.screens.rows import Row, Rows
from arena.server.seats import seated
from arena.server.tickets import Ticket
from arena.storage import Replay, Unreadable
from arena.tui.lines import Line, Span, counted, fit, joined, say, spread
from arena.tui.screens.viewer import ViewerScreen

_REFRESH = 2.0
_WIDE = 64


class LobbyScreen(Rows):
    heading, choosing = "Lobby", "watch"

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

    def words(self) -> Sequence[Line]:
        if not self._others:
            return [say("No one else is here. Fights show up as they begin.", "dim")]
        return [say(f"{counted(len(self._others), 'other player')} here, {len(self._bouts)} in a fight.", "dim")]

    def rows(self, width: int) -> Sequence[Row]:
        return [Row(_line(bout, width), partial(self._watch, bout)) for bout in self._bouts]

    def _watch(self, bout: Bout) -> None:
        try:
            replay = Replay.open(bout.path)
        except Unreadable as error:  # Its message would name a file of the host's.
            raise ArenaError("that fight can no longer be watched") from error
        self.app.push_screen(ViewerScreen(replay, follow=True, eyes=next(iter(replay.people or replay.controls))))


def _line(bout: Bout, width: int) -> Line:
    idle = int(time.time() - bout.moved) // 60
    wide = width >= _WIDE
    rules = [say(bout.terms.ruleset, "dim"), say(f"idle {idle} min", "warn") if idle > 0 else ()] * wide
    left = [*fit(say(bout.name, "ally"), 20 if wide else 12), Span(" "), Span(bout.terms.name)]
    return spread(left, joined([*rules, say(f"round {bout.round}", "dim")]), width)
