"""The tables of scenario and creature files. Every key has a default, so that reading can go on after an error."""

from typing import Annotated, Any

import attrs

from arena.engine.map.squares import Square
from arena.engine.schema import Between, Within
from arena.engine.state.terms import Goal
from arena.scenario.limits import MAX_ROUNDS, MAX_UNITS
from arena.scenario.toml.document import FORMAT

Name = Annotated[str, Within(60)]
LongText = Annotated[str, Within(5000)]
Round = Annotated[int, Between(1, MAX_ROUNDS)]


@attrs.frozen
class ScenarioTable:
    """The keys at the top of a scenario file."""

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
    options: Any = attrs.field(factory=dict)


@attrs.frozen
class TeamTable:
    """`[[teams]]`."""

    name: Name = ""
    control: Name = ""
    sneaking: bool = False
    objectives: Any = None


@attrs.frozen
class ObjectiveTable:
    """`[[teams.objectives]]`."""

    goal: Goal | None = None
    units: tuple[Name, ...] = ()
    count: Annotated[int, Between(1, MAX_UNITS)] = 1
    rounds: Round = 1
    squares: tuple[Square, ...] = ()


@attrs.frozen
class UnitTable:
    """`[[units]]`."""

    id: Name = ""
    name: Name = ""
    creature: str = ""
    team: Name = ""
    at: Square | None = None
    arrives: Round = 1
    rulesets: tuple[str, ...] = ()


@attrs.frozen
class PropTable:
    """`[[props]]`."""

    id: Name = ""
    name: Name = ""
    glyph: str = "&"
    at: Square | None = None
    size: Annotated[int, Between(1, 4)] = 1


@attrs.frozen
class CreatureTable:
    """The keys at the top of a creature file."""

    format: Annotated[int, Between(1, FORMAT)] = FORMAT
    name: Name = ""
    about: LongText = ""
    glyph: str = ""
    hero: bool | None = None
    might: float = 0.0
    based_on: str = ""
