"""What a roll can give, and how likely each result is."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import comb, fsum
from typing import Self

import attrs

MOST_DICE, MOST_SIDES = 100, 1000


class Distribution:
    """What one roll can give. `faces` and `read` say how scripted dice spell it out, die by die."""

    __slots__ = ("chances", "cumulative", "faces", "mean", "name", "read", "values")

    def __init__(
        self,
        name: str,
        weights: Iterable[tuple[int, float]],
        faces: int = 1,
        read: Callable[[Sequence[int]], int] = sum,
    ) -> None:
        possible = [(value, weight) for value, weight in weights if weight > 0]
        total = list(accumulate(weight for _, weight in possible))[-1]
        self.name, self.faces, self.read = name, faces, read
        self.values = tuple(value for value, _ in possible)
        self.chances = tuple(weight / total for _, weight in possible)
        self.cumulative = (*accumulate(self.chances[:-1]), 2.0)
        self.mean = fsum(value * chance for value, chance in zip(self.values, self.chances, strict=True))

    def __repr__(self) -> str:
        return self.name


@lru_cache(maxsize=512)
def _sum_of(terms: tuple[tuple[int, int], ...], bonus: int, name: str) -> Distribution:
    import numpy as np  # Here, since the title screen needs seeds and no odds.

    ways = np.ones(1)
    for count, sides in terms:
        for _ in range(count):
            running = np.cumsum(np.pad(ways, (sides, sides - 1)))
            ways = np.maximum(running[sides:] - running[:-sides], 0)
            if running[-1] > 1e200:  # Hundreds of dice can fall in more ways than a float can count.
                ways = np.ldexp(ways, -600)
    faces = sum(count for count, _ in terms)
    return Distribution(name, enumerate(ways.tolist(), faces + bonus), faces, lambda rolled: sum(rolled) + bonus)


def d(count: int, sides: int) -> Distribution:
    """The sum of some dice."""
    return _sum_of(((count, sides),), 0, f"{count if count != 1 else ''}d{sides}")


@lru_cache(maxsize=256)
def successes(pool: int) -> Distribution:
    """How many of a pool succeed, at even odds each. Scripted as one number: the count."""
    pool = max(0, pool)
    return Distribution(f"{pool} dice", ((n, comb(pool, n) / 2**pool) for n in range(pool + 1)), min(pool, 1))


@lru_cache(maxsize=16)
def best_of_two(sides: int) -> Distribution:
    return Distribution(f"best of 2d{sides}", ((n, 2 * n - 1) for n in range(1, sides + 1)), 2, max)


@lru_cache(maxsize=16)
def worst_of_two(sides: int) -> Distribution:
    return Distribution(f"worst of 2d{sides}", ((n, 2 * (sides - n) + 1) for n in range(1, sides + 1)), 2, min)


@attrs.frozen(cache_hash=True)
class Formula:
    """Dice as a sheet writes them: `2d6+3`, `d8`, `1d8+2d6`, `4`."""

    terms: tuple[tuple[int, int], ...] = ()
    bonus: int = 0

    @classmethod
    def from_data(cls, data: object) -> Self:
        if isinstance(data, bool) or not isinstance(data, str | int):
            raise ValueError(f"expected dice such as 2d6+3, not {data!r:.40}")
        text = re.sub(r"\s*([-+d])\s*", r"\1", str(data).strip().lower().replace("\u2212", "-").replace("\u2013", "-"))
        if not re.fullmatch(r"[-+]?(\d{0,9}d)?\d{1,9}([-+](\d{0,9}d)?\d{1,9}){0,20}", text, re.ASCII):
            raise ValueError(f"{data!r:.40} is not dice such as 2d6+3")
        terms, bonus = [], 0
        for sign, count, is_dice, number in re.findall(r"([-+]?)(?:(\d*)(d))?(\d+)", text):
            if not is_dice:
                bonus += int(sign + number)
            elif sign == "-":
                raise ValueError(f"{data!r:.40} takes dice away; only a number can be subtracted")
            elif not 1 <= int(number) <= MOST_SIDES:
                raise ValueError(f"{data!r:.40}: a die has from 1 to {MOST_SIDES:,} sides")
            elif int(count or 1):
                terms.append((int(count or 1), int(number)))
        if sum(count for count, _ in terms) > MOST_DICE:
            raise ValueError(f"{data!r:.40} is more than {MOST_DICE} dice")
        return cls(tuple(terms), bonus)

    def to_data(self) -> str:
        return str(self)

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for count, sides in self.terms)
        return f"{dice}{self.bonus:+d}" if dice and self.bonus else dice or str(self.bonus)

    def __add__(self, other: Formula | int) -> Formula:
        if isinstance(other, int):
            return Formula(self.terms, self.bonus + other)
        return Formula(self.terms + other.terms, self.bonus + other.bonus)

    def times(self, factor: int) -> Formula:
        """More of each die, and the same bonus."""
        return Formula(tuple((count * factor, sides) for count, sides in self.terms), self.bonus)

    @property
    def distribution(self) -> Distribution:
        return _distribution_of(self)

    @property
    def mean(self) -> float:
        return self.bonus + sum(count * (sides + 1) for count, sides in self.terms) / 2

    @property
    def most(self) -> int:
        return self.bonus + sum(count * sides for count, sides in self.terms)


@lru_cache(maxsize=512)
def _distribution_of(formula: Formula) -> Distribution:
    return _sum_of(formula.terms, formula.bonus, str(formula))
