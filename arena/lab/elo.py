"""Ratings and the sequential test, both from pairs of fights on one seed with sides swapped.

The two fights of a pair are not independent, so the pair is the sample. It scores 0, 1/4, 1/2, 3/4 or 1.
"""

from collections.abc import Mapping, Sequence
from math import fsum, log

import attrs
import numpy as np

from arena.engine.errors import ArenaError
from arena.lab.intervals import Estimate, Z, share

Pairs = Sequence[int]
"""How many pairs had each of the five scores."""
Counts = Mapping[float, int]
"""How many pairs had each score, which may be any number once their luck is taken out."""

SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
ERROR_RATE = 0.05
_ELO = 400 / log(10)
_PRIOR = (0.5, 0.0, 0.0, 0.0, 0.5)
"""Half a pair lost and half a pair won, so that a clean sweep has a finite rating and no record has zero spread."""


def expected_score(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def _mean(pairs: Sequence[float]) -> float:
    return fsum(count * score for count, score in zip(pairs, SCORES, strict=True)) / fsum(pairs)


def _spread(pairs: Sequence[float], mean: float) -> float:
    return fsum(count * (score - mean) ** 2 for count, score in zip(pairs, SCORES, strict=True))


def _padded(pairs: Pairs) -> list[float]:
    return [count + extra for count, extra in zip(pairs, _PRIOR, strict=True)]


def score(pairs: Pairs) -> Estimate:
    """Wilson's interval, for the number of single games that would give the spread seen."""
    if not sum(pairs):
        return Estimate(0.5, 0.0, 1.0)
    padded = _padded(pairs)
    centre = _mean(padded)
    games = fsum(pairs) * centre * (1 - centre) / (_spread(padded, centre) / fsum(padded))
    return share(_mean(pairs) * games, games)


def ratings(players: int, results: Mapping[tuple[int, int], Pairs]) -> list[Estimate]:
    """Bradley-Terry by Newton's method, with the last player at 0. The errors are from the pairs' own spread."""
    padded = [_padded(pairs) for pairs in results.values()]
    weights, means = np.array([fsum(pairs) for pairs in padded]), np.array([_mean(pairs) for pairs in padded])
    design = np.array([[(k == a) - (k == b) for k in range(players - 1)] for a, b in results], dtype=float)
    strength = np.zeros(players - 1)
    for _ in range(100):
        expected = 1 / (1 + np.exp(-design @ strength))
        inverse = np.linalg.inv(design.T * (weights * expected * (1 - expected)) @ design)
        step = inverse @ design.T @ (weights * (means - expected))
        if np.abs(step).max() < 1e-9:
            break
        strength += np.clip(step, -1, 1)
    spread = np.array([_spread(pairs, mean) for pairs, mean in zip(padded, expected, strict=True)])
    margins = Z * _ELO * np.sqrt(np.diag(inverse @ (design.T * spread @ design) @ inverse))
    found = zip((_ELO * strength).tolist(), margins.tolist(), strict=True)
    return [*(Estimate(elo, elo - margin, elo + margin) for elo, margin in found), Estimate(0.0, 0.0, 0.0)]


@attrs.frozen
class Sprt:
    """Wald's sequential test of no gain against a gain of `elo`, generalised to scores of unknown shares."""

    elo: float = 20.0
    bound: float = attrs.field(default=log((1 - ERROR_RATE) / ERROR_RATE), init=False)

    def __attrs_post_init__(self) -> None:
        if not 0 < self.elo <= 400:
            raise ArenaError(f"--elo must be over 0 and at most 400, not {self.elo:g}")

    def ratio(self, counts: Counts) -> float:
        """The log of how much likelier the results are with the gain than without."""
        return _likelihood(counts, expected_score(self.elo)) - _likelihood(counts, 0.5)

    def stronger(self, counts: Counts) -> bool | None:
        """None until it can say."""
        ratio = self.ratio(counts)
        return None if abs(ratio) < self.bound else ratio > 0


def _likelihood(counts: Counts, mean: float) -> float:
    """The log likelihood, but for a constant, of the likeliest shares of the scores that have this mean.

    They are the shares seen, each divided by 1 + tilt * (score - mean), for the tilt at which the slope is zero.
    """
    shares = {**counts, **{score: counts.get(score, 0) + 1e-3 for score in SCORES}}
    terms = [(count, score - mean) for score, count in shares.items()]
    low, high, tilt = -1 / (max(shares) - mean), 1 / (mean - min(shares)), 0.0
    for _ in range(60):
        slope = fsum([count * gap / (1 + tilt * gap) for count, gap in terms])
        step = slope / fsum([count * (gap / (1 + tilt * gap)) ** 2 for count, gap in terms])
        if abs(step * slope) < 1e-10:
            break
        low, high = (tilt, high) if slope > 0 else (low, tilt)
        tilt = tilt + step if low < tilt + step < high else (low + high) / 2
    return -fsum([count * log(1 + tilt * gap) for count, gap in terms])
