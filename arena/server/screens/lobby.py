"""The fights in progress, to watch."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from arena.engine.errors import ArenaError
from arena.play.duel.spectating import SpectatedDuel
from arena.server.login import Login
from arena.server.player_lock import online_players
from arena.server.presence import LiveFight, live_fights
from arena.server.screens.live_menu import LiveMenu
from arena.storage import Replay, UnreadableFile
from arena.tui.render.lines import Line, Span, counted, say, spread
from arena.tui.render.text import fact, paragraphs
from arena.tui.screens.menu import MenuItem
from arena.tui.screens.viewer import ViewerScreen


class LobbyScreen(LiveMenu):
    """Everyone else's fights. A player's own duels are not among them."""

    empty_text = "No one else is in a fight. Fights show up here as they begin."

    def __init__(self, login: Login) -> None:
        super().__init__()
        self._players, self._own = login.players, login.player
        self._others = 0

    def header(self, width: int) -> Sequence[Line]:
        self._others = others = self._count_others()
        return [spread(say("Lobby", "title"), say(f"{counted(others, 'other player')} here", "dim"), width)]

    def outdated(self) -> bool:
        return super().outdated() or self._others != self._count_others()

    def _count_others(self) -> int:
        return sum(player != self._own for player in online_players(self._players))

    def read_items(self) -> Sequence[MenuItem]:
        return [
            MenuItem(live.name, partial(_page, live), partial(self._watch, live), "watch", f"round {live.round}")
            for live in live_fights(self._players, online_players(self._players))
            if self._own not in live.players
        ]

    def _watch(self, live: LiveFight) -> None:
        try:
            replay = (SpectatedDuel if live.between_rivals else Replay).open(live.path)
        except UnreadableFile as error:  # Its message would name a file of the host's.
            raise ArenaError("that fight can no longer be watched") from error
        if live.between_rivals:
            self.open(_DuelViewerScreen(replay))
        else:
            self.open(ViewerScreen(replay, follow=True, eyes=next(iter(replay.people or replay.controls))))


class _DuelViewerScreen(ViewerScreen):
    """It has neither side's eyes."""

    def __init__(self, duel: Replay) -> None:
        super().__init__(duel, follow=True)
        self.spectator = True


def _page(live: LiveFight, width: int, room: int) -> Iterator[Line]:
    idle = int(time.time() - live.moved) // 60
    yield say(live.terms.name, "title")
    yield fact("Rules", Span(live.terms.ruleset))
    yield fact("Last move", Span(f"{counted(idle, 'minute')} ago" if idle > 0 else "just now"))
    yield from [(), *paragraphs(live.terms.brief)]
