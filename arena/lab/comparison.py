"""Variants of a fight on the same seeds, each measured against the first."""

from collections import Counter
from collections.abc import Iterable, Mapping

import attrs

from arena.lab.adjusted_score import AdjustedChange
from arena.lab.experiment import Experiment
from arena.lab.intervals import Mean
from arena.lab.match import Match
from arena.lab.record import MatchRecord
from arena.lab.simulation import Simulation, health_left


@attrs.define
class Difference:
    """From the first variant, seed by seed. Wins and health are those of each variant's first team."""

    wins: Counter[int] = attrs.field(factory=Counter)
    rounds: Mean = attrs.field(factory=Mean)
    health: Mean = attrs.field(factory=Mean)
    score: AdjustedChange = attrs.field(factory=AdjustedChange)


class Comparison(Experiment):
    """Simulations that take turns, so that a run cut short has tried each on the same seeds."""

    def __init__(self, variants: Mapping[str, Simulation]) -> None:
        self.labels, self.variants = list(variants), list(variants.values())
        self.total = sum(variant.total for variant in self.variants)
        self.differences = [Difference() for _ in self.variants[1:]]
        self._lap: list[MatchRecord] = []

    def lineups(self) -> Iterable[tuple[str, ...]]:
        return [variant.ais for variant in self.variants]

    def match(self, number: int) -> Match:
        lap, index = divmod(number - 1, len(self.variants))
        return attrs.evolve(self.variants[index].match(lap + 1), number=number)

    def add(self, record: MatchRecord) -> None:
        self._lap.append(record)
        if len(self._lap) < len(self.variants):
            return
        measures = []
        for variant, one in zip(self.variants, self._lap, strict=True):
            variant.add(one)
            team = variant.match_setup.teams[0]
            left = health_left(one.members(team))
            measures.append((one.won(team), one.rounds, left, one.score_and_luck(team)))
        self._lap.clear()
        (won, rounds, health, score), *others = measures
        for difference, other in zip(self.differences, others, strict=True):
            difference.wins[other[0] - won] += 1
            difference.rounds.add(other[1] - rounds)
            difference.health.add(other[2] - health)
            difference.score.add(score, other[3])
