"""Makes any drawing fit to fight on: two ways between the start areas, nowhere cut off, and some cover."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from arena.engine.map.distances import FAR, from_goals
from arena.engine.map.terrain import BRAZIER, CRATE, FLOOR, KEG, LOW_WALL, PLANKS, UNDERGROWTH, WALL
from arena.scenario.generate.maps.canvas import Box, Canvas

_DIG_COST = 15
"""How many steps of a detour are better than breaking through one square."""
_MIN_COVER = 6


def make_playable(canvas: Canvas) -> None:
    canvas.paint(canvas.start_area, FLOOR)
    canvas.mirror()
    canvas.add_border()
    _dig_routes(canvas)
    walkable, start_area = canvas.walkable(), canvas.start_area
    reached = _distances(walkable.astype(np.int32), start_area.left, start_area.top, diagonals=True) < FAR
    canvas.paint(walkable & ~reached, WALL)
    if canvas.having(LOW_WALL, UNDERGROWTH, BRAZIER, KEG, CRATE).sum() < _MIN_COVER:
        ys, xs = np.nonzero(canvas.having(FLOOR)[:, : canvas.width // 2])
        for index in canvas.random.sample(range(len(xs)), _MIN_COVER // 2):
            canvas.paint(Box(int(xs[index]), int(ys[index]), 1, 1), UNDERGROWTH)
        canvas.mirror()


def _dig_routes(canvas: Canvas) -> None:
    """One wide enough for everyone through the top half of the map. Turned round, it is another through the bottom."""
    max_size, start_area = canvas.max_size, canvas.start_area
    blocked = ~canvas.walkable() | canvas.having(PLANKS)  # Planks can burn, and the sides must still be able to meet.
    inside = blocked[1 : canvas.height // 2, 1:-1].astype(np.int32)
    costs = 1 + _DIG_COST * sliding_window_view(inside, (max_size, max_size)).sum(axis=(2, 3), dtype=np.int32)
    # From here on, squares are counted from inside the fence.
    x, y = start_area.right - max_size, start_area.top - 1
    distances = _distances(costs, canvas.width - 2 - start_area.right, y, diagonals=False)
    route = np.zeros_like(blocked)
    while distances[y, x]:
        route[Box(x + 1, y + 1, max_size, max_size).window] = True
        beside = ((x + 1, y), (x, y - 1), (x, y + 1), (x - 1, y))
        steps = [(i, j) for i, j in beside if 0 <= j < costs.shape[0] and 0 <= i < costs.shape[1]]
        x, y = min(steps, key=lambda step: distances[step[1], step[0]])
    canvas.paint(blocked & (route | route[::-1, ::-1]), FLOOR)


def _distances(costs: NDArray[np.int32], x: int, y: int, diagonals: bool) -> NDArray[np.int32]:
    start = np.zeros(costs.shape, np.bool_)
    start[y, x] = True
    return from_goals(costs, start, diagonals)
