"""A scenario's map with its units, in text, ruled so that squares can be read off it."""

from collections.abc import Iterator

from arena.engine.map.squares import Square, footprint
from arena.engine.map.terrain import WALL
from arena.engine.rules.registry import load_ruleset
from arena.scenario.labels import christen
from arena.scenario.plan import Role
from arena.scenario.written import Written

_HELD = "* "


def draw(scenario: Written, ruleset: str | None) -> list[str]:
    """Under a ruleset that it can be set up for; without one, every unit is drawn on one square."""
    plan, sizes = scenario.plan, {}
    roles = [role for role in scenario.roles if role.id and (ruleset is None or role.present(ruleset))]
    if not plan.rows:
        return []
    if ruleset is not None:
        sizes = {one.id: load_ruleset(ruleset).build(one.sheet).size for one in scenario.setup(ruleset).recruits}
    marks = {square: _HELD for team in plan.teams for objective in team.objectives for square in objective.squares}
    legend = [f"{_HELD} ground to hold"] if marks else []
    for fixture in plan.fixtures:
        marks |= dict.fromkeys(footprint(fixture.square, fixture.size) if fixture.square else (), fixture.glyph[:1] * 2)
        legend.append(f"{fixture.glyph[:1] * 2} {fixture.name}")
    labelled = list(zip(roles, christen(roles, plan.teams), strict=True))
    for role, (_, label) in sorted(labelled, key=lambda pair: -pair[0].arrives):
        marks |= dict.fromkeys(footprint(role.square, sizes.get(role.id, 1)) if role.square else (), label)
    units = [f"{label} {name}: {_about(role)}" for role, (name, label) in labelled]
    return [*_ruled(plan.rows, marks), "", *(f"    {line}" for line in (*units, *legend))]


def _ruled(rows: tuple[str, ...], marks: dict[Square, str]) -> Iterator[str]:
    yield "    " + "".join(f"{x:<10}" for x in range(0, len(rows[0]), 5)).rstrip()
    for y, row in enumerate(rows):
        cells = (marks.get((x, y)) or glyph + (glyph if glyph == WALL.glyph else " ") for x, glyph in enumerate(row))
        yield f"{y:>3} {''.join(cells)}".rstrip()


def _about(role: Role) -> str:
    parts = [f"id {role.id}", f"team {role.team}"]
    parts += [f"at [{role.square[0]}, {role.square[1]}]"] if role.square else []
    parts += [f"arrives in round {role.arrives}"] if role.arrives > 1 else []
    parts += [f"only under {', '.join(role.rulesets)}"] if role.rulesets else []
    return ", ".join(parts)
