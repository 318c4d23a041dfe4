"""Reads a Universal VTT map, as Dungeondraft and others export it: walls, doors and objects, but not the picture."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from typing import Any

from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.engine.map.terrain import DOOR, OPEN_DOOR, WALL, Terrain
from arena.scenario.importers.drawing import Drawing, check_size, point
from arena.scenario.importers.thin_walls import Line, Point, clipped, to_squares
from arena.scenario.limits import MAX_POINTS, MAX_VTT_SIZE


def read_universal_vtt(data: dict[str, Any]) -> Drawing:
    left, top = point(data["resolution"].get("map_origin") or {"x": 0, "y": 0})
    width, height = map(ceil, point(data["resolution"]["map_size"]))
    check_size(width, height, most=MAX_VTT_SIZE)
    walls, portals, objects = (data.get(key) or [] for key in ("line_of_sight", "portals", "objects_line_of_sight"))
    if sum(map(len, walls + objects)) + 2 * len(portals) > MAX_POINTS:
        raise ArenaError(f"its walls, doors and objects are over the limit of {MAX_POINTS:,} points")

    def on_map(points: Any) -> list[Point]:
        return [(x - left, y - top) for x, y in map(point, points)]

    def lines(points: Any, terrain: Terrain) -> list[tuple[Line, Terrain]]:
        return [(part, terrain) for line in pairwise(on_map(points)) if (part := clipped(line, width, height))]

    doors = [line for one in portals for line in lines(one["bounds"], DOOR if one.get("closed", True) else OPEN_DOOR)]
    terrains, lost = to_squares(width, height, [*(line for wall in walls for line in lines(wall, WALL)), *doors])
    xs, ys = (sorted(set(axis)) for axis in zip(*terrains, strict=True))
    drawing = Drawing({(bisect_left(xs, x), bisect_left(ys, y)): terrain for (x, y), terrain in terrains.items()})
    covered = 0
    for outline in map(on_map, objects):
        if any(0 < x < width and 0 < y < height for x, y in outline):
            placed = [drawing.add_obstacle(square) for square in _covered(outline, xs, ys)]
            if (covered := covered + len(placed)) > MAX_POINTS:
                raise ArenaError(f"its objects are over the limit of {MAX_POINTS:,} squares in all")
            drawing.left_out["objects that are too small, or would block a way"] += not any(placed)
    on_edge = (
        any(a == b and round(a, 3) in (0, size) for a, b, size in zip(*line, (width, height), strict=True))
        for line, _ in doors
    )
    drawing.left_out["doors on the edge of the map"] = sum(on_edge)
    drawing.left_out["passages too narrow for a square"] = lost
    drawing.left_out["lights"] = len(data.get("lights") or ())
    drawing.left_out["the picture, with any water, pits or furniture that only it shows"] = "image" in data
    return drawing


def _covered(outline: list[Point], xs: Sequence[float], ys: Sequence[float]) -> list[Square]:
    """The squares whose middles are inside an outline; if none are, the one under an object half a square wide."""
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*outline, strict=True))
    inside = []
    for row in range(bisect_left(ys, top), bisect_left(ys, bottom)):
        crossings = sorted(_crossings(outline, ys[row]))
        for start, stop in zip(crossings[::2], crossings[1::2], strict=True):
            inside += [(column, row) for column in range(bisect_left(xs, start), bisect_left(xs, stop))]
    if inside or min(right - left, bottom - top) < 0.5:
        return inside
    return [(bisect_left(xs, (left + right) // 2 + 0.5), bisect_left(ys, (top + bottom) // 2 + 0.5))]


def _crossings(outline: list[Point], y: float) -> Iterator[float]:
    for (x0, y0), (x1, y1) in pairwise([*outline, outline[0]]):
        if (y0 > y) != (y1 > y):
            yield x0 + (y - y0) * (x1 - x0) / (y1 - y0)
