"""A map while it is being drawn."""

from random import Random

import attrs
import numpy as np
from numpy.typing import NDArray

from arena.engine.map.terrain import FLOOR, TERRAINS, WALL, Terrain

SquareMask = NDArray[np.bool_]


@attrs.frozen
class Box:
    """A rectangle of squares."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width - 1

    @property
    def bottom(self) -> int:
        return self.top + self.height - 1

    @property
    def window(self) -> tuple[slice, slice]:
        return slice(max(0, self.top), max(0, self.bottom + 1)), slice(max(0, self.left), max(0, self.right + 1))

    def overlaps(self, other: "Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


class Canvas:
    """A grid of terrain, drawn with integers only so that every machine agrees. `mirror` makes the right half."""

    def __init__(self, width: int, height: int, start_area: Box, max_size: int, random: Random) -> None:
        self.width, self.height, self.random = width, height, random
        self.start_area = start_area
        """Where the left side starts. It is cleared in the end, whatever is drawn there."""
        self.max_size = max_size
        """The size of the largest creature."""
        self.cells = np.full((height, width), ord(FLOOR.glyph), np.uint8)

    def paint(self, where: Box | SquareMask, terrain: Terrain) -> None:
        self.cells[where.window if isinstance(where, Box) else where] = ord(terrain.glyph)

    def having(self, *terrains: Terrain) -> SquareMask:
        return np.isin(self.cells, [ord(terrain.glyph) for terrain in terrains], kind="sort")

    def walkable(self) -> SquareMask:
        return self.having(*(terrain for terrain in TERRAINS if terrain.cost))

    def cover_floor(self, where: SquareMask, terrain: Terrain) -> None:
        self.paint(where & self.having(FLOOR), terrain)

    def patches(self, percent: int, smoothness: int) -> SquareMask:
        """That share of the map: in single squares at smoothness 0, and in ever rounder blobs above it."""
        noise = np.frombuffer(self.random.randbytes(self.cells.size), np.uint8).reshape(self.cells.shape)
        field = noise.astype(np.int64) + noise[::-1, ::-1]
        for _ in range(smoothness):
            field = field + np.roll(field, 1, 0) + np.roll(field, -1, 0)
            field = field + np.roll(field, 1, 1) + np.roll(field, -1, 1)
        found: SquareMask = field < np.sort(field, axis=None)[field.size * percent // 100]
        return found

    def scatter(self, terrain: Terrain, one_in: int, longest: int = 1) -> None:
        """Short straight pieces, on open floor with room to walk round them."""
        for _ in range(max(1, self.cells.size // (2 * one_in))):
            for _attempt in range(8):
                length, upright = self.random.randint(1, longest), self.random.random() < 0.7
                x, y = self.random.randrange(2, self.width // 2), self.random.randrange(2, self.height - 2)
                piece = Box(x, y, 1 if upright else length, length if upright else 1)
                if (self.cells[piece.grown(1).window] == ord(FLOOR.glyph)).all():
                    self.paint(piece, terrain)
                    break

    def mirror(self) -> None:
        by_column = self.cells.T.flatten()
        half = by_column.size // 2
        by_column[-half:] = by_column[half - 1 :: -1]
        self.cells = by_column.reshape(self.width, self.height).T.copy()

    def add_border(self) -> None:
        self.cells[[0, -1], :] = self.cells[:, [0, -1]] = ord(WALL.glyph)

    def rows(self) -> tuple[str, ...]:
        return tuple(row.tobytes().decode() for row in self.cells)
