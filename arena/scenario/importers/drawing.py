"""What every reader of a map makes: terrain, and a list of what was left out."""

from collections import Counter
from itertools import pairwise
from math import isfinite
from typing import Any

import attrs

from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.engine.map.terrain import DOOR, FLOOR, OPEN_DOOR, SHALLOWS, WALL, Terrain
from arena.scenario.limits import MAX_MAP_SIZE

_RING = ((-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))


@attrs.define
class Drawing:
    """Terrain by square, at any coordinates. All else is wall."""

    squares: dict[Square, Terrain] = attrs.field(factory=dict)
    title: str = ""
    brief: str = ""
    theme: str = ""
    start: Square | None = None
    notes: list[tuple[Square, str]] = attrs.field(factory=list)
    left_out: Counter[str] = attrs.field(factory=Counter)
    """How many of each thing could not be kept as it was."""

    def add_obstacle(self, square: Square, most: int = 1) -> bool:
        """Put a pillar there, unless it would be at a door or touch more than `most` walls: two would close a way."""
        around = [self.squares.get((square[0] + dx, square[1] + dy), WALL) for dx, dy in _RING]
        touched = sum(one is WALL and last is not WALL for last, one in pairwise([*around, around[0]]))
        if self.squares.get(square) in (FLOOR, SHALLOWS) and touched <= most and {DOOR, OPEN_DOOR}.isdisjoint(around):
            self.squares[square] = WALL
        return self.squares.get(square, WALL) is WALL

    def frame(self) -> tuple[range, range]:
        """The columns and rows that hold all that is not wall, with a wall round it."""
        inside = [square for square, terrain in self.squares.items() if terrain is not WALL]
        if not inside:
            raise ArenaError("the map has no floor")
        xs, ys = (range(min(ends) - 1, max(ends) + 2) for ends in zip(*inside, strict=True))
        check_size(len(xs), len(ys), "with its walls, the map")
        return xs, ys


def check_size(width: float, height: float, what: str = "the map", most: int = MAX_MAP_SIZE) -> None:
    if not (width > 0 and height > 0):
        raise ArenaError(f"{what} is {width:g} x {height:g} squares, which is none")
    if max(width, height) > most:
        raise ArenaError(f"{what} is {width:g} x {height:g} squares, over the limit of {most} x {most}; crop it")


def number(value: Any) -> float:
    """From JSON, in quotes or not."""
    if not isfinite(found := float(value)) or abs(found) > 1e6:
        raise ValueError(f"{value!r:.20} is not a usable number")
    return found


def point(data: Any) -> tuple[float, float]:
    return number(data["x"]), number(data["y"])
