"""The danger of squares as the screen needs it: at once for the panel, and bit by bit for the map."""

from collections.abc import Iterable
from time import monotonic

from arena.engine.actions.decision import Decision
from arena.engine.map.squares import Square
from arena.engine.state.summaries import Danger


class Dangers:
    """A square takes milliseconds, so a whole reach is worked out between keys."""

    def __init__(self, decision: Decision, earlier: "Dangers | None" = None) -> None:
        """`earlier` is of the same turn, with nothing but steps since. Its answers stand until one is looked at."""
        self._decision = decision
        self.found: dict[Square, Danger] = earlier.found if earlier else {}
        self.changes = 0
        """How often `found` has changed."""
        self._exact: set[Square] = set()
        self._looked_at: Square | None = None

    def exact(self, square: Square) -> Danger:
        if square not in self._exact:
            danger = self._decision.danger(square)
            self.changes += danger != self.found.get(square)
            self.found[square] = danger
            self._exact.add(square)
        return self.found[square]

    def at_once(self, square: Square) -> Danger:
        """It may be from before the last steps, which matter under a few rules. If so, `work` puts it right first."""
        self._looked_at = square
        return self.found.get(square) or self.exact(square)

    def due(self, wanted: Iterable[Square]) -> list[Square]:
        stale = [self._looked_at] if self._looked_at and self._looked_at not in self._exact else []
        return [*stale, *(square for square in wanted if square not in self.found)]

    def work(self, squares: Iterable[Square], seconds: float) -> None:
        """Work out as many as there is time for, and at least one."""
        until = monotonic() + seconds
        for square in squares:
            self.exact(square)
            if monotonic() > until:
                return
