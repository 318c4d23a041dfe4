"""Generates a map large enough for two sides, and places them on it."""

from collections.abc import Callable, Sequence
from math import isqrt
from random import Random

import attrs

from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.scenario.generate.maps import buildings, outdoors
from arena.scenario.generate.maps.canvas import Box, Canvas
from arena.scenario.generate.maps.features import add_features
from arena.scenario.generate.maps.routes import make_playable
from arena.scenario.limits import MAX_MAP_SIZE


@attrs.frozen
class Generator:
    """How a landscape is drawn, and how it looks."""

    draw: Callable[[Canvas], None]
    theme: str
    always_active: bool = False
    """There is no plain version of it: its ground always acts."""


GENERATORS = {
    "rooms": Generator(buildings.rooms, "crypt"),
    "caves": Generator(outdoors.caves, "cave"),
    "forest": Generator(outdoors.forest, "forest"),
    "ruins": Generator(outdoors.ruins, "ruin"),
    "open": Generator(outdoors.open_ground, "field"),
    "maze": Generator(buildings.maze, "crypt"),
    "snow": Generator(outdoors.snow, "snow", always_active=True),
    "ship": Generator(outdoors.ships, "ship", always_active=True),
    "house": Generator(buildings.rooms, "house", always_active=True),
}


@attrs.frozen
class MapLayout:
    """A map, and the starting squares of each side."""

    rows: tuple[str, ...]
    left: tuple[Square, ...]
    right: tuple[Square, ...]


def lay_out(
    landscape: str,
    left: Sequence[int],
    right: Sequence[int],
    apart: int,
    random: Random,
    *,
    active: bool = False,
    small: bool = False,
) -> MapLayout:
    """The sides are given as their creatures' sizes. Their fronts are that far apart, or as far as a map allows."""
    max_size, generator = max(*left, *right), GENERATORS[landscape]
    min_width, margin = (17, 3) if small else (25, 5)
    ranks = _formation(left), _formation(right)
    boxes = [*ranks[0], *ranks[1]]
    depth = max(2, max_size, *(1 - box.left for box in boxes))
    # The start area straddles the middle row, with room on either side of it for the start of a route.
    reach = max(max_size, *(max(-box.top, box.bottom) for box in boxes))
    behind = depth + max_size + margin - 2
    height = 2 * (reach + max_size + margin) + 1
    apart = max(2, min(apart, MAX_MAP_SIZE - 1 - 2 * behind))
    front = max(behind, (min_width - apart) // 2)
    width, middle = 2 * front + apart + 1, height // 2
    if max(width, height) > MAX_MAP_SIZE:
        raise ArenaError(f"these sides do not fit on a map of {MAX_MAP_SIZE} x {MAX_MAP_SIZE}")
    canvas = Canvas(width, height, Box(front - depth + 1, middle - reach, depth, 2 * reach + 1), max_size, random)
    generator.draw(canvas)
    if active or generator.always_active:
        add_features(canvas, landscape)
    make_playable(canvas)
    return MapLayout(
        canvas.rows(),
        tuple((front + box.left, middle + box.top) for box in ranks[0]),
        tuple((front + apart - box.right, middle - box.bottom) for box in ranks[1]),
    )


def _formation(sizes: Sequence[int]) -> list[Box]:
    """Loose ranks facing right, the first listed in front, measured from the middle of the front."""
    abreast = isqrt(len(sizes) - 1) + 1
    boxes, front = [], 0
    for first in range(0, len(sizes), abreast):
        rank = sizes[first : first + abreast]
        top = -((sum(rank) + len(rank) - 1) // 2)
        for size in rank:
            boxes.append(Box(front - size + 1, top, size, size))
            top += size + 1
        front -= max(rank)
    return boxes
