"""Small files of each kind of map, made from drawings and lists of points."""

import gzip
import json
import struct

from arena.engine.map.grid import grid_of


def xy(points):
    return [{"x": x, "y": y} for x, y in points]


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def vtt(size, walls, doors=(), origin=(0, 0), **more):
    resolution = {"map_origin": xy([origin])[0], "map_size": xy([size])[0], "pixels_per_grid": 70}
    portals = [{"bounds": xy(door), "closed": True} for door in doors]
    data = {"format": 0.3, "resolution": resolution, "line_of_sight": [*map(xy, walls)], "portals": portals}
    return json.dumps(data | more).encode()


def dungeon(rects, doors=(), **more):
    rects = [dict(zip(("x", "y", "w", "h", "rotunda"), rect, strict=False)) for rect in rects]
    doors = [{"x": x, "y": y, "type": kind} for x, y, kind in doors]
    return json.dumps({"rects": rects + [{**door, "w": 1, "h": 1} for door in doors], "doors": doors, **more}).encode()


def rexpaint(*layers):
    """Each layer is a list of rows, in which ? is transparent."""
    data = struct.pack("<ii", -1, len(layers))
    for rows in layers:
        data += struct.pack("<ii", len(rows[0]), len(rows))
        for glyph in (row[x] for x in range(len(rows[0])) for row in rows):
            paper = (255, 0, 255) if glyph == "?" else (0, 0, 0)
            data += struct.pack("<I6B", glyph.encode("cp437")[0], 255, 255, 255, *paper)
    return gzip.compress(data)


def areas(rows, shut=""):
    """The sizes of the parts that can be walked, smallest first, with these glyphs as walls."""
    grid = grid_of(tuple("".join("#" if glyph in shut else glyph for glyph in row) for row in rows))
    ground = grid.grounds[1, False]
    return sorted(region.bit_count() for region in {ground.regions[at] for at in grid.squares(ground.open)})


TWO_ROOMS = vtt((7, 3), [[(3, 0), (3, 1)], [(3, 2), (3, 3)]], [[(3, 1), (3, 2)]])
