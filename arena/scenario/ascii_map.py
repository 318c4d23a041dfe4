"""Draws a scenario's map and units as text, with rulers."""

from collections.abc import Iterator

from arena.engine.map.squares import Square, footprint
from arena.engine.map.terrain import BRAZIER, WALL
from arena.engine.rules.registry import load_ruleset
from arena.scenario.from_file import FileScenario
from arena.scenario.model.labels import names_and_labels
from arena.scenario.model.specs import UnitSpec

_LEVER, _PLATE = "\\ ", "o "


def draw_map(scenario: FileScenario, ruleset: str | None) -> list[str]:
    """The lines of the map and its key. Without a ruleset, every unit is drawn on one square."""
    spec, sizes = scenario.spec, {}
    units = [unit for unit in scenario.units if unit.id and (ruleset is None or unit.present(ruleset))]
    if not spec.rows:
        return []
    if ruleset is not None:
        setup = scenario.setup(ruleset)
        sizes = {one.id: load_ruleset(ruleset).build(one.sheet).size for one in setup.recruits + setup.reserves}
    held = "x " if any(BRAZIER.glyph in row for row in spec.rows) else "* "
    marks = {square: held for team in spec.teams for objective in team.objectives for square in objective.squares}
    legend = [f"{held} ground to hold"] if marks else []
    for trigger in spec.triggers:
        for name, square, glyphs in (("lever", trigger.when.lever, _LEVER), ("plate", trigger.when.plate, _PLATE)):
            if square and marks.get(square) != glyphs:
                marks[square] = glyphs
                legend.append(f"{glyphs} {name} at {list(square)}")
    for prop in spec.props:
        marks |= dict.fromkeys(footprint(prop.square, prop.size) if prop.square else (), prop.glyph[:1] * 2)
        legend.append(f"{prop.glyph[:1] * 2} {prop.name}")
    labelled = list(zip(units, names_and_labels(units, spec.teams), strict=True))
    for unit, (_, label) in sorted(labelled, key=lambda pair: (not pair[0].reserve, -pair[0].arrives)):
        marks |= dict.fromkeys(footprint(unit.square, sizes.get(unit.id, 1)) if unit.square else (), label)
    key = [f"{label} {name}: {_about(unit)}" for unit, (name, label) in labelled]
    return [*_ruled(spec.rows, marks), "", *(f"    {line}" for line in (*key, *legend))]


def _ruled(rows: tuple[str, ...], marks: dict[Square, str]) -> Iterator[str]:
    yield "    " + "".join(f"{x:<10}" for x in range(0, len(rows[0]), 5)).rstrip()
    for y, row in enumerate(rows):
        cells = (marks.get((x, y)) or glyph + (glyph if glyph == WALL.glyph else " ") for x, glyph in enumerate(row))
        yield f"{y:>3} {''.join(cells)}".rstrip()


def _about(unit: UnitSpec) -> str:
    parts = [f"id {unit.id}", f"team {unit.team}"]
    parts += [f"at [{unit.square[0]}, {unit.square[1]}]"] if unit.square else []
    parts += [f"arrives in round {unit.arrives}"] if unit.arrives > 1 else []
    parts += ["brought in by a trigger"] if unit.reserve else []
    parts += [f"only under {', '.join(unit.rulesets)}"] if unit.rulesets else []
    return ", ".join(parts)
