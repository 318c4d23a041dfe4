"""A map: its terrain, and what can be seen (GR-3) and shot at (GR-4) across it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import tcod.constants
import tcod.los
import tcod.map

from arena.engine.ground import Body, Ground, ground_of
from arena.engine.masks import Mask, Memo, Squares, pack
from arena.engine.squares import Square, footprint
from arena.engine.terrain import BY_GLYPH, TERRAINS, UNDERGROWTH, WALL, Cover, Terrain

Trace = tuple[Cover, Mask]
"""The cover that terrain gives along a line, and the squares where a creature would give some."""


class Grid:
    """Immutable, and made only by `grid_of`, so that every battle on one map shares its caches."""

    def __init__(self, rows: tuple[str, ...], sight: int | None) -> None:
        self.rows, self.sight = rows, sight
        self.width, self.height = len(rows[0]), len(rows)
        self._cells = [BY_GLYPH[glyph] for row in rows for glyph in row]
        glyphs = np.frombuffer("".join(rows).replace(" ", "#").encode(), np.uint8).reshape(self.height, -1)
        self._glyphs = glyphs
        self._clear = np.isin(glyphs, [ord(terrain.glyph) for terrain in TERRAINS if not terrain.opaque])
        self.where: Memo[Terrain, Mask] = Memo(lambda terrain: pack(glyphs == ord(terrain.glyph)), len(TERRAINS))
        self.looks: Memo[Body, tuple[Mask, Mask]] = Memo(self._look, max(500, 20_000_000 // glyphs.size))
        """What a body sees, and the squares that it fills."""
        self.grounds: Memo[tuple[int, bool], Ground] = Memo(self._ground, 16)
        """By a body's size and whether it flies."""
        self._traces: Memo[tuple[Square, Square], tuple[Trace, Trace]] = Memo(
            self._trace_both_ways, max(1000, min(40_000, 100_000_000 // glyphs.size))
        )
        self.near: Memo[tuple[Square, int, int], Mask] = Memo(self._near, 4000)
        """By square, size and radius: every square that close to a body, through walls too."""

    def __getitem__(self, square: Square) -> Terrain:
        x, y = square
        return self._cells[y * self.width + x] if 0 <= x < self.width and 0 <= y < self.height else WALL

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def changed(self, square: Square, terrain: Terrain) -> Grid:
        x, y = square
        row = self.rows[y][:x] + terrain.glyph + self.rows[y][x + 1 :]
        return grid_of((*self.rows[:y], row, *self.rows[y + 1 :]), self.sight)

    def differences(self, other: Grid) -> Mask:
        return pack(self._glyphs != other._glyphs)

    def bit(self, square: Square) -> Mask:
        return 1 << (square[1] * self.width + square[0])

    def mask(self, squares: Iterable[Square]) -> Mask:
        mask = 0
        for square in squares:
            if square in self:
                mask |= self.bit(square)
        return mask

    def squares(self, mask: Mask) -> Squares:
        return Squares(mask, self.width, self.height)

    def sees(self, a: Square, b: Square, a_size: int = 1, b_size: int = 1) -> bool:
        """Either one seeing the other is enough: tcod alone is one-way for a few distant pairs."""
        a_field, a_body = self.looks[a, a_size]
        b_field, b_body = self.looks[b, b_size]
        return bool(a_field & b_body or b_field & a_body)

    def line(self, a: Square, b: Square) -> list[Square]:
        """tcod's line, with both its ends."""
        return [(x, y) for x, y in tcod.los.bresenham(a, b).tolist()]

    def cover(self, attacker: Square, target: Square, bodies: Mask = 0) -> Cover:
        """The lesser cover of the line traced each way, given the squares that creatures fill."""
        (out, out_squares), (back, back_squares) = self._traces[attacker, target]
        if not out and out_squares & bodies:
            out = Cover.HALF
        if not back and back_squares & bodies:
            back = Cover.HALF
        return out if out < back else back

    def _trace_both_ways(self, ends: tuple[Square, Square]) -> tuple[Trace, Trace]:
        attacker, target = ends
        least = Cover.HALF if self[target] is UNDERGROWTH else Cover.NONE

        def trace(from_attacker: list[Square]) -> Trace:
            between = from_attacker[2:-1]
            return max([least, *(self[square].cover for square in between)]), self.mask(between)

        return trace(self.line(attacker, target)), trace(self.line(target, attacker)[::-1])

    def _look(self, body: Body) -> tuple[Mask, Mask]:
        square, size = body
        if size > 1:
            parts = [self.looks[part, 1] for part in footprint(square, size) if part in self]
            field = 0
            for seen, _ in parts:
                field |= seen
            return field, sum(bit for _, bit in parts)
        algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        field = pack(tcod.map.compute_fov(self._clear, (square[1], square[0]), algorithm=algorithm))
        if self.sight is not None:
            field &= self.near[square, 1, self.sight]
        return field, self.bit(square)

    def _near(self, key: tuple[Square, int, int]) -> Mask:
        (x, y), size, radius = key
        left, right = max(0, x - radius), min(self.width, x + size + radius)
        row = ((1 << max(0, right - left)) - 1) << left
        return sum(row << (j * self.width) for j in range(max(0, y - radius), min(self.height, y + size + radius)))

    def _ground(self, build: tuple[int, bool]) -> Ground:
        size, flying = build
        costs = bytes(int(terrain.flyable) if flying else terrain.cost for terrain in self._cells)
        return ground_of(costs, self.width, size)


@lru_cache(maxsize=24)
def grid_of(rows: tuple[str, ...], sight: int | None = None, /) -> Grid:
    return Grid(rows, sight)
