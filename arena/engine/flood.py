"""Where a body can get to from one square, found a whole ring of squares at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from arena.engine.masks import Mask, indices
from arena.engine.squares import Square

if TYPE_CHECKING:
    from arena.engine.ground import Ground

Path = tuple[Square, ...]
"""The squares stepped into, without the one started from."""


class Flood:
    """Shared by every battle on its ground, and never changed."""

    __slots__ = ("_costs", "_ground", "_long", "_paths", "_short", "_slow", "origin", "reached", "rings")

    def __init__(
        self,
        ground: Ground,
        origin: Square,
        points: int,
        barred: Mask = 0,
        rough: Mask = 0,
        toll: int = 0,
        factor: int = 1,
    ) -> None:
        width, not_first, not_last = ground.width, ground.not_first_column, ground.not_last_column
        short, long, slow = (1 + toll) * factor, (2 + toll) * factor, ground.slow | rough
        reached = 1 << (origin[1] * width + origin[0])
        dry, rings = ground.open & ~(barred | reached), [reached] + [0] * (points + long)
        # A step costs what its new square does, so a square's first neighbour to be reached is its best.
        for cost in range(points + 1 - short):
            if ring := rings[cost]:
                ring |= (ring & not_last) << 1 | (ring & not_first) >> 1
                ring = (ring | ring << width | ring >> width) & dry
                dry ^= ring
                late = ring & slow
                rings[cost + short] |= ring ^ late
                rings[cost + long] = late
        del rings[points + 1 :]
        self.rings = rings
        """The squares of each cost."""
        self.reached = sum(rings)
        self.origin, self._ground, self._short, self._long, self._slow = origin, ground, short, long, slow
        self._costs: dict[Square, int] = {}
        self._paths: dict[Square, Path] = {}

    @property
    def costs(self) -> dict[Square, int]:
        """Row by row."""
        if not self._costs:
            width = self._ground.width
            found = {index: cost for cost, ring in enumerate(self.rings) for index in indices(ring)}
            self._costs = {(index % width, index // width): found[index] for index in sorted(found)}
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
