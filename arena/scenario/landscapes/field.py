"""A map of some landscape, large enough for two sides, and where each of them stands on it."""

from collections.abc import Callable, Sequence
from math import isqrt
from random import Random

import attrs

from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.scenario.landscapes import buildings, wilds
from arena.scenario.landscapes.canvas import Box, Canvas
from arena.scenario.landscapes.routes import make_playable
from arena.scenario.maps import LARGEST

PAINTERS: dict[str, Callable[[Canvas], None]] = {
    "rooms": buildings.rooms,
    "caves": wilds.caves,
    "forest": wilds.forest,
    "ruins": wilds.ruins,
    "open": wilds.open_ground,
    "maze": buildings.maze,
}
_LEAST_WIDTH, _LEAST_HEIGHT = 25, 15


@attrs.frozen
class Field:
    rows: tuple[str, ...]
    left: tuple[Square, ...]
    right: tuple[Square, ...]


def lay_out(landscape: str, left: Sequence[int], right: Sequence[int], apart: int, random: Random) -> Field:
    """The sides are given as their creatures' sizes. Their fronts are that far apart, or as far as a map allows."""
    girth = max(*left, *right)
    ranks = _formation(left), _formation(right)
    bodies = [*ranks[0], *ranks[1]]
    depth = max(2, girth, *(1 - body.left for body in bodies))
    # The camp straddles the middle row, with room on either side of it for the start of a route.
    reach = max(girth, *(max(-body.top, body.bottom) for body in bodies))
    behind = depth + girth + 3
    height = max(_LEAST_HEIGHT, 2 * (reach + girth + 5) + 1)
    apart = max(2, min(apart, LARGEST - 1 - 2 * behind))
    front = max(behind, (_LEAST_WIDTH - apart) // 2)
    width, middle = 2 * front + apart + 1, height // 2
    if max(width, height) > LARGEST:
        raise ArenaError(f"these sides do not fit on a map of {LARGEST} x {LARGEST}")
    canvas = Canvas(width, height, Box(front - depth + 1, middle - reach, depth, 2 * reach + 1), girth, random)
    PAINTERS[landscape](canvas)
    make_playable(canvas)
    return Field(
        canvas.rows(),
        tuple((front + body.left, middle + body.top) for body in ranks[0]),
        tuple((front + apart - body.right, middle - body.bottom) for body in ranks[1]),
    )


def _formation(sizes: Sequence[int]) -> list[Box]:
    """Loose ranks facing right, the first listed in front, measured from the middle of the front."""
    abreast = isqrt(len(sizes) - 1) + 1
    bodies, front = [], 0
    for first in range(0, len(sizes), abreast):
        rank = sizes[first : first + abreast]
        top = -((sum(rank) + len(rank) - 1) // 2)
        for size in rank:
            bodies.append(Box(front - size + 1, top, size, size))
            top += size + 1
        front -= max(rank)
    return bodies
