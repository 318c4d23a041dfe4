"""Whether everyone can stand where a scenario file puts them."""

from collections.abc import Iterable, Iterator
from typing import Self

import attrs

from arena.engine.map.squares import Square, footprint
from arena.engine.map.terrain import BY_GLYPH, DOOR
from arena.engine.schema import Place
from arena.scenario.complaints import Complaint
from arena.scenario.plan import Plan, Role


@attrs.frozen
class Body:
    id: str
    place: Place
    square: Square | None
    size: int
    flying: bool = False
    sure: bool = True
    """It is there from the start, so nobody else can be. A reinforcement takes the nearest free square."""

    @classmethod
    def of(cls, role: Role, size: int, flying: bool, ruleset: str = "") -> Self:
        sure = role.arrives == 1 and role.present(ruleset)
        return cls(role.id, ("units", role.index, "at"), role.square, size, flying, sure)


def misplaced(plan: Plan, bodies: Iterable[Body], ruleset: str = "") -> Iterator[Complaint]:
    """Of these units, and of the props that there are under the ruleset."""
    props = [
        Body(one.id, ("props", one.index, "at"), one.square, one.size) for one in plan.fixtures if ruleset in one.own
    ]
    taken: dict[Square, str] = {}
    for body in [*props, *bodies] if plan.rows else ():
        squares = footprint(body.square, body.size) if body.square else ()
        for square in squares:
            fault = _ground_fault(plan.rows, square, body.flying)
            if not fault and body.sure and square in taken:
                fault = f"is already taken by {taken[square]!r}"
            if fault:
                fills = f"it fills {body.size} x {body.size} squares, and " if square != body.square else ""
                yield plan.document.complaint(body.place, f"{fills}[{square[0]}, {square[1]}] {fault}")
                break
        if body.sure:
            taken = dict.fromkeys(squares, body.id) | taken


def _ground_fault(rows: tuple[str, ...], square: Square, flying: bool) -> str | None:
    x, y = square
    if not (0 <= x < len(rows[0]) and 0 <= y < len(rows)):
        return f"is off the map, which runs from [0, 0] to [{len(rows[0]) - 1}, {len(rows) - 1}]"
    terrain = BY_GLYPH[rows[y][x]]
    if terrain is DOOR or not (terrain.flyable if flying else terrain.cost):
        return f"is in {'' if terrain.name.endswith('s') else 'a '}{terrain.name} ({terrain.glyph})"
    return None
