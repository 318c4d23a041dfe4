"""Walking costs across an array, from tcod. A square costs its number to step into, and 0 bars it.

`tcod.path.dijkstra2d` is avoided: it never frees its frontier, and so leaks 4 KB a call.
"""

import numpy as np
import tcod.path
from numpy.typing import NDArray

FAR = 1_000_000
"""The distance to a square that cannot be reached."""


def from_goals(costs: NDArray[np.integer], goals: NDArray[np.bool_], diagonals: bool = True) -> NDArray[np.int32]:
    """From the nearest of the goals to each square."""
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=costs, cardinal=1, diagonal=int(diagonals)))
    finder.distance[goals] = 0
    finder.rebuild_frontier()
    finder.resolve()
    field: NDArray[np.int32] = np.minimum(finder.distance, FAR)
    return field
