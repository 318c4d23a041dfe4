"""A scenario file's teams: who plays them, and what they must do to win."""

import re
from collections.abc import Callable, Iterator, Sequence

from arena.engine.errors import nearest
from arena.engine.map.terrain import BY_GLYPH, EXIT
from arena.engine.schema import Place
from arena.engine.state.setup import Goal, Objective, Team
from arena.scenario.complaints import Complaint
from arena.scenario.document import Document
from arena.scenario.entries import MOST_OBJECTIVES, MOST_TEAMS, ObjectiveEntry, TeamEntry
from arena.scenario.plan import Plan, Role
from arena.scenario.text import tidy

PLAYER, ENEMY = "player", "tactician"

AiFault = Callable[[str], str | None]
"""Says what is wrong with an AI's name. Scenarios hold AIs only by name, so whoever knows them passes this in."""

# For each goal, the keys that it needs and those that it may have.
_KEYS = {
    Goal.DEFEAT: ((), ("units",)),
    Goal.SURVIVE: (("rounds",), ()),
    Goal.ESCAPE: ((), ("units", "count")),
    Goal.HOLD: (("rounds", "squares"), ()),
    Goal.PROTECT: (("units",), ()),
}


def read_teams(document: Document, data: object, ai_fault: AiFault | None) -> tuple[Team, ...]:
    teams: list[Team] = []
    for index, table in document.listed(("teams",), data, MOST_TEAMS):
        place = ("teams", index)
        entry, _ = document.salvage(TeamEntry, place, table, required=("name",))
        name, control = tidy(entry.name), tidy(entry.control) or (ENEMY if index else PLAYER)
        if name and any(team.name == name for team in teams):
            document.complain((*place, "name"), "is repeated: another team has the same name")
        if fault := _control_fault(control, ai_fault):
            document.complain((*place, "control"), fault)
        listed = document.listed((*place, "objectives"), entry.objectives, MOST_OBJECTIVES)
        objectives = tuple(_objective(document, (*place, "objectives", number), one) for number, one in listed)
        teams.append(Team(name, control, objectives, entry.sneaking))
    if isinstance(data, list) and len(data) < 2:
        document.complain(("teams",), "a fight needs at least two")
    return tuple(teams)


def _control_fault(control: str, ai_fault: AiFault | None) -> str | None:
    if not re.fullmatch(r"\w[\w.-]*(:[\w-]+)?", control) or re.match(r"exec:|.*\.py(:|$)", control):
        return f'is "{PLAYER}" or an AI\'s name; a bot from a file or a command can be named only with --ai'
    if control == PLAYER or ai_fault is None or not (fault := ai_fault(control)):
        return None
    hint = nearest(control, [PLAYER])
    return f"{control!r} is not known{hint}" if "did you mean" in hint else f'{fault} (a person is "{PLAYER}")'


def _objective(document: Document, place: Place, data: object) -> Objective:
    entry, table = document.salvage(ObjectiveEntry, place, data, required=("goal",))
    if entry.goal is None:
        return Objective(Goal.DEFEAT)
    needed, allowed = _KEYS[entry.goal]
    for key in ("units", "count", "rounds", "squares"):
        if key in needed and table.get(key, []) == []:
            document.complain((*place, key), f"is missing; the goal {entry.goal} needs it")
        elif key in table and key not in needed + allowed:
            document.complain((*place, key), f"means nothing to the goal {entry.goal}")
    if entry.goal is Goal.ESCAPE and "units" in table and "count" in table:
        document.complain(place, "give the units that must escape or their count, not both")
    rounds = entry.rounds if "rounds" in needed else 0
    return Objective(entry.goal, tuple(dict.fromkeys(map(tidy, entry.units))), entry.count, rounds, entry.squares)


def check_sides(plan: Plan) -> None:
    document, names = plan.document, [team.name for team in plan.teams]
    for role in plan.roles:
        if role.team and names and all(names) and role.team not in names:
            cause = f"there is no team {role.team!r}{nearest(role.team, names)}"
            document.complain(("units", role.index, "team"), cause)
    if plan.roles or plan.entry.units == []:
        document.complaints += absences(plan, plan.roles)
    for place, team, objective in _objectives(plan):
        for key, cause in _impossibilities(plan, team, objective):
            document.complain((*place, key), cause)


def absences(plan: Plan, present: Sequence[Role], when: str = "") -> Iterator[Complaint]:
    """Teams and objectives that lack their units."""
    ids, complaint = [role.id for role in present], plan.document.complaint
    for index, team in enumerate(plan.teams):
        if team.name and not any(role.team == team.name for role in present):
            yield complaint(("teams", index), f"has nobody in it{when}")
    for place, team, objective in _objectives(plan):
        for who in [who for who in objective.units if who not in ids][:10]:
            yield complaint((*place, "units"), f"there is no unit {who!r}{when or nearest(who, ids)}")
        members = sum(role.team == team.name for role in present)
        if objective.goal is Goal.ESCAPE and 0 < members < objective.count:
            yield complaint((*place, "count"), f"is more than the {members} in the team{when}")


def _objectives(plan: Plan) -> Iterator[tuple[Place, Team, Objective]]:
    for index, team in enumerate(plan.teams):
        for number, objective in enumerate(team.objectives):
            yield ("teams", index, "objectives", number), team, objective


def _impossibilities(plan: Plan, team: Team, objective: Objective) -> Iterator[tuple[str, str]]:
    rows = plan.rows
    for role in (role for role in plan.roles if role.id in objective.units):
        if objective.goal is Goal.DEFEAT and role.team == team.name:
            yield "units", f"{role.id!r} is of this team, not an enemy"
        if objective.goal is Goal.ESCAPE and role.team != team.name:
            yield "units", f"{role.id!r} is not of this team"
    if objective.rounds > plan.entry.round_limit:
        yield "rounds", f"is past the round_limit of {plan.entry.round_limit}"
    if objective.goal is Goal.HOLD and any(other.goal is Goal.HOLD and other != objective for other in team.objectives):
        yield "goal", "a team can have only one piece of ground to hold"
    if objective.goal is Goal.ESCAPE and rows and not any(EXIT.glyph in row for row in rows):
        yield "goal", f"the map has no exit ({EXIT.glyph}) to escape by"
    for x, y in objective.squares if rows else ():
        if not (0 <= x < len(rows[0]) and 0 <= y < len(rows)):
            yield "squares", f"[{x}, {y}] is off the map"
        elif not BY_GLYPH[rows[y][x]].flyable:
            yield "squares", f"nobody can stand on [{x}, {y}]: {BY_GLYPH[rows[y][x]].name}"
