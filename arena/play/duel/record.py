"""All that is known of a duel besides its fight: who plays, on what terms, the draft and the clock.

The two players are seats 0 and 1. Seat 0 has the first team, and the first pick of a draft.
"""

from typing import Self

import attrs

from arena.engine.state.components import Outcome

SEATS = (0, 1)


@attrs.frozen
class TimeControl:
    """The increment comes with each round. One for each turn would count out a side's unseen creatures."""

    minutes: float
    increment: float

    def __str__(self) -> str:
        return f"{self.minutes:g} min + {self.increment:g} s"


@attrs.frozen
class DuelTerms:
    """What a challenger chooses."""

    ruleset: str
    scenario: str = ""
    """A shipped one. Without it, the parties are drafted."""
    together: bool = False
    """The two share one side against the AI."""
    clock: TimeControl | None = None


@attrs.frozen
class Duellist:
    """One of the two players."""

    player: str
    name: str
    guest: bool = False


@attrs.frozen
class Duel:
    """A duel as it stands."""

    id: str
    terms: DuelTerms
    players: tuple[Duellist, Duellist]
    teams: tuple[str, str]
    seed: int
    """Secret until the end, since it gives every die."""
    picks: tuple[tuple[int, str], ...] = ()
    """The draft so far: seats and creatures."""
    joined: tuple[int, ...] = ()
    """Those who have opened the fight. No one's clock runs before that."""
    waiting_for: int | None = None
    round: int = 0
    """0 until the fight has been opened."""
    used: tuple[float, float] = (0, 0)
    """Seconds off each clock, up to the time `since`."""
    since: float = 0
    draw_offer: int | None = None
    outcome: Outcome | None = None

    @property
    def title(self) -> str:
        return (" and " if self.terms.together else " v ").join(one.name for one in self.players)

    @property
    def rated(self) -> bool:
        return not self.terms.together and not any(one.guest for one in self.players)

    def seat_of(self, player: str) -> int:
        return [one.player for one in self.players].index(player)

    def time_left(self, seat: int, now: float) -> float | None:
        """In seconds. None without a clock."""
        if (clock := self.terms.clock) is None:
            return None
        return 60 * clock.minutes + clock.increment * max(0, self.round - 1) - self._used_by(seat, now)

    def changed_at(self, now: float, **changes: object) -> Self:
        """Charge the running clock up to now, and then make the changes."""
        used = self._used_by(0, now), self._used_by(1, now)
        return attrs.evolve(self, used=used, since=now, **changes)  # type: ignore[arg-type]

    def _used_by(self, seat: int, now: float) -> float:
        running = seat == self.waiting_for and seat in self.joined
        return self.used[seat] + (max(0, now - self.since) if running else 0)
