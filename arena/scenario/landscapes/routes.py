"""Makes any drawing fit to fight on: two ways between the camps, nowhere cut off, and some cover."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from arena.engine.map.distances import FAR, from_goals
from arena.engine.map.terrain import FLOOR, LOW_WALL, TERRAINS, UNDERGROWTH, WALL
from arena.scenario.landscapes.canvas import Box, Canvas

_WALKABLE = [terrain for terrain in TERRAINS if terrain.cost]
_DIGGING = 15
"""How many steps of a detour are better than breaking through one square."""
_LEAST_COVER = 6


def make_playable(canvas: Canvas) -> None:
    canvas.paint(canvas.camp, FLOOR)
    canvas.mirror()
    canvas.fence()
    _dig_routes(canvas)
    walkable, camp = canvas.having(*_WALKABLE), canvas.camp
    reached = _distances(walkable.astype(np.int32), camp.left, camp.top, diagonals=True) < FAR
    canvas.paint(walkable & ~reached, WALL)
    if canvas.having(LOW_WALL, UNDERGROWTH).sum() < _LEAST_COVER:
        ys, xs = np.nonzero(canvas.having(FLOOR)[:, : canvas.width // 2])
        for index in canvas.random.sample(range(len(xs)), _LEAST_COVER // 2):
            canvas.paint(Box(int(xs[index]), int(ys[index]), 1, 1), UNDERGROWTH)
        canvas.mirror()


def _dig_routes(canvas: Canvas) -> None:
    """One wide enough for everyone through the top half of the map. Turned round, it is another through the bottom."""
    girth, camp = canvas.girth, canvas.camp
    blocked = ~canvas.having(*_WALKABLE)
    inside = blocked[1 : canvas.height // 2, 1:-1].astype(np.int32)
    costs = 1 + _DIGGING * sliding_window_view(inside, (girth, girth)).sum(axis=(2, 3), dtype=np.int32)
    # From here on, squares are counted from inside the fence.
    x, y = camp.right - girth, camp.top - 1
    distances = _distances(costs, canvas.width - 2 - camp.right, y, diagonals=False)
    route = np.zeros_like(blocked)
    while distances[y, x]:
        route[Box(x + 1, y + 1, girth, girth).window] = True
        beside = ((x + 1, y), (x, y - 1), (x, y + 1), (x - 1, y))
        steps = [(i, j) for i, j in beside if 0 <= j < costs.shape[0] and 0 <= i < costs.shape[1]]
        x, y = min(steps, key=lambda step: distances[step[1], step[0]])
    canvas.paint(blocked & (route | route[::-1, ::-1]), FLOOR)


def _distances(costs: NDArray[np.int32], x: int, y: int, diagonals: bool) -> NDArray[np.int32]:
    start = np.zeros(costs.shape, np.bool_)
    start[y, x] = True
    return from_goals(costs, start, diagonals)
