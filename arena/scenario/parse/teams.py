"""Reads the teams of a scenario file and their objectives."""

import re

from arena.engine.errors import nearest
from arena.engine.schema import Place
from arena.engine.state.terms import Goal, Objective, Team
from arena.scenario.controls import DEFAULT_ENEMY, PERSON, AiCheck
from arena.scenario.limits import MAX_OBJECTIVES, MAX_TEAMS
from arena.scenario.model.tables import ObjectiveTable, TeamTable
from arena.scenario.text import tidy
from arena.scenario.toml.document import Document

# For each goal, the keys that it needs and those that it may have.
GOAL_KEYS = {
    Goal.DEFEAT: ((), ("units",)),
    Goal.SURVIVE: (("rounds",), ()),
    Goal.ESCAPE: ((), ("units", "count")),
    Goal.HOLD: (("rounds", "squares"), ()),
    Goal.PROTECT: (("units",), ()),
}


def read_teams(document: Document, data: object, check_ai: AiCheck | None) -> tuple[Team, ...]:
    teams: list[Team] = []
    for index, table in document.read_list(("teams",), data, MAX_TEAMS):
        place = ("teams", index)
        entry, _ = document.read_table(TeamTable, place, table, required=("name",))
        name, control = tidy(entry.name), tidy(entry.control) or (DEFAULT_ENEMY if index else PERSON)
        if name and any(team.name == name for team in teams):
            document.add_error((*place, "name"), "is repeated: another team has the same name")
        if fault := _control_error(control, check_ai):
            document.add_error((*place, "control"), fault)
        listed = document.read_list((*place, "objectives"), entry.objectives, MAX_OBJECTIVES)
        objectives = tuple(_objective(document, (*place, "objectives", number), one) for number, one in listed)
        teams.append(Team(name, control, objectives, entry.sneaking, entry.allies))
    if isinstance(data, list) and len(data) < 2:
        document.add_error(("teams",), "a fight needs at least two")
    return tuple(teams)


def _control_error(control: str, check_ai: AiCheck | None) -> str | None:
    if not re.fullmatch(r"\w[\w.-]*(:[\w-]+)?", control) or re.match(r"exec:|.*\.py(:|$)", control):
        return f'is "{PERSON}" or an AI\'s name; a bot from a file or a command can be named only with --ai'
    if control == PERSON or check_ai is None or not (fault := check_ai(control)):
        return None
    hint = nearest(control, [PERSON])
    return f"{control!r} is not known{hint}" if "did you mean" in hint else f'{fault} (a person is "{PERSON}")'


def _objective(document: Document, place: Place, data: object) -> Objective:
    return objective_of(document, place, *document.read_table(ObjectiveTable, place, data, required=("goal",)))


def objective_of(document: Document, place: Place, entry: ObjectiveTable, table: dict[str, object]) -> Objective:
    if entry.goal is None:
        return Objective(Goal.DEFEAT)
    needed, allowed = GOAL_KEYS[entry.goal]
    for key in ("units", "count", "rounds", "squares"):
        if key in needed and table.get(key, []) == []:
            document.add_error((*place, key), f"is missing; the goal {entry.goal} needs it")
        elif key in table and key not in needed + allowed:
            document.add_error((*place, key), f"means nothing to the goal {entry.goal}")
    if entry.goal is Goal.ESCAPE and "units" in table and "count" in table:
        document.add_error(place, "give the units that must escape or their count, not both")
    rounds = entry.rounds if "rounds" in needed else 0
    return Objective(entry.goal, tuple(dict.fromkeys(map(tidy, entry.units))), entry.count, rounds, entry.squares)
