"""Squares, terrain, and moving creatures over them."""

from arena.engine.actions.movement import relocate, slide
from arena.engine.map.flood import Path
from arena.engine.map.grid import Grid
from arena.engine.map.masks import Mask
from arena.engine.map.squares import COMPASS, DIRECTIONS, Direction, distance, gap, heading, shifted
from arena.engine.map.terrain import BOULDER, CHASM, DOOR, OPEN_DOOR, SHALLOWS, UNDERGROWTH
from arena.engine.state.occupancy import fits, nearest_room, taken
from arena.engine.state.summaries import free_movement

__all__ = [
    "BOULDER",
    "CHASM",
    "COMPASS",
    "DIRECTIONS",
    "DOOR",
    "OPEN_DOOR",
    "SHALLOWS",
    "UNDERGROWTH",
    "Direction",
    "Grid",
    "Mask",
    "Path",
    "distance",
    "fits",
    "free_movement",
    "gap",
    "heading",
    "nearest_room",
    "relocate",
    "shifted",
    "slide",
    "taken",
]
