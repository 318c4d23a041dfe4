"""Where a body can get to from one square: tcod's costs, kept as a mask for each cost."""

import numpy as np
from numpy.typing import NDArray

from arena.engine.map.distances import FAR, from_square
from arena.engine.map.masks import Mask, unpack
from arena.engine.map.squares import Square
from arena.engine.map.step_costs import StepCosts

Path = tuple[Square, ...]
"""The squares stepped into, without the one started from."""

_LONG_MOVE = 40


class Flood:
    """Shared by every battle on its ground, and never changed."""

    __slots__ = (
        *("origin", "reached", "rings"),
        *("_costs", "_field", "_ground", "_long", "_paths", "_short", "_slow", "_top"),
    )

    def __init__(
        self, ground: StepCosts, origin: Square, points: int, barred: Mask, rough: Mask, toll: int, factor: int
    ) -> None:
        self.origin, self._ground, self._slow = origin, ground, ground.slow | rough
        self._short, self._long = (1 + toll) * factor, (2 + toll) * factor
        (x, y), steps = origin, points // self._short
        left, top = max(0, x - steps), max(0, y - steps)
        rows, columns = slice(top, y + steps + 1), slice(left, x + steps + 1)
        costs = self._step_costs(rows, columns, barred, rough)
        # As wide as the map, so that it packs into masks as it is; only the columns in range are searched.
        self._field: NDArray[np.uint32] = np.full((len(costs), ground.width), FAR, dtype=np.uint32)
        self._field[:, columns], self._top = from_square(costs, x - left, y - top), top
        self.rings = self._rings(points)
        """The squares of each cost."""
        self.reached = sum(self.rings)
        self._costs: dict[Square, int] = {}
        self._paths: dict[Square, Path] = {}

    def _step_costs(self, rows: slice, columns: slice, barred: Mask, rough: Mask) -> NDArray[np.int8]:
        ground = self._ground
        costs = ground.costs[rows, columns]
        if rough or self._short > 1:
            slow = unpack(self._slow, ground.width, ground.height)[rows, columns]
            costs = np.where(costs > 0, np.where(slow, self._long, self._short), 0).astype(np.int8)
        return costs * unpack(ground.open & ~barred, ground.width, ground.height)[rows, columns] if barred else costs

    def _rings(self, points: int) -> list[Mask]:
        if points > _LONG_MOVE:  # The map may end long before the points do.
            points = int(self._field.max(initial=0, where=self._field <= points))
        levels = np.arange(points + 1, dtype=np.uint32).reshape(-1, 1)
        rings = np.packbits(self._field.ravel() == levels, axis=1, bitorder="little")
        packed, size, shift = rings.tobytes(), rings.shape[1], self._top * self._ground.width
        return [int.from_bytes(packed[at : at + size], "little") << shift for at in range(0, len(packed), size)]

    @property
    def costs(self) -> dict[Square, int]:
        """Row by row."""
        if not self._costs:
            ys, xs = np.nonzero(self._field < len(self.rings))
            squares = zip(xs.tolist(), (ys + self._top).tolist(), strict=True)
            self._costs = dict(zip(squares, self._field[ys, xs].tolist(), strict=True))
        return self._costs

    def nearest(self, squares: Mask) -> tuple[int, Mask]:
        """The least cost of any of these squares, and those that have it: none, if none is reached."""
        if squares & self.reached:
            for cost, ring in enumerate(self.rings):
                if found := ring & squares:
                    return cost, found
        return 0, 0

    def step_cost(self, to: Square) -> int:
        """Of a step into one of its squares."""
        return self._long if self._slow >> (to[1] * self._ground.width + to[0]) & 1 else self._short

    def path(self, to: Square) -> Path:
        """Of the cheapest paths, the straightest."""
        path = self._paths.get(to)
        if path is None:
            path = self._paths[to] = self._trace_back(to)
        return path

    def _trace_back(self, to: Square) -> Path:
        width, (ox, oy), (x, y) = self._ground.width, self.origin, to
        dx, dy, path = x - ox, y - oy, []
        cost = self.nearest(1 << (y * width + x))[0]
        while cost:
            path.append((x, y))
            if -1 <= x - ox <= 1 and -1 <= y - oy <= 1:
                break
            cost -= self.step_cost((x, y))
            around = self.rings[cost] << (width + 1) >> (y * width + x)
            drift, least, step = (x - ox) * dy - (y - oy) * dx, None, (0, 0)
            for i, j, bit in self._ground.compass:
                if around & bit and 0 <= x + i < width:
                    stray = abs(drift + i * dy - j * dx)
                    if least is None or stray < least:
                        least, step = stray, (i, j)
            x, y = x + step[0], y + step[1]
        return tuple(reversed(path))
