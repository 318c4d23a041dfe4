"""Caves, forests, ruins, open ground, snow and ships."""

from arena.engine.map.terrain import BARS, BOULDER, CHASM, FLOOR, LOW_WALL, ROCKFALL, SHALLOWS, UNDERGROWTH, WALL
from arena.scenario.generate.maps.canvas import Box, Canvas


def caves(canvas: Canvas) -> None:
    canvas.paint(canvas.patches(26 if canvas.max_size == 1 else 20, 1 + (canvas.max_size > 1)), WALL)
    canvas.cover_floor(canvas.patches(8, 3), SHALLOWS)
    canvas.scatter(LOW_WALL, 70, longest=2)
    canvas.scatter(CHASM, 200, longest=3)
    canvas.scatter(BOULDER, 250)
    canvas.scatter(ROCKFALL, 400)


def forest(canvas: Canvas) -> None:
    canvas.scatter(WALL, 12 * canvas.max_size)
    canvas.scatter(LOW_WALL, 120, longest=2)
    canvas.cover_floor(canvas.patches(5, 3), SHALLOWS)
    canvas.cover_floor(canvas.patches(22, 1), UNDERGROWTH)


def ruins(canvas: Canvas) -> None:
    random = canvas.random
    for _ in range(max(2, canvas.cells.size // 170)):
        x, y = random.randrange(1, canvas.width // 2), random.randrange(1, canvas.height - 5)
        house = Box(x, y, random.randint(4, 6) + canvas.max_size, random.randint(3, 5) + canvas.max_size)
        canvas.paint(house, WALL)
        canvas.paint(house.grown(-1), FLOOR)
    canvas.paint(canvas.having(WALL) & canvas.patches(20 + 10 * min(3, canvas.max_size), 1), FLOOR)
    canvas.paint(canvas.having(WALL) & canvas.patches(30, 0), LOW_WALL)
    canvas.paint(canvas.having(WALL) & canvas.patches(6, 0), BARS)
    canvas.scatter(LOW_WALL, 150, longest=3)
    canvas.scatter(ROCKFALL, 400)
    canvas.cover_floor(canvas.patches(7, 1), UNDERGROWTH)


def open_ground(canvas: Canvas) -> None:
    canvas.scatter(LOW_WALL, 70, longest=3)
    canvas.scatter(BOULDER, 150)
    canvas.cover_floor(canvas.patches(6, 1), UNDERGROWTH)
    canvas.cover_floor(canvas.patches(4, 3), SHALLOWS)


def snow(canvas: Canvas) -> None:
    canvas.scatter(WALL, 30 * canvas.max_size)
    canvas.scatter(LOW_WALL, 40, longest=2)
    canvas.scatter(BOULDER, 150)


def ships(canvas: Canvas) -> None:
    """Two hulls side by side, with the sea between and around them."""
    middle = (canvas.width - 1) // 2
    canvas.paint(canvas.having(FLOOR), CHASM)
    canvas.paint(Box(2, 3, middle - 3, canvas.height - 6), FLOOR)
    canvas.paint(Box(3, 2, middle - 5, canvas.height - 4), FLOOR)
    for y in range(3, canvas.height - 3, 2):
        canvas.paint(Box(2, y, 1, 1), LOW_WALL)
    canvas.scatter(WALL, 120)
    canvas.scatter(LOW_WALL, 60, longest=2)
