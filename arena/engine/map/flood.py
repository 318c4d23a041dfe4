"""Where a body can get to from one square, kept as a mask for each cost."""

from arena.engine.map.masks import Mask, indices
from arena.engine.map.squares import Square
from arena.engine.map.step_costs import StepCosts

Path = tuple[Square, ...]
"""The squares stepped into, without the one started from."""


class Flood:
    """Shared by every battle on its ground, and never changed."""

    __slots__ = ("_costs", "_ground", "_long", "_paths", "_short", "_slow", "origin", "reached", "rings")

    def __init__(
        self, ground: StepCosts, origin: Square, points: int, barred: Mask, rough: Mask, toll: int, factor: int
    ) -> None:
        self.origin, self._ground, self._slow = origin, ground, ground.slow | rough
        self._short, self._long = (1 + toll) * factor, (2 + toll) * factor
        self.rings = self._rings(points, ground.open & ~barred)
        """The squares of each cost."""
        self.reached = sum(self.rings)
        self._costs: dict[Square, int] = {}
        self._paths: dict[Square, Path] = {}

    def _rings(self, points: int, free: Mask) -> list[Mask]:
        """Each ring is what lies beside the ring one step's cost before it. For one move, this beats tcod's search."""
        ground, slow = self._ground, self._slow
        rings = [1 << (self.origin[1] * ground.width + self.origin[0])]
        beside = [*(0 for _ in range(self._long)), ground.spread(rings[0])]
        free &= ~rings[0]
        while len(rings) <= points and any(beside[-self._long :]):
            ring = (beside[-self._short] & ~slow | beside[-self._long] & slow) & free
            free ^= ring
            rings.append(ring)
            beside.append(ring and ground.spread(ring))
        return rings

    @property
    def costs(self) -> dict[Square, int]:
        """Row by row."""
        if not self._costs:
            width = self._ground.width
            found = sorted([(index, cost) for cost, ring in enumerate(self.rings) for index in indices(ring)])
            self._costs = {(index % width, index // width): cost for index, cost in found}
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
