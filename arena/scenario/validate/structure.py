"""The checks of a scenario file that hold under every ruleset: of its ids, teams, objectives and squares."""

from collections.abc import Iterator, Sequence

import attrs

from arena.engine.errors import nearest
from arena.engine.map.terrain import BY_GLYPH, EXIT
from arena.engine.schema import Place
from arena.engine.state.summaries import Build
from arena.engine.state.terms import Goal, Objective, Team, Terms
from arena.scenario.errors import Diagnostic
from arena.scenario.model.specs import ScenarioSpec, UnitSpec
from arena.scenario.validate.placement import placement_errors
from arena.scenario.validate.triggers import naming_errors, trigger_errors


def check_structure(spec: ScenarioSpec) -> ScenarioSpec:
    """Add its errors to its document, and give it back."""
    document, names = spec.document, [team.name for team in spec.teams]
    first: dict[str, Place] = {}
    for who, place in [*((unit.id, unit.place) for unit in spec.units), *((one.id, one.place) for one in spec.props)]:
        if who and first.setdefault(who, place) != place:
            line = document.line((*first[who], "id"))
            document.add_error((*place, "id"), f"is repeated; see also line {line}" if line else "is repeated")
    for unit in spec.units:
        if unit.team and names and all(names) and unit.team not in names:
            cause = f"there is no team {unit.team!r}{nearest(unit.team, names)}"
            document.add_error((*unit.place, "team"), cause)
    if spec.units or spec.table.units == []:
        document.errors += missing_units(spec, spec.units)
    for place, cause in (*_ally_errors(spec), *trigger_errors(spec)):
        document.add_error(place, cause)
    for place, team, objective in _objectives(spec):
        for key, cause in _objective_errors(spec, team, objective):
            document.add_error((*place, key), cause)
    # Size and flight depend on the ruleset, so here every unit is as easy to place as can be.
    document.errors += placement_errors(spec, dict.fromkeys(spec.units, Build(1, flying=True)))
    return spec


def missing_units(spec: ScenarioSpec, present: Sequence[UnitSpec], when: str = "") -> Iterator[Diagnostic]:
    """An error for each team or objective that lacks its units."""
    ids, error_at = [unit.id for unit in present], spec.document.error_at
    for index, team in enumerate(spec.teams):
        if team.name and not any(unit.team == team.name for unit in present):
            yield error_at(("teams", index), f"has nobody in it{when}")
        elif team.name and all(unit.reserve for unit in present if unit.team in _side(spec, team)):
            yield error_at(("teams", index), f"has only units that a trigger brings in{when}, so it loses at once")
    yield from (error_at(*error) for error in naming_errors(spec, present, when))
    for place, team, objective in _objectives(spec):
        for who in [who for who in objective.units if who not in ids][:10]:
            yield error_at((*place, "units"), f"there is no unit {who!r}{when or nearest(who, ids)}")
        members = sum(unit.team == team.name for unit in present)
        if objective.goal is Goal.ESCAPE and 0 < members < objective.count:
            yield error_at((*place, "count"), f"is more than the {members} in the team{when}")


def _objectives(spec: ScenarioSpec) -> Iterator[tuple[Place, Team, Objective]]:
    for index, team in enumerate(spec.teams):
        for number, objective in enumerate(team.objectives):
            yield ("teams", index, "objectives", number), team, objective
    teams = {team.name: team for team in spec.teams}
    for index, trigger in enumerate(spec.triggers):
        for name, objectives in trigger.objectives:
            for objective in objectives if name in teams else ():
                yield ("triggers", index, "objectives"), attrs.evolve(teams[name], objectives=objectives), objective


def _side(spec: ScenarioSpec, team: Team) -> tuple[str, ...]:
    """A team and its allies."""
    names = [one.name for one in spec.teams]
    teams = (attrs.evolve(one, allies=tuple(ally for ally in one.allies if ally in names)) for one in spec.teams)
    return Terms("", "", tuple(teams)).alliances[team.name]


def _ally_errors(spec: ScenarioSpec) -> Iterator[tuple[Place, str]]:
    for index, team in enumerate(spec.teams):
        place, others = ("teams", index, "allies"), [one.name for one in spec.teams if one is not team]
        for ally in [ally for ally in team.allies if ally not in others][:10]:
            yield place, f"there is no other team {ally!r}{nearest(ally, others)}"
        if team.allies and others and len(_side(spec, team)) == len(spec.teams):
            yield place, "every team is on one side, so there is nobody to fight"


def _objective_errors(spec: ScenarioSpec, team: Team, objective: Objective) -> Iterator[tuple[str, str]]:
    rows = spec.rows
    for unit in (unit for unit in spec.units if unit.id in objective.units):
        if objective.goal is Goal.DEFEAT and unit.team in _side(spec, team):
            yield (
                "units",
                f"{unit.id!r} is of {'this' if unit.team == team.name else 'an allied'} team, not an enemy",
            )
        if objective.goal is Goal.ESCAPE and unit.team != team.name:
            yield "units", f"{unit.id!r} is not of this team"
    if objective.rounds > spec.table.round_limit:
        yield "rounds", f"is past the round_limit of {spec.table.round_limit}"
    if objective.goal is Goal.HOLD and any(other.goal is Goal.HOLD and other != objective for other in team.objectives):
        yield "goal", "a team can have only one piece of ground to hold"
    made = [change.becomes for trigger in spec.triggers for change in trigger.terrain]
    if objective.goal is Goal.ESCAPE and rows and not any(EXIT.glyph in glyphs for glyphs in (*rows, *made)):
        yield "goal", f"the map has no exit ({EXIT.glyph}) to escape by"
    for x, y in objective.squares if rows else ():
        if not spec.on_map((x, y)):
            yield "squares", f"[{x}, {y}] is off the map"
        elif not any(terrain.flyable for terrain in spec.terrains_at((x, y))):
            yield "squares", f"nobody can stand on [{x}, {y}]: {BY_GLYPH[rows[y][x]].name}"
