"""Turns walls that are lines into walls that are squares.

The lines are drawn on a fine raster, and each square of the map spreads over it from its middle as far as they let
it. Squares whose spreads meet are linked. Wherever two squares side by side are not, a row or column is added to
the map to hold the wall or door between them, so that no floor is lost and no passage is narrowed.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import islice, pairwise, product

import numpy as np
import tcod.los
from numpy.typing import NDArray

from arena.engine.map.squares import Square
from arena.engine.map.terrain import DOOR, FLOOR, OPEN_DOOR, WALL, Terrain

Point = tuple[float, float]
Line = tuple[Point, Point]
Links = defaultdict[Square, dict[Square, Terrain]]
"""For each square, those that it leads to, and what lies between."""
_FINE, _LONG_DETOUR = 8, 40
_INKS = (FLOOR, OPEN_DOOR, DOOR, WALL)
_MIDDLES = sorted(product(range(-2, 3), repeat=2), key=lambda offset: (abs(offset[0]) + abs(offset[1]), offset))


def to_squares(width: int, height: int, lines: Iterable[tuple[Line, Terrain]]) -> tuple[dict[Point, Terrain], int]:
    """The terrain of each new square, by the point that it stands for; and how many passages were lost."""
    raster = np.zeros((height * _FINE + 1, width * _FINE + 1), np.uint8)
    for line, terrain in sorted(lines, key=lambda one: _INKS.index(one[1])):
        (x0, y0), (x1, y1) = ((round(x * _FINE), round(y * _FINE)) for x, y in line)
        raster[tuple(tcod.los.bresenham((y0, x0), (y1, x1)).T)] = _INKS.index(terrain)
    links: Links = defaultdict(dict)
    spread, passages = _Spread(raster), []
    for (one, other), (between, first, last) in spread.meetings():
        if _steps(one, other) == 1:
            links[one][other] = links[other][one] = between
        else:
            passages.append(([*reversed(spread.trail(first)), *spread.trail(last)], between))
    lost = _dig(links, passages)
    return _lattice(links, width, height), lost


def clipped(line: Line, width: float, height: float) -> Line | None:
    """The part of a line that is on the map."""
    (x, y), (dx, dy) = line[0], (line[1][0] - line[0][0], line[1][1] - line[0][1])
    first, last = 0.0, 1.0
    for start, step, size in ((x, dx, width), (y, dy, height)):
        if step:
            enters, leaves = sorted((-start / step, (size - start) / step))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= start <= size:
            return None
    return ((x + first * dx, y + first * dy), (x + last * dx, y + last * dy)) if first <= last else None


class _Spread:
    """Which square reaches each pixel of the raster first. A pixel is an index into the raster with a wall round it."""

    def __init__(self, raster: NDArray[np.uint8]) -> None:
        self._pitch = pitch = raster.shape[1] + 2
        self._inks: list[int] = np.pad(raster, 1, constant_values=_INKS.index(WALL)).ravel().tolist()
        self._owners: dict[int, Square] = {}
        self._came_from: dict[int, int] = {}
        for x, y in product(range(raster.shape[1] // _FINE), range(raster.shape[0] // _FINE)):
            middle = (y * _FINE + _FINE // 2 + 1) * pitch + x * _FINE + _FINE // 2 + 1
            free = (pixel for dx, dy in _MIDDLES if not self._inks[pixel := middle + dy * pitch + dx])
            self._owners |= dict.fromkeys(islice(free, 1), (x, y))

    def meetings(self) -> list[tuple[tuple[Square, Square], tuple[Terrain, int, int]]]:
        """The pairs of squares that meet, in the open if they do anywhere and else in a door, and at which pixels."""
        inks, owners, wall = self._inks, self._owners, _INKS.index(WALL)
        met: dict[tuple[Square, Square], tuple[int, int, int]] = {}
        # Doors wait until all the floor is taken, so that no square spreads through one.
        floor, doors = deque(owners), deque[int]()
        while floor or doors:
            here = (floor or doors).popleft()
            for there in (here - 1, here + 1, here - self._pitch, here + self._pitch):
                if there not in owners and inks[there] != wall:
                    owners[there], self._came_from[there] = owners[here], here
                    (doors if inks[there] else floor).append(there)
                elif there in owners and owners[there] != owners[here]:
                    first, last = (there, here) if owners[there] < owners[here] else (here, there)
                    pair, ink = (owners[first], owners[last]), max(inks[here], inks[there])
                    if pair not in met or ink < met[pair][0]:
                        met[pair] = ink, first, last
        return [(pair, (_INKS[ink], first, last)) for pair, (ink, first, last) in sorted(met.items())]

    def trail(self, pixel: int) -> list[Square]:
        """The squares that the spread crossed to get here, from this one back."""
        pixels = [pixel]
        while pixels[-1] in self._came_from:
            pixels.append(self._came_from[pixels[-1]])
        # The lines of the grid count with the squares before them, and the first line with the first square.
        return [(max(0, one % self._pitch - 2) // _FINE, max(0, one // self._pitch - 2) // _FINE) for one in pixels]


def _dig(links: Links, passages: list[tuple[list[Square], Terrain]]) -> int:
    """Open the passages that are too narrow or slanting to hold a row of squares, and count those that cannot be.

    The squares that one needs are taken from the area beside it, and walled off from that area.
    """
    taken: set[Square] = set()
    cut: list[tuple[Square, Square]] = []
    for route, between in passages:
        one, other = route[0], route[-1]
        if _joined(links, one, other) or one in taken or other in taken:
            cut.append((one, other))
            continue
        needed = [at for at in dict.fromkeys(route) if not _joined(links, at, one) and not _joined(links, at, other)]
        for square in needed:
            cut += pairwise(links[square])
            for neighbour in links.pop(square):
                del links[neighbour][square]
        taken.update(needed)
        for a, b in pairwise(route):
            if a != b and b not in links[a]:
                links[a][b] = links[b][a] = FLOOR if a in needed and b in needed else between
    return sum(not _joined(links, *pair, within=_LONG_DETOUR) for pair in cut if taken.isdisjoint(pair))


def _steps(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _joined(links: Links, start: Square, goal: Square, within: int = 2) -> bool:
    """Whether a way leads there with no more than so many steps of detour."""
    reached, edge = {start}, {start}
    for _ in range(_steps(start, goal) + within):
        if goal in reached or not edge:
            break
        edge = {square for last in edge for square in links[last]} - reached
        reached |= edge
    return goal in reached


def _lattice(links: Links, width: int, height: int) -> dict[Point, Terrain]:
    squares: dict[Point, Terrain] = {(x + 0.5, y + 0.5): FLOOR for x in range(width) for y in range(height)}
    upright = {(x, y + 0.5): links[x, y].get((x - 1, y), WALL) for x in range(1, width) for y in range(height)}
    flat = {(x + 0.5, y): links[x, y].get((x, y - 1), WALL) for x in range(width) for y in range(1, height)}
    columns = {x for (x, _), between in upright.items() if between is not FLOOR}
    rows = {y for (_, y), between in flat.items() if between is not FLOOR}
    squares |= {at: between for at, between in upright.items() if at[0] in columns}
    squares |= {at: between for at, between in flat.items() if at[1] in rows}
    for x, y in product(sorted(columns), sorted(rows)):
        above, below, left, right = upright[x, y - 0.5], upright[x, y + 0.5], flat[x - 0.5, y], flat[x + 0.5, y]
        if above is below and left is right and FLOOR in (above, left):
            squares[x, y] = left if above is FLOOR else above
        else:
            squares[x, y] = WALL
    return squares
