"""Adds to a drawing the things that burn, break and explode, from `features.toml`."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from arena.engine.map.terrain import BY_GLYPH, DOOR, KEG, WALL
from arena.scenario.generate.maps.canvas import Box, Canvas

_TRIES = 12


@cache
def _features() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("features.toml").read_text("utf-8"))


def add_features(canvas: Canvas, landscape: str) -> None:
    features, random = _features()[landscape], canvas.random
    for glyph, (percent, smoothness) in features["patches"].items():
        canvas.cover_floor(canvas.patches(percent, smoothness), BY_GLYPH[glyph])
    for piece in random.sample(features["pieces"], random.randint(2, 3)):
        if box := _place_for(canvas, len(piece[0]), len(piece)):
            _draw(canvas, piece, box.left, box.top)
    centre = random.choice(features["centres"])
    _draw(canvas, centre, (canvas.width - len(centre[0])) // 2, (canvas.height - len(centre)) // 2)


def _place_for(canvas: Canvas, width: int, height: int) -> Box | None:
    """On open ground, away from doors, and of a few such places the nearest to where the sides will meet."""
    random, places = canvas.random, []
    for _ in range(_TRIES):
        x, y = random.randrange(1, canvas.width // 2 - width), random.randrange(1, canvas.height - height)
        box = Box(x, y, width, height)
        if canvas.walkable()[box.window].all() and not canvas.having(DOOR)[box.grown(1).window].any():
            places += [] if box.overlaps(canvas.start_area.grown(1)) else [box]
    return min(places, key=lambda box: abs(box.top - canvas.height // 2) - box.left, default=None)


def _draw(canvas: Canvas, drawing: Sequence[str], left: int, top: int) -> None:
    """Walls and doors stay. No keg stands so near a side that the first shot of the fight could catch it."""
    kept, beside_start = canvas.having(WALL, DOOR), canvas.start_area.grown(1)
    for y, row in enumerate(drawing, top):
        for x, glyph in enumerate(row, left):
            square = Box(x, y, 1, 1)
            if glyph != " " and not kept[y, x] and not (glyph == KEG.glyph and square.overlaps(beside_start)):
                canvas.paint(square, BY_GLYPH[glyph])
