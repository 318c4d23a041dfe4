"""Who stands where, and the distances, lines and cover between them."""

from collections.abc import Mapping
from typing import Any

from arena.engine.map.grid import Grid
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square, footprint, gap
from arena.engine.map.terrain import Cover
from arena.engine.state.components import Component, Down, Unit


class Layout:
    """The answers given about one arrangement of creatures on one map. Clones share it until something moves."""

    __slots__ = ("bodies", "cover", "opposition", "ranges", "spare", "views", "within")

    def __init__(self) -> None:
        self.opposition: dict[str, tuple[list[str], Mask]] = {}
        self.ranges: dict[tuple[str, Square | None], dict[str, int]] = {}
        self.within: dict[tuple[str, int, int, Square | None], list[str]] = {}
        self.cover: dict[tuple[str, str], Cover] = {}
        self.bodies: dict[str | None, Mask] = {}
        self.views: dict[tuple[str, frozenset[str], Grid], tuple[list[str], Layout]] = {}
        self.spare: dict[Any, Any] | None = None

    def after_move(self, alliance: str) -> "Layout":
        """What still holds once one of that alliance has moved: its enemies are where they were."""
        layout = Layout()
        if alliance in self.opposition:
            layout.opposition[alliance] = self.opposition[alliance]
        return layout


class Placement:
    """The part of a `Battle` that answers questions about squares."""

    __slots__ = ("_layout", "grid", "squares", "stores", "units")

    grid: Grid
    units: Mapping[str, Unit]
    squares: dict[str, Square]
    """Of every creature on the map. Changed only through `Battle.place`."""
    stores: dict[type[Component], Mapping[str, Any]]
    _layout: Layout

    @property
    def layout(self) -> dict[Any, Any]:
        """For a ruleset's own answers. It is emptied when a creature moves or goes down, or the map changes."""
        if self._layout.spare is None:
            self._layout.spare = {}
        return self._layout.spare

    def narrow_to(self, alliance: str, seen: frozenset[str]) -> list[str]:
        """Give a clone that is becoming a view a layout of its side's own, and list the enemies to take out of it."""
        views, key = self._layout.views, (alliance, seen, self.grid)
        if key not in views:
            unseen = [who for who, unit in self.units.items() if who not in seen and unit.alliance != alliance]
            views[key] = unseen, Layout()
        unseen, self._layout = views[key]
        return unseen

    def standing(self, who: str) -> bool:
        return who in self.squares and who not in self.stores[Down]

    def hostile(self, a: str, b: str) -> bool:
        return self.units[a].alliance != self.units[b].alliance

    def enemies(self, who: str) -> list[str]:
        """Those standing on the map."""
        return list(self._opposition(self.units[who].alliance)[0])

    def _opposition(self, alliance: str) -> tuple[list[str], Mask]:
        """A side's standing enemies, and the squares that they fill."""
        found = self._layout.opposition.get(alliance)
        if found is None:
            units, down, near, enemies, mask = self.units, self.stores[Down], self.grid.near, [], 0
            for who, square in self.squares.items():
                unit = units[who]
                if unit.alliance != alliance and who not in down:
                    enemies.append(who)
                    mask |= near[square, unit.size, 0]
            found = self._layout.opposition[alliance] = enemies, mask
        return found

    def opposed(self, who: str) -> Mask:
        """The squares that its standing enemies fill."""
        return self._opposition(self.units[who].alliance)[1]

    def ranges(self, who: str, at: Square | None = None) -> Mapping[str, int]:
        """The distance to each standing enemy, from its square or another."""
        found = self._layout.ranges.get((who, at))
        if found is None:
            units, squares = self.units, self.squares
            here, size = at or squares[who], units[who].size
            found = {}
            for enemy in self._opposition(units[who].alliance)[0]:
                found[enemy] = gap(here, size, squares[enemy], units[enemy].size)
            self._layout.ranges[who, at] = found
        return found

    def allies(self, who: str) -> list[str]:
        """Those standing on the map, itself aside."""
        units, down = self.units, self.stores[Down]
        ours = units[who].alliance
        return [other for other in self.squares if units[other].alliance == ours and other != who and other not in down]

    def enemies_within(self, who: str, nearest: int, farthest: int, at: Square | None = None) -> list[str]:
        """Standing enemies in that span and in its line of sight, from its square or another."""
        key = who, nearest, farthest, at
        found = self._layout.within.get(key)
        if found is None:
            grid, unit, here, found = self.grid, self.units[who], at or self.squares[who], []
            if farthest > 1 or self._opposition(unit.alliance)[1] & grid.near[here, unit.size, 1]:
                field, body = grid.looks[here, unit.size]
                for enemy, apart in self.ranges(who, at).items():
                    if nearest <= (apart or 1) <= farthest:
                        their_field, their_body = grid.looks[self.squares[enemy], self.units[enemy].size]
                        if apart <= 1 or field & their_body or their_field & body:
                            found.append(enemy)
            self._layout.within[key] = found
        return found.copy()

    def distance(self, a: str, b: str) -> int:
        return gap(self.squares[a], self.units[a].size, self.squares[b], self.units[b].size)

    def in_line(self, a: str, b: str) -> bool:
        """Whether nothing blocks sight between them. Hiding and blindness do not come into it."""
        return self.grid.sees(self.squares[a], self.squares[b], self.units[a].size, self.units[b].size)

    def body(self, who: str) -> tuple[Square, ...]:
        return footprint(self.squares[who], self.units[who].size)

    def bodies(self, but: str | None = None) -> Mask:
        """The squares that standing creatures fill, with one left out if it is named."""
        mask = self._layout.bodies.get(but)
        if mask is None:
            units, down, near, mask = self.units, self.stores[Down], self.grid.near, 0
            for who, square in self.squares.items():
                if who not in down and who != but:
                    mask |= near[square, units[who].size, 0]
            self._layout.bodies[but] = mask
        return mask

    def at(self, square: Square) -> str | None:
        """Who stands there."""
        if square in self.grid and self.bodies() & self.grid.bit(square):
            for who, corner in self.squares.items():
                if not gap(square, 1, corner, self.units[who].size) and self.standing(who):
                    return who
        return None

    def cover(self, attacker: str, target: str, origin: Square | None = None, at: Square | None = None) -> Cover:
        """GR-4, between their squares or two others. Large creatures use their clearest line."""
        if origin or at:
            return self._cover(attacker, target, origin, at)
        found = self._layout.cover.get((attacker, target))
        if found is None:
            found = self._layout.cover[attacker, target] = self._cover(attacker, target, None, None)
        return found

    def _cover(self, attacker: str, target: str, origin: Square | None, at: Square | None) -> Cover:
        grid, squares, others = self.grid, self.squares, self.bodies()
        size, target_size = self.units[attacker].size, self.units[target].size
        # A line leaves out its own ends, so a small creature gives none from where it stands.
        if (origin or size > 1 or target_size > 1) and attacker in squares:
            others &= ~grid.near[squares[attacker], size, 0]
        if (at or size > 1 or target_size > 1) and target in squares:
            others &= ~grid.near[squares[target], target_size, 0]
        origin, at = origin or squares[attacker], at or squares[target]
        if size == target_size == 1:
            return grid.cover(origin, at, others)
        pairs = [(a, b) for a in footprint(origin, size) for b in footprint(at, target_size) if a in grid and b in grid]
        return min((grid.cover(a, b, others) for a, b in pairs if grid.sees(a, b)), default=Cover.HALF)
