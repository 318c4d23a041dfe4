"""Checks that every unit and prop can stand where its file puts it."""

from collections.abc import Iterator, Mapping

from arena.engine.map.squares import Square, footprint
from arena.engine.map.terrain import BY_GLYPH, DOOR
from arena.engine.state.summaries import Build
from arena.scenario.errors import Diagnostic
from arena.scenario.model.specs import PropSpec, ScenarioSpec, UnitSpec


def placement_errors(spec: ScenarioSpec, builds: Mapping[UnitSpec, Build], ruleset: str = "") -> Iterator[Diagnostic]:
    """The errors in placing these units, and the props that there are under the ruleset."""
    placed: list[tuple[PropSpec | UnitSpec, Build]] = [(p, Build(1, p.size)) for p in spec.props if ruleset in p.own]
    taken: dict[Square, str] = {}
    for one, build in [*placed, *builds.items()] if spec.rows else ():
        # A reinforcement takes the nearest free square, so others may start on its own.
        at_start = isinstance(one, PropSpec) or (one.arrives == 1 and one.present(ruleset))
        squares = footprint(one.square, build.size) if one.square else ()
        for square in squares:
            fault = _terrain_error(spec.rows, square, build.flying)
            if not fault and at_start and square in taken:
                fault = f"is already taken by {taken[square]!r}"
            if fault:
                fills = f"it fills {build.size} x {build.size} squares, and " if square != one.square else ""
                yield spec.document.error_at((*one.place, "at"), f"{fills}{list(square)} {fault}")
                break
        if at_start:
            taken = dict.fromkeys(squares, one.id) | taken


def _terrain_error(rows: tuple[str, ...], square: Square, flying: bool) -> str | None:
    x, y = square
    if not (0 <= x < len(rows[0]) and 0 <= y < len(rows)):
        return f"is off the map, which runs from [0, 0] to [{len(rows[0]) - 1}, {len(rows) - 1}]"
    terrain = BY_GLYPH[rows[y][x]]
    if terrain is DOOR or not (terrain.flyable if flying else terrain.cost):
        return f"is in {'' if terrain.name.endswith('s') else 'a '}{terrain.name} ({terrain.glyph})"
    return None
