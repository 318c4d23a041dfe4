"""A map: its terrain, and what can be seen (GR-3) and shot at (GR-4) across it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache

import numpy as np
import tcod.constants
import tcod.los
import tcod.map

from arena.engine.map.ground import Body, Ground, ground_of
from arena.engine.map.masks import Mask, Memo, Squares, pack, unpack
from arena.engine.map.squares import Direction, Square, footprint, shifted
from arena.engine.map.terrain import BY_GLYPH, TERRAINS, UNDERGROWTH, WALL, Cover, Terrain


class Grid:
    """Immutable, and made only by `grid_of`, so that every battle on one map shares its caches."""

    def __init__(self, rows: tuple[str, ...], sight: int | None, smoke: Mask = 0) -> None:
        self.rows, self.sight, self.smoke = rows, sight, smoke
        self.width, self.height = len(rows[0]), len(rows)
        self._cells = [BY_GLYPH[glyph] for row in rows for glyph in row]
        glyphs = np.frombuffer("".join(rows).replace(" ", "#").encode(), np.uint8).reshape(self.height, -1)
        self._glyphs = glyphs
        self._clear = np.isin(glyphs, [ord(terrain.glyph) for terrain in TERRAINS if not terrain.opaque])
        if smoke:
            self._clear &= ~unpack(smoke, self.width, self.height)
        self.where: Memo[Terrain, Mask] = Memo(lambda terrain: pack(glyphs == ord(terrain.glyph)), len(TERRAINS))
        self.looks: Memo[Body, tuple[Mask, Mask]] = Memo(self._look, max(500, 20_000_000 // glyphs.size))
        """What a body sees, and the squares that it fills."""
        self.grounds: Memo[tuple[int, bool] | tuple[int, bool, bool], Ground] = Memo(self._ground, 16)
        """By a body's size, whether it flies and, if it can squeeze, True."""
        self.bare = pack(glyphs != ord(UNDERGROWTH.glyph))
        """The squares that a glance is enough to search."""
        self._column = sum(1 << y * self.width for y in range(self.height))
        self._lines = _lines_across(self.width)
        self._half, self._three_quarters = (
            sum(self.where[terrain] for terrain in TERRAINS if terrain.cover is cover)
            for cover in (Cover.HALF, Cover.THREE_QUARTERS)
        )
        self.near: Memo[tuple[Square, int, int], Mask] = Memo(self._near, 4000)
        """By square, size and radius: every square that close to a body, through walls too."""

    @cached_property
    def solid(self) -> Mask:
        """The squares whose terrain blocks sight."""
        return self._all(lambda terrain: terrain.opaque)

    @cached_property
    def flammable(self) -> Mask:
        return self._all(lambda terrain: terrain.burns)

    @cached_property
    def breakable(self) -> Mask:
        return self._all(lambda terrain: terrain.toughness > 0)

    @cached_property
    def movable(self) -> Mask:
        return self._all(lambda terrain: terrain.movable)

    def _all(self, wanted: Callable[[Terrain], bool]) -> Mask:
        return sum(self.where[terrain] for terrain in TERRAINS if wanted(terrain))

    def beside(self, squares: Mask) -> Mask:
        """The squares next to these, not counting diagonals."""
        across = (squares & ~self._column) >> 1 | squares << 1 & ~self._column
        return (across | squares << self.width | squares >> self.width) & (1 << self.width * self.height) - 1

    def __getitem__(self, square: Square) -> Terrain:
        x, y = square
        return self._cells[y * self.width + x] if 0 <= x < self.width and 0 <= y < self.height else WALL

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    @property
    def lit(self) -> Grid:
        """The same map with no smoke and no limit on sight, for what only walls stop."""
        return self if self.sight is None and not self.smoke else grid_of(self.rows, None)

    def changed(self, square: Square, terrain: Terrain) -> Grid:
        return self.with_terrain({square: terrain})

    def with_terrain(self, changes: Mapping[Square, Terrain]) -> Grid:
        rows = list(self.rows)
        for (x, y), terrain in changes.items():
            rows[y] = rows[y][:x] + terrain.glyph + rows[y][x + 1 :]
        return grid_of(tuple(rows), self.sight, self.smoke)

    def with_smoke(self, smoke: Mask) -> Grid:
        return self if smoke == self.smoke else grid_of(self.rows, self.sight, smoke)

    def differences(self, other: Grid) -> Mask:
        return pack(self._glyphs != other._glyphs)

    def bit(self, square: Square) -> Mask:
        return 1 << (square[1] * self.width + square[0])

    def mask(self, squares: Iterable[Square]) -> Mask:
        mask, width, height = 0, self.width, self.height
        for x, y in squares:
            if 0 <= x < width and 0 <= y < height:
                mask |= 1 << (y * width + x)
        return mask

    def squares(self, mask: Mask) -> Squares:
        return Squares(mask, self.width, self.height)

    def sees(self, a: Square, b: Square, a_size: int = 1, b_size: int = 1) -> bool:
        """Either one seeing the other is enough: at long range, tcod now and then gives the two different answers."""
        a_field, a_body = self.looks[a, a_size]
        b_field, b_body = self.looks[b, b_size]
        return bool(a_field & b_body or b_field & a_body)

    def line(self, a: Square, b: Square) -> list[Square]:
        """tcod's line, with both its ends."""
        return [(x, y) for x, y in tcod.los.bresenham(a, b).tolist()]

    def cover(self, attacker: Square, target: Square, bodies: Mask = 0) -> Cover:
        """The lesser cover of the line traced each way, given the squares that creatures fill."""
        (x, y), (tx, ty), width = attacker, target, self.width
        out, back = self._lines[tx - x, ty - y]
        corner = (y if y < ty else ty) * width + (x if x < tx else tx)
        if (bars := self._three_quarters >> corner) and out & bars and back & bars:
            return Cover.THREE_QUARTERS
        shields = (self._half | bodies) >> corner | bars
        if (out & shields and back & shields) or self._cells[ty * width + tx] is UNDERGROWTH:
            return Cover.HALF
        return Cover.NONE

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
        if self.smoke:
            field &= self.near[square, 1, 1] | (0 if self.smoke & self.bit(square) else ~self.smoke)
        return field, self.bit(square)

    def _near(self, key: tuple[Square, int, int]) -> Mask:
        (x, y), size, radius = key
        left, right = max(0, x - radius), min(self.width, x + size + radius)
        row = ((1 << max(0, right - left)) - 1) << left
        top, bottom = max(0, y - radius), min(self.height, y + size + radius)
        return (self._column >> (self.height - max(0, bottom - top)) * self.width) * row << top * self.width

    def _ground(self, build: tuple[int, bool] | tuple[int, bool, bool]) -> Ground:
        size, flying, *squeezes = build
        costs = bytes(int(terrain.flyable) if flying else terrain.cost for terrain in self._cells)
        return ground_of(costs, self.width, size, any(squeezes))


@lru_cache(maxsize=16)
def _lines_across(width: int) -> Memo[Direction, tuple[Mask, Mask]]:
    """By the offset from attacker to target: the squares that can give cover on the line traced each way.

    A line has one shape wherever it lies, so each is kept once, in the top left corner of the map.
    """

    def both_ways(offset: Direction) -> tuple[Mask, Mask]:
        attacker = max(0, -offset[0]), max(0, -offset[1])
        target = shifted(attacker, offset)
        out, back = (
            sum(1 << (y * width + x) for x, y in line[2:-1].tolist())
            for line in (tcod.los.bresenham(attacker, target), tcod.los.bresenham(target, attacker)[::-1])
        )
        return out, back

    return Memo(both_ways, 4000)


_shared_grid = lru_cache(maxsize=48)(Grid)


def grid_of(rows: tuple[str, ...], sight: int | None = None, smoke: Mask = 0, /) -> Grid:
    """The one grid of this map, with sight limited and blocked by smoke as given."""
    return _shared_grid(rows, sight, smoke)
