"""Estimates with 95% confidence intervals."""

from collections import Counter
from math import sqrt

import attrs

Z = 1.959964


@attrs.frozen
class Estimate:
    """A value and the ends of its interval."""

    value: float
    low: float
    high: float

    @property
    def clear(self) -> bool:
        """For a difference: whether the interval leaves out zero."""
        return self.low > 0 or self.high < 0


def share(count: float, total: float) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1 and for few fights."""
    if not total:
        return Estimate(0.0, 0.0, 1.0)
    rate, pull = count / total, Z * Z / total
    centre = (rate + pull / 2) / (1 + pull)
    margin = Z * sqrt(rate * (1 - rate) / total + pull / (4 * total)) / (1 + pull)
    return Estimate(rate, min(rate, max(0.0, centre - margin)), max(rate, min(1.0, centre + margin)))


def share_difference(changes: Counter[int]) -> Estimate:
    """From counts of paired changes of -1, 0 and 1. Agresti and Min's interval: half a pair is added to each cell."""
    pairs = changes.total()
    up, down, total = changes[1] + 0.5, changes[-1] + 0.5, pairs + 2
    centre, margin = (up - down) / total, Z * sqrt(up + down - (up - down) ** 2 / total) / total
    value = (changes[1] - changes[-1]) / max(1, pairs)
    return Estimate(value, min(value, max(-1.0, centre - margin)), max(value, min(1.0, centre + margin)))


@attrs.define
class Mean:
    """A running mean, by Welford's method."""

    count: int = 0
    value: float = 0.0
    squares: float = 0.0
    """The sum of the squared gaps from the mean."""

    def add(self, sample: float) -> None:
        self.count += 1
        change = sample - self.value
        self.value += change / self.count
        self.squares += change * (sample - self.value)

    def estimate(self) -> Estimate | None:
        """Student's interval; there is none for fewer than two samples."""
        if self.count < 2:
            return None
        margin = _student(self.count - 1) * sqrt(self.squares / (self.count - 1) / self.count)
        return Estimate(self.value, self.value - margin, self.value + margin)


def score_of(results: Mean) -> Estimate:
    """For results from about 0 to 1: Wilson's interval, for the number of wins and losses that would spread as much.

    Half a win and half a loss are added to the spread, so that a few results that happen to agree claim no certainty.
    """
    if not results.count:
        return Estimate(0.5, 0.0, 1.0)
    count, mean = results.count, max(0.0, min(results.value, 1.0))
    centre = (count * mean + 0.5) / (count + 1)
    spread = results.squares + count * (mean - centre) ** 2 + (centre**2 + (1 - centre) ** 2) / 2
    games = count * centre * (1 - centre) * (count + 1) / spread
    return share(mean * games, games)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by its Cornish-Fisher series where that is good to 1%."""
    if freedom <= 3:
        return (12.706, 4.303, 3.182)[freedom - 1]
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
