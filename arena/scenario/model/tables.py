"""The tables of scenario and creature files. Every key has a default, so that reading can go on after an error."""

from typing import Annotated, Any, Literal, Self, get_args

import attrs

from arena.engine import schema
from arena.engine.map.squares import Square
from arena.engine.schema import Between, Within
from arena.engine.state.terms import Goal
from arena.scenario.limits import MAX_ROUNDS, MAX_UNITS
from arena.scenario.text import tidy
from arena.scenario.toml.document import FORMAT, FORMAT_2

Name = Annotated[str, Within(60)]
LongText = Annotated[str, Within(5000)]
Theme = Literal["forest", "field", "cave", "crypt", "ruin", "snow", "ship", "house"]
THEMES: tuple[str, ...] = get_args(Theme)
Round = Annotated[int, Between(1, MAX_ROUNDS)]


class Names(tuple[str, ...]):
    """Ids or teams, written as one name or a list of them."""

    @classmethod
    def from_data(cls, data: object) -> Self:
        names = schema.read(tuple[Name, ...], data if isinstance(data, list) else [data])
        return cls(dict.fromkeys(map(tidy, names)))


NOBODY = Names()


@attrs.frozen
class ScenarioTable:
    """The keys at the top of a scenario file."""

    format: Annotated[int, Between(1, FORMAT)] = 1
    name: Annotated[str, Within(200)] = ""
    brief: LongText = ""
    rulesets: tuple[str, ...] = ()
    bestiary: tuple[str, ...] = ()
    round_limit: Round = 100
    sight: Annotated[int, Between(1, 250)] | None = None
    theme: Theme | None = None
    difficulty: dict[str, float] = attrs.field(factory=dict)
    # These are read piece by piece.
    map: Any = None
    teams: Any = None
    units: Any = None
    props: Any = None
    options: Any = attrs.field(factory=dict)
    triggers: Any = attrs.field(default=None, metadata=FORMAT_2)


@attrs.frozen
class TeamTable:
    """`[[teams]]`."""

    name: Name = ""
    control: Name = ""
    sneaking: bool = False
    objectives: Any = None
    allies: Names = attrs.field(default=NOBODY, metadata=FORMAT_2)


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
    warned_attacks: Any = attrs.field(default=None, metadata=FORMAT_2)


@attrs.frozen
class PropTable:
    """`[[props]]`."""

    id: Name = ""
    name: Name = ""
    glyph: str = "&"
    at: Square | None = None
    size: Annotated[int, Between(1, 4)] = 1
    health: Annotated[int, Between(1, 100)] = attrs.field(default=0, metadata=FORMAT_2)


@attrs.frozen
class CreatureTable:
    """The keys at the top of a creature file."""

    format: Annotated[int, Between(1, FORMAT)] = 1
    name: Name = ""
    about: LongText = ""
    glyph: str = ""
    hero: bool | None = None
    might: float = 0.0
    based_on: str = ""
    warned_attacks: Any = attrs.field(default=None, metadata=FORMAT_2)
