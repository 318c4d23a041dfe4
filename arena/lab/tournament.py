"""Every AI against every other, in pairs of fights on one seed with sides swapped."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import attrs

from arena.engine.errors import ArenaError
from arena.lab.adjusted_score import AdjustedScore
from arena.lab.elo import Sprt, ratings, score
from arena.lab.experiment import Experiment
from arena.lab.intervals import Estimate
from arena.lab.match import Match
from arena.lab.match_setup import MatchSetup, fight_seed
from arena.lab.record import MatchRecord
from arena.lab.simulation import check_count, health_left

_FIGHTS, _MOST_SPRT_FIGHTS = 200, 20_000


@attrs.define
class PairResults:
    """The results of whole pairs of fights, as the first of two AIs sees them."""

    pairs: list[int] = attrs.field(factory=lambda: [0] * 5)
    wins: int = 0
    draws: int = 0
    losses: int = 0
    adjusted: AdjustedScore = attrs.field(factory=AdjustedScore)
    last: tuple[float, float] = 0.5, 0.0
    """The score and the luck of the latest pair."""

    def add(self, first: tuple[float, float], second: tuple[float, float]) -> None:
        """The score and the luck of each fight."""
        halves = round(2 * first[0]), round(2 * second[0])
        self.last = (first[0] + second[0]) / 2, (first[1] + second[1]) / 2
        self.adjusted.add(*self.last)
        self.pairs[sum(halves)] += 1
        self.wins += halves.count(2)
        self.draws += halves.count(1)
        self.losses += halves.count(0)


class Tournament(Experiment):
    """A round robin. Pairings take turns, and so do setups, so that a run cut short is still a fair sample."""

    def __init__(
        self,
        ais: Sequence[str],
        match_setups: Sequence[MatchSetup],
        fights: int | None,
        seed: int,
        sprt: Sprt | None = None,
        *,
        luck: bool = False,
        losses_kept: int = 0,
        against_last: bool = False,
    ) -> None:
        """`fights` is for each two AIs, rounded up to whole pairs. With `against_last`, all play only the last."""
        if fights is None:
            fights = _FIGHTS if sprt is None else _MOST_SPRT_FIGHTS
        if len(ais) < 2:
            raise ArenaError("a tournament needs at least two AIs")
        if sprt is not None and len(ais) != 2:
            raise ArenaError("--sprt takes two AIs: the new one, then the one to beat")
        for setup in match_setups:
            if (sides := max(setup.sides) + 1) != 2:
                raise ArenaError(f"a tournament needs two teams or alliances, and {setup.scenario.name} has {sides}")
        self.ais, self.match_setups, self.seed, self.sprt = tuple(ais), tuple(match_setups), seed, sprt
        self.names = [f"{ai} #{ais[: k + 1].count(ai)}" if ais.count(ai) > 1 else ai for k, ai in enumerate(ais)]
        self.pairings = [(a, b) for a, b in combinations(range(len(ais)), 2) if not against_last or b == len(ais) - 1]
        self.total = (check_count(fights) + 1) // 2 * 2 * len(self.pairings)
        self.results = {pairing: PairResults() for pairing in self.pairings}
        self.by_setup = {(pairing, setup): PairResults() for pairing in self.pairings for setup in match_setups}
        self.lost: list[list[int]] = [[] for _ in ais]
        self.stronger: bool | None = None
        """The sequential test's verdict on the first AI."""
        self.luck, self.losses_kept, self._first_half = luck, losses_kept, (0.0, 0.0)
        self._worst: list[tuple[float, MatchRecord]] = []

    def first_score(self) -> float:
        """The first AI's plain score against all the others."""
        own = [results.pairs for pairing, results in self.results.items() if 0 in pairing]
        return score([sum(counts) for counts in zip(*own, strict=True)]).value

    def ratings(self) -> list[Estimate]:
        return ratings(len(self.ais), {pairing: results.pairs for pairing, results in self.results.items()})

    def lineups(self) -> Iterable[tuple[str, ...]]:
        seatings = (seating for pairing in self.pairings for seating in (pairing, pairing[::-1]))
        return dict.fromkeys(self._lineup(setup, seating) for seating in seatings for setup in self.match_setups)

    def seating(self, number: int) -> tuple[int, int]:
        """Which AIs play the setup's first and second sides."""
        a, b = self.pairings[(number - 1) // 2 % len(self.pairings)]
        return (a, b) if number % 2 else (b, a)

    def teams_of(self, player: int, number: int) -> list[str]:
        """Those that an AI plays in a fight."""
        setup, seating = self.match(number).match_setup, self.seating(number)
        return [team for team, side in zip(setup.teams, setup.sides, strict=True) if seating[side] == player]

    def match(self, number: int) -> Match:
        lap = (number - 1) // 2 // len(self.pairings)
        setup, seating = self.match_setups[lap % len(self.match_setups)], self.seating(number)
        scripted = self.losses_kept > 0 and 0 in seating
        return Match(number, setup, fight_seed(self.seed, lap + 1), self._lineup(setup, seating), scripted, self.luck)

    def add(self, record: MatchRecord) -> None:
        setup, seating = self.match(record.number).match_setup, self.seating(record.number)
        teams = {player: setup.teams[setup.sides.index(side)] for side, player in enumerate(seating)}
        for player, team in teams.items():
            if not record.score(team):
                self.lost[player].append(record.number)
        if 0 in teams and not record.score(teams[0]):
            self._keep_loss(record, teams[0])
        pairing = min(seating), max(seating)
        half = record.score_and_luck(teams[pairing[0]])
        if record.number % 2:
            self._first_half = half
            return
        self.results[pairing].add(self._first_half, half)
        self.by_setup[pairing, setup].add(self._first_half, half)
        if self.sprt is not None:
            self.stronger = self.sprt.stronger(self.results[pairing].adjusted.counts)
            self.settled = self.stronger is not None

    def _lineup(self, setup: MatchSetup, seating: tuple[int, ...]) -> tuple[str, ...]:
        return tuple(self.ais[seating[side]] for side in setup.sides)

    def _keep_loss(self, record: MatchRecord, team: str) -> None:
        """A loss is the worse, the better the loser's luck was and the more health the winner had left."""
        assert record.winner is not None
        badness = record.luck.get(team, 0.0) + health_left(record.members(record.winner))
        self._worst = sorted([*self._worst, (badness, record)], key=lambda loss: -loss[0])[: self.losses_kept]

    @property
    def worst_losses(self) -> list[MatchRecord]:
        """The first AI's, worst first."""
        return [record for _, record in self._worst]
