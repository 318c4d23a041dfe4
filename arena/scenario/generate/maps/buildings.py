"""Rooms and mazes, with doors as wide as the largest creature."""

from itertools import combinations

from tcod.bsp import BSP

from arena.engine.map.squares import Square
from arena.engine.map.terrain import DOOR, FLOOR, LOW_WALL, WALL
from arena.scenario.generate.maps.canvas import Box, Canvas


def rooms(canvas: Canvas) -> None:
    """A wing of rooms for each side, and between them a hall or a shared wall."""
    middle = (canvas.width - 1) // 2
    wall = canvas.random.choice([*range(canvas.start_area.right + 1, middle - 1)[-3:], middle])
    wing = BSP(0, 0, wall, canvas.height - 1)
    _split(canvas, wing)
    chambers = [
        Box(leaf.x + 1, leaf.y + 1, leaf.width - 1, leaf.height - 1) for leaf in wing.pre_order() if not leaf.children
    ]
    canvas.paint(Box(0, 0, wall + 1, canvas.height), WALL)
    for chamber in chambers:
        canvas.paint(chamber, FLOOR)
    hall = Box(wall + 1, 1, 1, canvas.height - 2)
    for one, other in combinations([*chambers, hall], 2):
        if door := _doorway(canvas, one, other) or _doorway(canvas, other, one):
            canvas.paint(door, DOOR if canvas.random.random() < 0.7 else FLOOR)
            if other is hall and wall == middle:  # The wall is shared: the way must be open from both sides.
                canvas.paint(Box(wall, canvas.height - 1 - door.bottom, 1, door.height), DOOR)
    canvas.scatter(LOW_WALL, 45 * canvas.max_size, longest=2)
    canvas.scatter(WALL, 120 * canvas.max_size)


def _split(canvas: Canvas, node: BSP) -> None:
    """A node reaches from its left and top walls to just short of the next ones. No wall crosses the start area."""
    least, start_area = canvas.max_size + 3, canvas.start_area
    across = range(node.x + least, node.x + node.width - least + 1)
    down = range(node.y + least, node.y + node.height - least + 1)
    cuts = [(False, x) for x in across] + [(True, y) for y in down]
    if node.x <= start_area.left <= node.x + node.width and node.y <= start_area.top <= node.y + node.height:
        columns, rows = range(start_area.left, start_area.right + 1), range(start_area.top, start_area.bottom + 1)
        cuts = [(flat, at) for flat, at in cuts if at not in (rows if flat else columns)]
    if cuts and node.width * node.height > 50 + 15 * canvas.max_size:
        node.split_once(*canvas.random.choice(cuts))
        for child in node.children:
            _split(canvas, child)


def _doorway(canvas: Canvas, one: Box, other: Box) -> Box | None:
    """In the wall to the right of one room or below it, if the other is beyond that wall."""
    max_size = canvas.max_size
    rows = range(max(one.top, other.top), min(one.bottom, other.bottom) - max_size + 2)
    columns = range(max(one.left, other.left), min(one.right, other.right) - max_size + 2)
    if other.left == one.right + 2 and rows:
        return Box(one.right + 1, canvas.random.choice(rows), 1, max_size)
    if other.top == one.bottom + 2 and columns:
        return Box(canvas.random.choice(columns), one.bottom + 1, max_size, 1)
    return None


def maze(canvas: Canvas) -> None:
    """Corridors dug depth first, with some loops, and doors in about one passage in five."""
    random, max_size = canvas.random, canvas.max_size
    pitch, middle = max_size + 1, (canvas.width + 1) // 2
    columns, rows = range(1, middle - max_size + 1, pitch), range(1, canvas.height - max_size, pitch)
    canvas.paint(canvas.having(FLOOR), WALL)
    dug, trail = {(1, 1)}, [(1, 1)]
    while trail:
        x, y = trail[-1]
        canvas.paint(Box(x, y, max_size, max_size), FLOOR)
        beside = [(x + pitch, y), (x - pitch, y), (x, y + pitch), (x, y - pitch)]
        beside = [(i, j) for i, j in beside if i in columns and j in rows]
        if fresh := [cell for cell in beside if cell not in dug]:
            trail.append(random.choice(fresh))
            dug.add(trail[-1])
            _passage(canvas, (x, y), trail[-1])
        else:
            trail.pop()
            if beside and random.random() < 0.2:
                _passage(canvas, (x, y), random.choice(beside))
    y = random.choice(rows)
    for top in (y, canvas.height - max_size - y):
        canvas.paint(Box(columns[-1], top, middle - columns[-1], max_size), FLOOR)


def _passage(canvas: Canvas, one: Square, other: Square) -> None:
    (x, y), max_size = min(one, other), canvas.max_size
    gap = Box(x + max_size, y, 1, max_size) if one[1] == other[1] else Box(x, y + max_size, max_size, 1)
    canvas.paint(gap, DOOR if canvas.random.random() < 0.2 else FLOOR)
