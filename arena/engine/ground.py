"""Walking distances over one map for one build of body, from tcod."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import tcod.path
from numpy.typing import NDArray

from arena.engine.masks import Mask, Memo, pack, unpack
from arena.engine.squares import Square

FAR = 1_000_000
"""The distance to a square that cannot be reached."""

Body = tuple[Square, int]
"""A top left square and a size."""

Flood = tuple[Square, int, tuple[Body, ...], int, Mask, Mask]
"""An origin, movement points, the bodies in the way, a toll on each step, and the rough and the barred squares."""

_CELLS_KEPT = 1_500_000


class Ground:
    """Squares here are a body's top left, and a step costs what its worst square does."""

    def __init__(self, costs: NDArray[np.int8], size: int) -> None:
        self.costs, self.size = costs, size
        self.height, self.width = costs.shape
        self.cost_at: Sequence[int] = costs.ravel().tolist()
        self.open: Mask = pack(costs > 0)
        kept = max(16, _CELLS_KEPT // costs.size)
        self.towards: Memo[Mask, Sequence[int]] = Memo(self._towards, kept)
        """The cost from every square, by its index, to the nearest of the goals."""
        self.regions: Memo[Square, Mask] = Memo(self._region, kept)
        self.floods: Memo[Flood, dict[Square, int]] = Memo(self._flood, 2000)

    def cost(self, square: Square) -> int:
        x, y = square
        return self.cost_at[y * self.width + x] if 0 <= x < self.width and 0 <= y < self.height else 0

    def _spread(self, goals: Mask) -> NDArray[np.int32]:
        field = np.full(self.costs.shape, FAR, dtype=np.int32)
        field[unpack(goals, self.width, self.height)] = 0
        tcod.path.dijkstra2d(field, self.costs, 1, 1, out=field)
        return field

    def _towards(self, goals: Mask) -> Sequence[int]:
        return self._spread(goals).ravel().data

    def _region(self, square: Square) -> Mask:
        return pack(self._spread(1 << (square[1] * self.width + square[0])) < FAR)

    def _flood(self, key: Flood) -> dict[Square, int]:
        """The cost of each square within some points of an origin, going round the bodies in the way."""
        (x, y), points, bodies, toll, rough, barred = key
        left, top = max(0, x - points), max(0, y - points)
        window = slice(top, y + points + 1), slice(left, x + points + 1)
        costs = self.costs[window].copy()
        if rough:
            costs[unpack(rough, self.width, self.height)[window] & (costs == 1)] = 2
        if barred:
            costs[unpack(barred, self.width, self.height)[window]] = 0
        if toll:
            costs[costs > 0] += toll
        for (bx, by), size in bodies:
            bx, by = bx - left, by - top
            costs[max(0, by - self.size + 1) : max(0, by + size), max(0, bx - self.size + 1) : max(0, bx + size)] = 0
        field = np.full(costs.shape, points + 1, dtype=np.int32)
        field[y - top, x - left] = 0
        tcod.path.dijkstra2d(field, costs, 1, 1, out=field)
        rows: Any = field.tolist()
        return {(i, j): cost for j, row in enumerate(rows, top) for i, cost in enumerate(row, left) if cost <= points}


@lru_cache(maxsize=12)
def ground_of(costs: bytes, width: int, size: int) -> Ground:
    """Keyed by the costs alone, so that opening a door keeps every distance."""
    single = np.frombuffer(costs, dtype=np.int8).reshape(-1, width)
    padded = np.pad(single, (0, size - 1))
    windows = np.lib.stride_tricks.sliding_window_view(padded, (size, size))
    return Ground(np.where(windows.min(axis=(2, 3)) > 0, windows.max(axis=(2, 3)), 0).astype(np.int8), size)
