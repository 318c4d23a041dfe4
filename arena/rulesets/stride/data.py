"""The conditions and spells that sheets refer to by name."""

from typing import Annotated, Literal, Self

import attrs

from arena.kit import Between, Condition, Formula, schema
from arena.kit.schema import nearest

WALK_PER_POINT = {"slowed": -1, "poisoned": -1, "quickened": 1}
DIFFICULTY_PER_POINT = {"hexed": 1, "poisoned": 1, "blessed": -1}
_HELPFUL = ("quickened", "blessed", "guarded")


def new_condition(name: str, strength: int, turns: int, source: str | None, rule: str) -> Condition:
    return Condition(name, turns, source=source, power=strength, rule=rule, tone="good" if name in _HELPFUL else "bad")


@attrs.frozen
class InflictedCondition:
    """A timed condition that a spell or a weapon leaves on its target."""

    state: Literal["slowed", "hexed", "poisoned", "quickened", "blessed"]
    strength: Annotated[int, Between(1, 30)] = 1
    turns: Annotated[int, Between(1, 20)] = 1

    @property
    def helpful(self) -> bool:
        return self.state in _HELPFUL

    def condition(self, source: str, rule: str) -> Condition:
        return new_condition(self.state, self.strength, self.turns, source, rule)

    def __str__(self) -> str:
        changes = [
            f"{what} {table[self.state] * self.strength:+d}"
            for what, table in (("Walk", WALK_PER_POINT), ("own difficulty", DIFFICULTY_PER_POINT))
            if self.state in table
        ]
        return f"{self.state} ({', '.join(changes)}) for {turns(self.turns)}"


def turns(count: int) -> str:
    return "1 turn" if count == 1 else f"{count} turns"


@attrs.frozen(eq=False)
class Spell:
    """A spell of `spells.toml`, before any staff multiplies it."""

    name: str
    school: str
    level: int
    range: tuple[int, int]
    recovery: int = 0
    damage: Formula | None = None
    burst: int = 0
    """How far round its target it spreads."""
    push: int = 0
    leaves: InflictedCondition | None = None
    heals: Formula | None = None
    raises: str = ""
    """A creature of the bestiary."""


SPELLS = {spell.name: spell for spell in schema.read_tables(tuple[Spell, ...], __file__, "spells.toml")["spells"]}


@attrs.frozen
class SpellName:
    """A spell as a sheet names it."""

    name: str

    @classmethod
    def from_data(cls, data: object) -> Self:
        name = schema.keyword(str(data)).replace("_", " ")
        if name not in SPELLS:
            raise ValueError(f"{data!r:.40} is not a spell{nearest(name, SPELLS)}")
        return cls(name)

    def to_data(self) -> str:
        return self.name
