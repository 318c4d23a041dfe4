"""Squares, directions and distances (GR-1)."""

from collections.abc import Iterator

Square = tuple[int, int]
Direction = tuple[int, int]

NORTH, EAST, SOUTH, WEST = (0, -1), (1, 0), (0, 1), (-1, 0)
NORTH_EAST, SOUTH_EAST, SOUTH_WEST, NORTH_WEST = (1, -1), (1, 1), (-1, 1), (-1, -1)
COMPASS: dict[Direction, str] = {
    NORTH: "north",
    NORTH_EAST: "north-east",
    EAST: "east",
    SOUTH_EAST: "south-east",
    SOUTH: "south",
    SOUTH_WEST: "south-west",
    WEST: "west",
    NORTH_WEST: "north-west",
}
DIRECTIONS = tuple(COMPASS)


def distance(a: Square, b: Square) -> int:
    (ax, ay), (bx, by) = a, b
    across, down = abs(ax - bx), abs(ay - by)
    return across if across > down else down


def gap(a: Square, a_size: int, b: Square, b_size: int) -> int:
    """The distance between the nearest squares of two bodies, each given by its top left."""
    (ax, ay), (bx, by) = a, b
    across = ax - bx - b_size if ax > bx else bx - ax - a_size
    down = ay - by - b_size if ay > by else by - ay - a_size
    far = across if across > down else down
    return far + 1 if far >= 0 else 0


def footprint(square: Square, size: int) -> tuple[Square, ...]:
    if size == 1:
        return (square,)
    x, y = square
    return tuple((x + i, y + j) for j in range(size) for i in range(size))


def shifted(square: Square, direction: Direction, steps: int = 1) -> Square:
    return square[0] + direction[0] * steps, square[1] + direction[1] * steps


def heading(origin: Square, target: Square) -> Direction:
    """The one of the eight directions that points most nearly at the target."""
    dx, dy = target[0] - origin[0], target[1] - origin[1]
    far = max(abs(dx), abs(dy))
    if not far:
        return 0, 0
    return round(dx / far), round(dy / far)


def ring(square: Square, size: int = 1, radius: int = 1) -> Iterator[Square]:
    """The squares exactly this far from a body, on the map or off it."""
    left, top = square[0] - radius, square[1] - radius
    right, bottom = square[0] + size - 1 + radius, square[1] + size - 1 + radius
    for y in range(top, bottom + 1):
        for x in range(left, right + 1) if y in (top, bottom) else (left, right):
            yield x, y
