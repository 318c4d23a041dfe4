"""The tables of a scenario file and their keys. All have defaults, so that reading can go on after a fault."""

from typing import Annotated, Any

import attrs

from arena.engine.map.squares import Square
from arena.engine.schema import Between, Within
from arena.engine.state.terms import Goal
from arena.scenario.limits import (
    MAX_ROUNDS,
    MAX_UNITS,
)
from arena.scenario.toml.document import FORMAT

Name = Annotated[str, Within(60)]
LongText = Annotated[str, Within(5000)]
Round = Annotated[int, Between(1, MAX_ROUNDS)]


@attrs.frozen
class ScenarioTable:
    format: Annotated[int, Between(1, FORMAT)] = FORMAT
    name: Annotated[str, Within(200)] = ""
    brief: LongText = ""
    rulesets: tuple[str, ...] = ()
    bestiary: tuple[str, ...] = ()
    round_limit: Round = 100
    sight: Annotated[int, Between(1, 250)] | None = None
    difficulty: dict[str, float] = attrs.field(factory=dict)
    # These are read piece by piece.
    map: Any = None
    teams: Any = None
    units: Any = None
    props: Any = None
    options: Any = None


@attrs.frozen
class TeamTable:
    name: Name = ""
    control: Name = ""
    sneaking: bool = False
    objectives: Any = None


@attrs.frozen
class ObjectiveTable:
    goal: Goal | None = None
    units: tuple[Name, ...] = ()
    count: Annotated[int, Between(1, MAX_UNITS)] = 1
    rounds: Round = 1
    squares: tuple[Square, ...] = ()


@attrs.frozen
class UnitTable:
    id: Name = ""
    name: Name = ""
    creature: str = ""
    team: Name = ""
    at: Square | None = None
    arrives: Round = 1
    rulesets: tuple[str, ...] = ()


@attrs.frozen
class PropTable:
    id: Name = ""
    name: Name = ""
    glyph: str = "&"
    at: Square | None = None
    size: Annotated[int, Between(1, 4)] = 1


@attrs.frozen
class CreatureTable:
    format: Annotated[int, Between(1, FORMAT)] = FORMAT
    name: Name = ""
    about: LongText = ""
    glyph: str = ""
    hero: bool | None = None
    might: float = 0.0
    based_on: str = ""
