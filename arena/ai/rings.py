"""A distance field that is worked out only as far as it is asked about."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from arena.engine.map.distances import FAR
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square
from arena.engine.map.step_costs import StepCosts

Tolls = tuple[tuple[Mask, int], ...]
"""Squares, and what stepping into one is taken to cost besides."""


class Rings(dict[int, int]):
    """The cost of walking to the nearest goal, by a square's index. It spreads from the goals a ring at a time.

    A route is asked about a few squares near its goal, so this is far quicker than a search of the whole map.
    """

    def __init__(self, ground: StepCosts, goals: Mask, tolls: Tolls = ()) -> None:
        self._ground = ground
        by_cost = {1: ground.open & ~ground.slow, 2: ground.slow}
        for squares, toll in tolls:
            charged, parted = ground.covering(squares), defaultdict[int, Mask](int)
            for cost, those in by_cost.items():
                parted[cost] |= those & ~charged
                parted[cost + toll] |= those & charged
            by_cost = parted
        self._by_cost = [(cost, squares) for cost, squares in by_cost.items() if squares]
        self._longest_step = max([cost for cost, _ in self._by_cost], default=1)
        self._within = [goals]
        """For each cost, the squares that have it or less."""

    def __bool__(self) -> bool:
        """A field is there though nothing has been asked of it yet."""
        return True

    def __missing__(self, index: int) -> int:
        cost = self[index] = self.nearest(1 << index)[0]
        return cost

    def nearest(self, squares: Mask) -> tuple[int, Mask]:
        """The least cost of any of these squares, and those that have it."""
        within, ground = self._within, self._ground
        while not within[-1] & squares:
            reached, cost = within[-1], len(within)
            if cost > self._longest_step and reached == within[cost - 1 - self._longest_step]:
                return FAR, 0
            entered = 0
            for step, those in self._by_cost:
                if step <= cost:
                    entered |= within[cost - step] & those
            within.append(reached | ground.spread(entered) & ground.open)
        cost = bisect_left(within, True, key=lambda reached: reached & squares != 0)
        return cost, within[cost] & squares

    def path_from(self, square: Square) -> Iterator[Square]:
        """The steps of a cheapest way to a goal."""
        width = self._ground.width
        index = square[1] * width + square[0]
        while 0 < (left := self[index]) < FAR:
            beside = self._ground.spread(1 << index)
            steps = (beside & those & self._within[left - cost] for cost, those in self._by_cost if cost <= left)
            index = next(filter(None, steps)).bit_length() - 1
            yield index % width, index // width
