"""Walking distances over one map for one build of body, from tcod."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from arena.engine.map.distances import FAR, from_goals
from arena.engine.map.flood import Flood
from arena.engine.map.masks import Mask, Memo, pack, unpack
from arena.engine.map.squares import Square
from arena.engine.map.step_costs import StepCosts

Body = tuple[Square, int]
"""A top left square and a size."""

_CELLS_KEPT = 1_500_000


class Ground(StepCosts):
    """Step costs, with the distances and floods that have been worked out from them."""

    def __init__(self, costs: NDArray[np.int8], size: int, tight: Mask = 0) -> None:
        super().__init__(costs, size, tight)
        kept = max(16, _CELLS_KEPT // costs.size)
        self.towards: Memo[Mask, Sequence[int]] = Memo(self._towards, kept)
        """The cost from every square, by its index, to the nearest of the goals."""
        self.regions: Memo[Square, Mask] = Memo(self._region, kept)
        self.floods: Memo[tuple[Square, int, Mask, Mask, int, int], Flood] = Memo(
            lambda key: Flood(self, *key), min(kept, 3000)
        )
        """By all of a `Flood`'s arguments."""

    def _spread(self, goals: Mask) -> NDArray[np.int32]:
        return from_goals(self.costs, unpack(goals, self.width, self.height))

    def _towards(self, goals: Mask) -> Sequence[int]:
        return self._spread(goals).ravel().data

    def _region(self, square: Square) -> Mask:
        bit = 1 << (square[1] * self.width + square[0])
        # Every open square of a region has that same region. One that starts in a wall may join several.
        same = (found for start, found in self.regions.items() if found & bit and self.cost(start))
        return next(same, 0) or pack(self._spread(bit) < FAR)


@lru_cache(maxsize=12)
def ground_of(costs: bytes, width: int, size: int, squeezes: bool = False) -> Ground:
    """Keyed by the costs alone, so that opening a door keeps every distance."""
    single = np.frombuffer(costs, dtype=np.int8).reshape(-1, width)
    full = _body_costs(single, size)
    if not squeezes:
        return Ground(full, size)
    # A body one size smaller is in a narrow place if no whole body could stand round it. It squeezes there,
    # and on the squares at the place's mouth.
    small = _body_costs(single, size - 1) > 0
    narrow = small & ~sliding_window_view(np.pad(full > 0, (1, 0)), (2, 2)).any(axis=(2, 3))
    tight = small & (full == 0) & sliding_window_view(np.pad(narrow, 1), (3, 3)).any(axis=(2, 3))
    return Ground(np.where(tight, 2, full).astype(np.int8), size, pack(tight))


def _body_costs(single: NDArray[np.int8], size: int) -> NDArray[np.int8]:
    windows = sliding_window_view(np.pad(single, (0, size - 1)), (size, size))
    return np.where(windows.min(axis=(2, 3)) > 0, windows.max(axis=(2, 3)), 0).astype(np.int8)
