"""Checks that every unit and prop can stand where its file puts it."""

from collections.abc import Iterator, Mapping

from arena.engine.map.squares import Square, footprint
from arena.engine.map.terrain import DOOR
from arena.engine.state.summaries import Build
from arena.scenario.errors import Diagnostic
from arena.scenario.model.specs import PropSpec, ScenarioSpec, UnitSpec


def placement_errors(spec: ScenarioSpec, builds: Mapping[UnitSpec, Build], ruleset: str = "") -> Iterator[Diagnostic]:
    """The errors in placing these units, and the props that there are under the ruleset."""
    placed: list[tuple[PropSpec | UnitSpec, Build]] = [(p, Build(1, p.size)) for p in spec.props if p.present(ruleset)]
    taken: dict[Square, str] = {}
    for one, build in [*placed, *builds.items()] if spec.rows else ():
        # A reinforcement takes the nearest free square, so others may start on its own.
        at_start = isinstance(one, PropSpec) or (one.arrives == 1 and not one.reserve and one.present(ruleset))
        squares = footprint(one.square, build.size) if one.square else ()
        for square in squares:
            fault = _terrain_error(spec, square, build.flying, at_start)
            if not fault and at_start and square in taken:
                fault = f"is already taken by {taken[square]!r}"
            if fault:
                fills = f"it fills {build.size} x {build.size} squares, and " if square != one.square else ""
                yield spec.document.error_at((*one.place, "at"), f"{fills}{list(square)} {fault}")
                break
        if at_start:
            taken = dict.fromkeys(squares, one.id) | taken


def off_map(spec: ScenarioSpec) -> str:
    return f"is off the map, which runs from [0, 0] to [{len(spec.rows[0]) - 1}, {len(spec.rows) - 1}]"


def _terrain_error(spec: ScenarioSpec, square: Square, flying: bool, at_start: bool) -> str | None:
    if not spec.on_map(square):
        return off_map(spec)
    first, *later = spec.terrains_at(square)
    possible = [first] if at_start else [first, *later]
    if not any(one is not DOOR and (one.flyable if flying else one.cost) for one in possible):
        return f"is in {'' if first.name.endswith('s') else 'a '}{first.name} ({first.glyph})"
    return None
