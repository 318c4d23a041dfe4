"""The squares that a spell or a breath covers. Walls stop them all, and smoke does not."""

from math import sqrt

from arena.engine.map.grid import Grid
from arena.engine.map.masks import Squares
from arena.engine.map.squares import Square, footprint

_CONE_SLOPE = 0.5
"""Half its width for each square of length: a cone is as wide as it is long."""


def in_sight(grid: Grid, square: Square, radius: int, size: int = 1) -> Squares:
    """The squares that can be aimed at from a body: in its sight, that near, and not solid."""
    return grid.squares(grid.looks[square, size][0] & grid.near[square, size, radius] & ~grid.solid)


def sphere(grid: Grid, centre: Square, radius: int) -> tuple[Square, ...]:
    """Distance is the grid's own (GR-1), so it is square."""
    return tuple(in_sight(grid.with_smoke(0), centre, radius))


def cone(grid: Grid, square: Square, size: int, towards: Square, length: int) -> tuple[Square, ...]:
    return _beam(grid, square, size, towards, length, 0.25, _CONE_SLOPE)


def line(grid: Grid, square: Square, size: int, towards: Square, length: int, width: int = 1) -> tuple[Square, ...]:
    """One square wide, it covers one square for each of its length, at any angle."""
    covered = _beam(grid, square, size, towards, length, width / 2, 0.0)
    x, y = _source(square, size, towards)
    dx, dy = towards[0] - x, towards[1] - y
    longer = max(abs(dx), abs(dy))
    return tuple(at for at in covered if width > 1 or -longer < 2 * ((at[0] - x) * dy - (at[1] - y) * dx) <= longer)


def _source(square: Square, size: int, towards: Square) -> Square:
    return min(footprint(square, size), key=lambda part: (abs(part[0] - towards[0]), abs(part[1] - towards[1])))


def _beam(
    grid: Grid, square: Square, size: int, towards: Square, length: int, half_width: float, slope: float
) -> tuple[Square, ...]:
    body = footprint(square, size)
    x, y = _source(square, size, towards)
    dx, dy = towards[0] - x, towards[1] - y
    norm = sqrt(dx * dx + dy * dy) or 1.0
    covered = []
    for spot in in_sight(grid.with_smoke(0), (x, y), length):
        along = ((spot[0] - x) * dx + (spot[1] - y) * dy) / norm
        aside = abs((spot[0] - x) * dy - (spot[1] - y) * dx) / norm
        if along > 0 and aside <= half_width + along * slope + 1e-9 and spot not in body:
            covered.append(spot)
    return tuple(covered)
