"""What a position can stage besides its drawing: objectives, props, conditions and spent resources."""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypeVar, cast, get_args

import attrs

from arena.engine import schema
from arena.engine.errors import ArenaError, nearest
from arena.engine.features.fields import add_field, update_smoke
from arena.engine.map.squares import Square
from arena.engine.map.terrain import EXIT
from arena.engine.rules.ruleset import Ruleset
from arena.engine.state.battle import Battle
from arena.engine.state.components import Prop, PropKind, Status
from arena.engine.state.setup import Placed, Setup
from arena.engine.state.terms import Goal, Objective, Team
from arena.engine.vocabulary import vocabulary_of
from arena.scenario.model.tables import ObjectiveTable
from arena.scenario.parse.teams import GOAL_KEYS

T = TypeVar("T")
Table = Mapping[str, Any]
_USUAL_ROUNDS = 2


@attrs.frozen
class StagedProp:
    """One of `props=`."""

    squares: tuple[Square, ...]
    kind: Literal["fixture", "fire", "smoke"] = "fixture"
    name: str = "prop"
    health: Annotated[int, schema.Between(0, 100)] = 0
    rounds: Annotated[int, schema.Between(1, 100)] = _USUAL_ROUNDS
    stats: Any = None

    @property
    def needs_ground(self) -> bool:
        return self.kind != "fixture" or self.health > 0


def read_table(kind: type[T], table: object, what: str) -> T:
    try:
        return schema.read(kind, json.loads(json.dumps(table, default=repr)))  # Tuples become lists, as in a file.
    except schema.Faults as error:
        raise ArenaError(f"{what}: {error}") from error


def teams_with(objectives: Mapping[str, Table | Sequence[Table]], setup: Setup) -> tuple[Team, ...]:
    names = [team.name for team in setup.terms.teams]
    if strays := [name for name in objectives if name not in names]:
        raise ArenaError(f"there is no team {strays[0]!r}{nearest(strays[0], names)}")
    tables = {name: [given] if isinstance(given, Mapping) else given for name, given in objectives.items()}
    return tuple(Team(name, objectives=tuple(_objective(one, setup) for one in tables.get(name, ()))) for name in names)


def _objective(table: Table, setup: Setup) -> Objective:
    entry, units = read_table(ObjectiveTable, table, "objectives"), [recruit.id for recruit in setup.recruits]
    if entry.goal is None:
        raise ArenaError(f"an objective needs a goal: one of {', '.join(Goal)}")
    needed, _ = GOAL_KEYS[entry.goal]
    if missing := [key for key in needed if not table.get(key)]:
        raise ArenaError(f"the goal {entry.goal} needs {missing[0]}")
    if strays := [who for who in entry.units if who not in units]:
        raise ArenaError(f"the drawing has no {strays[0]!r}{nearest(strays[0], units)}")
    if entry.goal is Goal.ESCAPE and EXIT.glyph not in "".join(setup.rows):
        raise ArenaError(f"the goal escape needs an exit, {EXIT.glyph}, in the drawing")
    check_squares(entry.squares, setup)
    return Objective(entry.goal, entry.units, entry.count, entry.rounds if "rounds" in needed else 0, entry.squares)


def check_squares(squares: Sequence[Square], setup: Setup) -> None:
    for x, y in squares:
        if not (0 <= y < len(setup.rows) and 0 <= x < len(setup.rows[0])):
            raise ArenaError(f"{(x, y)} is not in the drawing")


def fixture(prop: StagedProp, rules: Ruleset) -> Placed:
    if prop.stats is not None and rules.prop_sheet is None:
        raise ArenaError(f"{rules.name} has no props with stats")
    sheet = (
        None if prop.stats is None or rules.prop_sheet is None else read_table(rules.prop_sheet, prop.stats, prop.name)
    )
    x, y = prop.squares[0]
    return Placed(
        f"{prop.name}@{x},{y}", Prop(PropKind.FIXTURE, prop.name, "&", prop.squares, health=prop.health), sheet
    )


def lay_field(battle: Battle, prop: StagedProp) -> None:
    add_field(battle, PropKind(prop.kind), battle.grid.mask(prop.squares), battle.round + prop.rounds - 1)
    update_smoke(battle)


def give_conditions(battle: Battle, who: str, given: str | Sequence[str] | Mapping[str, int]) -> None:
    vocabulary, names = vocabulary_of(battle), [given] if isinstance(given, str) else given
    for name in names:
        rounds = names[name] if isinstance(names, Mapping) else _USUAL_ROUNDS
        if type(rounds) is not int or rounds < 1:
            raise ArenaError(f"{name} lasts for 1 round or more, not {rounds!r}")
        if name in get_args(Status):
            vocabulary.give_status(battle, who, cast("Status", name), rounds)
        elif not vocabulary.give_condition(battle, who, name, rounds):
            raise ArenaError(
                f"{name!r} cannot be staged under {battle.terms.ruleset}; these can: {', '.join(get_args(Status))}"
            )


def use_up(battle: Battle, who: str, spent: Mapping[str, int]) -> None:
    def gauges() -> dict[str, int]:
        return {gauge.label: gauge.value for gauge in battle.rules.gauges(battle, who) if gauge.lasting}

    for label, amount in spent.items():
        before = gauges()
        if label not in before:
            raise ArenaError(f"{who} has no resource {label!r}; it has {', '.join(before) or 'none'}")
        if type(amount) is not int or not 0 <= amount <= before[label]:
            raise ArenaError(f"{who} can spend from 0 to {before[label]} of {label}, not {amount!r}")
        vocabulary_of(battle).use_up(battle, who, label, amount)
        if gauges()[label] != before[label] - amount:
            raise ArenaError(f"{battle.terms.ruleset} cannot stage {label} as spent")
