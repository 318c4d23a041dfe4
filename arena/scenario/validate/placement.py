"""Checks that every unit and prop can stand where its file puts it."""

from collections.abc import Iterable, Iterator
from typing import Self

import attrs

from arena.engine.map.squares import Square, footprint
from arena.engine.map.terrain import BY_GLYPH, DOOR
from arena.engine.schema import Place
from arena.scenario.errors import Diagnostic
from arena.scenario.model.specs import ScenarioSpec, UnitSpec


@attrs.frozen
class Placement:
    """The squares that a unit or a prop is to fill."""

    id: str
    place: Place
    square: Square | None
    size: int
    flying: bool = False
    at_start: bool = True
    """It is there from the start, so nobody else can be. A reinforcement takes the nearest free square."""

    @classmethod
    def of(cls, unit: UnitSpec, size: int, flying: bool, ruleset: str = "") -> Self:
        at_start = unit.arrives == 1 and unit.present(ruleset)
        return cls(unit.id, ("units", unit.index, "at"), unit.square, size, flying, at_start)


def placement_errors(spec: ScenarioSpec, placements: Iterable[Placement], ruleset: str = "") -> Iterator[Diagnostic]:
    """The errors in placing these units, and the props that there are under the ruleset."""
    props = [
        Placement(one.id, ("props", one.index, "at"), one.square, one.size) for one in spec.props if ruleset in one.own
    ]
    taken: dict[Square, str] = {}
    for placement in [*props, *placements] if spec.rows else ():
        squares = footprint(placement.square, placement.size) if placement.square else ()
        for square in squares:
            fault = _terrain_error(spec.rows, square, placement.flying)
            if not fault and placement.at_start and square in taken:
                fault = f"is already taken by {taken[square]!r}"
            if fault:
                fills = (
                    f"it fills {placement.size} x {placement.size} squares, and " if square != placement.square else ""
                )
                yield spec.document.error_at(placement.place, f"{fills}[{square[0]}, {square[1]}] {fault}")
                break
        if placement.at_start:
            taken = dict.fromkeys(squares, placement.id) | taken


def _terrain_error(rows: tuple[str, ...], square: Square, flying: bool) -> str | None:
    x, y = square
    if not (0 <= x < len(rows[0]) and 0 <= y < len(rows)):
        return f"is off the map, which runs from [0, 0] to [{len(rows[0]) - 1}, {len(rows) - 1}]"
    terrain = BY_GLYPH[rows[y][x]]
    if terrain is DOOR or not (terrain.flyable if flying else terrain.cost):
        return f"is in {'' if terrain.name.endswith('s') else 'a '}{terrain.name} ({terrain.glyph})"
    return None
