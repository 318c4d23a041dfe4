"""The tables of a scenario file and their keys. All have defaults, so that reading can go on after a fault."""

from typing import Annotated, Any

import attrs

from arena.engine.map.squares import Square
from arena.engine.schema import Between, Within
from arena.engine.state.setup import Goal
from arena.scenario.document import FORMAT
from arena.scenario.syntax import MOST_UNITS

MOST_TEAMS, MOST_PROPS, MOST_OBJECTIVES, MOST_ROUNDS = 20, 200, 10, 1000

Name = Annotated[str, Within(60)]
Prose = Annotated[str, Within(5000)]
Round = Annotated[int, Between(1, MOST_ROUNDS)]


@attrs.frozen
class ScenarioEntry:
    format: Annotated[int, Between(1, FORMAT)] = FORMAT
    name: Annotated[str, Within(200)] = ""
    brief: Prose = ""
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
class TeamEntry:
    name: Name = ""
    control: Name = ""
    sneaking: bool = False
    objectives: Any = None


@attrs.frozen
class ObjectiveEntry:
    goal: Goal | None = None
    units: tuple[Name, ...] = ()
    count: Annotated[int, Between(1, MOST_UNITS)] = 1
    rounds: Round = 1
    squares: tuple[Square, ...] = ()


@attrs.frozen
class UnitEntry:
    id: Name = ""
    name: Name = ""
    creature: str = ""
    team: Name = ""
    at: Square | None = None
    arrives: Round = 1
    rulesets: tuple[str, ...] = ()


@attrs.frozen
class PropEntry:
    id: Name = ""
    name: Name = ""
    glyph: str = "&"
    at: Square | None = None
    size: Annotated[int, Between(1, 4)] = 1
