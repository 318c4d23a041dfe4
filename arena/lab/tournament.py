"""Every AI against every other, in pairs of fights on one seed with sides swapped."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import attrs

from arena.engine.errors import ArenaError
from arena.lab.elo import Sprt, ratings
from arena.lab.experiment import Experiment
from arena.lab.intervals import Estimate
from arena.lab.match import Match
from arena.lab.match_setup import MatchSetup, fight_seed
from arena.lab.record import MatchRecord
from arena.lab.simulation import check_count


@attrs.define
class PairResults:
    """The results of whole pairs of fights, as the first of two AIs sees them."""

    pairs: list[int] = attrs.field(factory=lambda: [0] * 5)
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def add(self, halves: tuple[int, int]) -> None:
        self.pairs[sum(halves)] += 1
        self.wins += halves.count(2)
        self.draws += halves.count(1)
        self.losses += halves.count(0)


class Tournament(Experiment):
    """A round robin. Pairings take turns, and so do setups, so that a run cut short is still a fair sample."""

    def __init__(
        self, ais: Sequence[str], match_setups: Sequence[MatchSetup], fights: int, seed: int, sprt: Sprt | None = None
    ) -> None:
        """`fights` is for each two AIs, and is rounded up to whole pairs."""
        if len(ais) < 2:
            raise ArenaError("a tournament needs at least two AIs")
        if sprt is not None and len(ais) != 2:
            raise ArenaError("--sprt takes two AIs: the new one, then the one to beat")
        for setup in match_setups:
            if len(setup.teams) != 2:
                raise ArenaError(f"a tournament needs two teams, and {setup.scenario.name} has {len(setup.teams)}")
        self.ais, self.match_setups, self.seed, self.sprt = tuple(ais), tuple(match_setups), seed, sprt
        self.names = [f"{ai} #{ais[: k + 1].count(ai)}" if ais.count(ai) > 1 else ai for k, ai in enumerate(ais)]
        self.pairings = list(combinations(range(len(ais)), 2))
        self.total = (check_count(fights) + 1) // 2 * 2 * len(self.pairings)
        self.results = {pairing: PairResults() for pairing in self.pairings}
        self.by_setup = {(pairing, setup): PairResults() for pairing in self.pairings for setup in match_setups}
        self.lost: list[list[int]] = [[] for _ in ais]
        self.stronger: bool | None = None
        """The sequential test's verdict on the first AI."""
        self._first_half = 0

    def ratings(self) -> list[Estimate]:
        return ratings(len(self.ais), {pairing: results.pairs for pairing, results in self.results.items()})

    def lineups(self) -> Iterable[tuple[str, ...]]:
        return [(self.ais[a], self.ais[b]) for a, b in self.pairings]

    def seating(self, number: int) -> tuple[int, int]:
        """Which AIs play the setup's first and second teams."""
        a, b = self.pairings[(number - 1) // 2 % len(self.pairings)]
        return (a, b) if number % 2 else (b, a)

    def match(self, number: int) -> Match:
        lap = (number - 1) // 2 // len(self.pairings)
        ais = tuple(self.ais[player] for player in self.seating(number))
        return Match(number, self.match_setups[lap % len(self.match_setups)], fight_seed(self.seed, lap + 1), ais)

    def add(self, record: MatchRecord) -> None:
        match_setup, seating = self.match(record.number).match_setup, self.seating(record.number)
        pairing, halves = (min(seating), max(seating)), 1
        if record.winner is not None:
            side = match_setup.teams.index(record.winner)
            self.lost[seating[1 - side]].append(record.number)
            halves = 2 * (seating[side] == pairing[0])
        if record.number % 2:
            self._first_half = halves
            return
        self.results[pairing].add((self._first_half, halves))
        self.by_setup[pairing, match_setup].add((self._first_half, halves))
        if self.sprt is not None:
            self.stronger = self.sprt.stronger(self.results[pairing].pairs)
            self.settled = self.stronger is not None
