"""The squares that an area covers: as many as its text says, at any angle (S5-27)."""

from functools import lru_cache

from arena.kit import Square, ring
from arena.kit.areas import in_sight
from arena.kit.grid import DIRECTIONS, Direction, Grid, Mask, distance, heading, shifted
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.terms import SQUARE


@lru_cache(maxsize=1024)
def area_of(grid: Grid, power: Power, square: Square, size: int, aim: Square) -> tuple[Square, ...]:
    """For a user of that size on that square. Walls stop it, but darkness does not."""
    grid, length = grid.lit, power.size // SQUARE
    if power.area == "around":
        body = [(square[0] + i, square[1] + j) for j in range(size) for i in range(size)]
        return _reached(grid, body, length, power.spreads)
    nearest = (min(max(aim[0], square[0]), square[0] + size - 1), min(max(aim[1], square[1]), square[1] + size - 1))
    if power.placed:
        side = 2 * length if power.area == "sphere" else length
        return _reached(grid, [aim] if side % 2 else _round_corner(aim, nearest), (side - 1) // 2, power.spreads)
    towards = aim[0] - nearest[0], aim[1] - nearest[1]
    if power.area == "cube":
        offsets = _cube(heading(nearest, aim), length)
    else:
        offsets = _beam(towards, length, power.width // SQUARE if power.area == "line" else 0)
    shape = grid.mask(shifted(nearest, offset) for offset in offsets) & ~grid.near[square, size, 0]
    if power.spreads:
        return tuple(grid.squares(shape & _spread(grid, grid.bit(nearest), length, shape)))
    return tuple(grid.squares(shape & in_sight(grid, nearest, length).mask))


def _round_corner(aim: Square, user: Square) -> list[Square]:
    """The four squares that meet at the corner of this one that is nearest the user."""
    x, y = aim
    across, down = (x - 1 if x > user[0] else x + 1), (y - 1 if y > user[1] else y + 1)
    return [aim, (across, y), (x, down), (across, down)]


def _reached(grid: Grid, middle: list[Square], radius: int, spreads: bool) -> tuple[Square, ...]:
    """What lies that near the middle squares: in sight of one, or by any way round."""
    middle, mask = [square for square in middle if not grid[square].opaque], 0
    if spreads:
        return tuple(grid.squares(_spread(grid, grid.mask(middle), radius, ~0)))
    for square in middle:
        mask |= in_sight(grid, square, radius).mask
    return tuple(grid.squares(mask))


def _spread(grid: Grid, start: Mask, steps: int, within: Mask) -> Mask:
    reached = edge = start
    for _ in range(steps):
        beside = {shifted(square, direction) for square in grid.squares(edge) for direction in DIRECTIONS}
        edge = grid.mask(square for square in beside if not grid[square].opaque) & within & ~reached
        reached |= edge
    return reached


def _cube(direction: Direction, side: int) -> list[Direction]:
    """With a face or a corner against its user."""
    spans = [
        range(-(side // 2), side - side // 2) if not way else range(way, way * (side + 1), way) for way in direction
    ]
    return [(i, j) for i in spans[0] for j in spans[1]]


@lru_cache(maxsize=1024)
def _beam(towards: Direction, length: int, width: int) -> list[Direction]:
    """At each distance, the squares nearest its axis: a line's width of them, or for a cone as many as the distance."""
    (dx, dy), far = towards, distance((0, 0), towards) or 1

    def off_axis(offset: Direction) -> tuple[float, int]:
        along = offset[0] * dx + offset[1] * dy
        return -along * abs(along) / (offset[0] * offset[0] + offset[1] * offset[1]), offset[0] * dy - offset[1] * dx

    offsets = []
    for step in range(1, length + 1):
        axis, count = (dx * step // far, dy * step // far), width or step
        near = [one for one in ring((0, 0), 1, step) if distance(one, axis) <= count + 1]
        offsets += sorted(near, key=off_axis)[:count]
    return offsets
