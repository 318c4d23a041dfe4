"""Reads the JSON of Watabou's One Page Dungeon, whose rooms and doors are whole squares already."""

from collections.abc import Iterator
from itertools import product
from math import floor
from typing import Any

from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.engine.map.terrain import DOOR, EXIT, FLOOR, SHALLOWS
from arena.scenario.importers.drawing import Drawing, check_size, number, point
from arena.scenario.limits import MAX_MAP_SIZE

_DOORS = {0: FLOOR, 1: DOOR, 2: FLOOR, 3: EXIT, 4: DOOR, 5: DOOR, 6: DOOR, 7: DOOR, 8: EXIT, 9: FLOOR}
_MADE_PLAIN = {4: "portcullises", 6: "secret doors", 7: "steel doors"}


def read_one_page_dungeon(data: dict[str, Any]) -> Drawing:
    drawing = Drawing(title=str(data.get("title") or ""), brief=str(data.get("story") or ""), theme="crypt")
    squares, area = drawing.squares, 0
    doors = {_square(door): int(number(door.get("type", 1))) for door in data.get("doors") or ()}
    for rect in data["rects"]:
        width, height = int(number(rect["w"])), int(number(rect["h"]))
        check_size(width, height, "a room")
        if (area := area + width * height) > 2 * MAX_MAP_SIZE**2:
            raise ArenaError(f"its rooms are over the limit of {MAX_MAP_SIZE} x {MAX_MAP_SIZE} squares")
        squares |= dict.fromkeys(_room(_square(rect), width, height, bool(rect.get("rotunda")), doors), FLOOR)
    squares |= {at: SHALLOWS for at in map(_square, data.get("water") or ()) if at in squares}
    for square, kind in doors.items():
        squares[square] = _DOORS.get(kind, DOOR)
        if kind in _MADE_PLAIN or kind not in _DOORS:
            drawing.left_out[f"{_MADE_PLAIN.get(kind, f'doors of type {kind}')}, made plain doors"] += 1
    for column in data.get("columns") or ():
        # Columns stand on the corners of squares, so a row of them must be thinned or it would be a wall.
        drawing.left_out["columns too close to a wall or another"] += not drawing.add_obstacle(_square(column), most=0)
    drawing.notes = [(_square(note["pos"]), str(note["text"])) for note in data.get("notes") or ()]
    drawing.left_out["notes, kept as comments"] = len(drawing.notes)
    return drawing


def _square(data: Any) -> Square:
    x, y = point(data)
    return floor(x), floor(y)


def _room(corner: Square, width: int, height: int, is_round: bool, doors: dict[Square, int]) -> Iterator[Square]:
    """A round one keeps the whole row or column that a door opens on."""
    left, top = corner
    for x, y in product(range(left, left + width), range(top, top + height)):
        from_middle = ((2 * (x - left) + 1) / width - 1) ** 2 + ((2 * (y - top) + 1) / height - 1) ** 2
        ends = (left - 1, y), (left + width, y), (x, top - 1), (x, top + height)
        if not is_round or from_middle <= 1 or any(end in doors for end in ends):
            yield x, y
