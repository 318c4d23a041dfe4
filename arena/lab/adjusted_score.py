"""A score with the luck of the dice taken out, which needs fewer fights for the same interval."""

from collections import Counter

import attrs

from arena.lab.intervals import Estimate, Mean, score_of

_PRIOR = 0.5
"""The squared luck of some five fights, at which the weight is halfway from 1 to what the fights say."""
_MOST_WEIGHT = 2.0
_STEPS = 40


@attrs.define
class AdjustedScore:
    """The mean of results from 0 to 1, each less its luck. That luck is zero on average, so the mean is unbiased.

    Luck is weighed by how well it has foretold results: not at all for a bot that loses whatever it rolls. The weight
    comes from earlier fights alone, so it adds no bias.
    """

    plain: Mean = attrs.field(factory=Mean)
    adjusted: Mean = attrs.field(factory=Mean)
    counts: Counter[float] = attrs.field(factory=Counter)
    """Of the adjusted results, rounded, for the sequential test."""
    _luck: float = 0.0
    _squares: float = 0.0
    _products: float = 0.0

    @property
    def weight(self) -> float:
        slope = (_PRIOR + self._products - self.plain.value * self._luck) / (_PRIOR + self._squares)
        return max(0.0, min(slope, _MOST_WEIGHT))

    def add(self, result: float, luck: float) -> None:
        adjusted = result - self.weight * luck
        self.plain.add(result)
        self.adjusted.add(adjusted)
        self.counts[round(adjusted * _STEPS) / _STEPS] += 1
        self._luck += luck
        self._squares += luck * luck
        self._products += luck * result

    def estimate(self) -> Estimate:
        """Wilson's interval takes a mean above 0 for a win, which luck can fake. So it is joined with Student's."""
        wilson, student = score_of(self.adjusted), self.adjusted.estimate() or Estimate(0.5, 0.0, 1.0)
        return Estimate(wilson.value, max(0.0, min(wilson.low, student.low)), min(1.0, max(wilson.high, student.high)))


@attrs.define
class AdjustedChange:
    """The same for the change from one result to another on the same seed."""

    _halved: AdjustedScore = attrs.field(factory=AdjustedScore)

    def add(self, before: tuple[float, float], after: tuple[float, float]) -> None:
        """Each is a result and its luck."""
        self._halved.add((after[0] - before[0] + 1) / 2, (after[1] - before[1]) / 2)

    def estimate(self) -> Estimate:
        return Estimate(*(2 * figure - 1 for figure in attrs.astuple(self._halved.estimate())))
