"""Exact odds, found by running the rules' own stages on dice that take every path."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any, Protocol, TypeVar

import numpy as np

from arena.engine.dice.distributions import Distribution
from arena.engine.dice.rolling import Dice

V = TypeVar("V", bound=Hashable)
R = TypeVar("R", bound=Hashable)
Stage = Callable[[V, Dice], V]
"""A pure function of a frozen value and dice. Keep what was rolled out of its result, so that equal outcomes merge."""
_MOST_PAIRS = 200_000


class Resolved(Hashable, Protocol):
    """An attack after its last stage."""

    @property
    def hit(self) -> bool: ...
    @property
    def damage(self) -> int: ...


class _EveryPath(Dice):
    """Follows one path of choices through a function's rolls, and notes the branches that it passes."""

    __slots__ = ("chance", "depth", "path", "waiting")

    def __init__(self) -> None:
        super().__init__()
        self.waiting: list[tuple[int, ...]] = [()]
        self.path: tuple[int, ...] = ()
        self.depth, self.chance = 0, 1.0

    def roll(self, distribution: Distribution, label: str = "", needs: int | None = None) -> int:
        if self.depth == len(self.path):
            self.waiting.extend((*self.path, other) for other in range(len(distribution.values) - 1, 0, -1))
            self.path = (*self.path, 0)
        index = self.path[self.depth]
        self.depth += 1
        self.chance *= distribution.chances[index]
        return distribution.values[index]


@lru_cache(maxsize=4096)
def outcomes(rule: Callable[[Any, Dice], R], value: Hashable) -> Mapping[R, float]:
    """Every result of one rule, with its probability. The rule must end: leave out rerolls of ties."""
    found: dict[R, float] = {}
    dice = _EveryPath()
    while dice.waiting:
        dice.path, dice.depth, dice.chance = dice.waiting.pop(), 0, 1.0
        result = rule(value, dice)
        found[result] = found.get(result, 0.0) + dice.chance
    return found


def chance(rule: Callable[[Any, Dice], bool], value: Hashable) -> float:
    """The exact chance that a rule, given that value and dice, answers True."""
    return outcomes(rule, value).get(True, 0.0)


def spread(stages: Iterable[Stage[V]], value: V) -> dict[V, float]:
    """Every value that a chain of stages can end on, with its probability."""
    values = {value: 1.0}
    for stage in stages:
        merged: dict[V, float] = {}
        for before, weight in values.items():
            for after, share in outcomes(stage, before).items():
                merged[after] = merged.get(after, 0.0) + weight * share
        values = merged
    return values


def resolve(stages: Iterable[Stage[V]], value: V, dice: Dice) -> V:
    """Run a chain of stages for real."""
    for stage in stages:
        value = stage(value, dice)
    return value


class Odds:
    """The chance that an attack lands, and the whole distribution of its damage."""

    __slots__ = ("_amounts", "_below", "_tail", "damage", "hit", "mean")

    def __init__(self, hit: float, damage: Mapping[int, float]) -> None:
        self.hit = hit
        self.damage = {amount: share for amount, share in sorted(damage.items()) if share > 0}
        self._amounts = list(self.damage)
        self._tail = [*accumulate(reversed(self.damage.values()), initial=0.0)][::-1]
        self._below = [*accumulate((amount * share for amount, share in self.damage.items()), initial=0.0)]
        self.mean = self._below[-1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Odds) and (self.hit, self.damage) == (other.hit, other.damage)

    def __hash__(self) -> int:
        return hash((self.hit, self.mean))

    def __repr__(self) -> str:
        return f"Odds(hit={self.hit:.3f}, mean={self.mean:.3f})"

    def at_least(self, amount: int) -> float:
        return self._tail[bisect_left(self._amounts, amount)]

    def mean_up_to(self, most: int) -> float:
        """The mean, not counting damage beyond what the target has left."""
        index = bisect_left(self._amounts, most)
        return self._below[index] + most * self._tail[index]

    def then(self, other: Odds) -> Odds:
        """This blow and another on the same target; `hit` is that either lands."""
        return _convolve(self, other)


@lru_cache(maxsize=2048)
def _convolve(first: Odds, second: Odds) -> Odds:
    return Odds(1 - (1 - first.hit) * (1 - second.hit), add(first.damage, second.damage))


def add(first: Mapping[int, float], second: Mapping[int, float]) -> dict[int, float]:
    """The chances of the sum of two independent amounts, each given as the chance of each value."""
    if len(first) * len(second) > _MOST_PAIRS:
        return _add_by_fft(first, second)
    total: dict[int, float] = {}
    for a, a_share in first.items():
        for b, b_share in second.items():
            total[a + b] = total.get(a + b, 0.0) + a_share * b_share
    return total


def _add_by_fft(first: Mapping[int, float], second: Mapping[int, float]) -> dict[int, float]:
    """For huge dice, to twelve places. A transform's last digits differ by machine, so it is given whole numbers."""
    least = min(first) + min(second)
    size = 1 << (max(first) + max(second) - least).bit_length()
    (a0, a1, a2), (b0, b1, b2) = _transforms(first, size), _transforms(second, size)
    products = {30: a0 * b0, 45: a0 * b1 + a1 * b0, 60: a0 * b2 + a1 * b1 + a2 * b0, 75: a1 * b2 + a2 * b1}
    chances = np.sum([np.fft.irfft(one, size).round() / 2**shift for shift, one in products.items()], 0).round(12)
    possible = np.flatnonzero(chances > 0)
    return dict(zip((possible + least).tolist(), chances[possible].tolist(), strict=True))


def _transforms(chances: Mapping[int, float], size: int) -> Iterator[Any]:
    """Of the chances' first 45 bits, 15 at a time: few enough that sums of their products round to the truth."""
    rest = np.bincount(np.array(list(chances)) - min(chances), list(chances.values()))
    for shift in (15, 30, 45):
        digits = (rest * 2**shift).round()
        rest = rest - digits / 2**shift
        yield np.fft.rfft(digits, size)


@lru_cache(maxsize=4096)
def odds_of(stages: tuple[Stage[Any], ...], attack: Resolved) -> Odds:
    """The odds of an attack whose stages set its `hit` and `damage`."""
    hit = 0.0
    damage: dict[int, float] = {}
    for end, share in spread(stages, attack).items():
        hit += share if end.hit else 0.0
        damage[end.damage] = damage.get(end.damage, 0.0) + share
    return Odds(hit, damage)
