"""The spells of `spells.toml`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Self

import attrs

from arena.kit import Formula, schema
from arena.kit.schema import nearest
from arena.rulesets.stride.afflictions import Affliction


@attrs.frozen(eq=False)
class Spell:
    name: str
    school: str
    level: int
    range: tuple[int, int]
    recovery: int = 0
    damage: Formula | None = None
    burst: int = 0
    """How far round its target it spreads."""
    push: int = 0
    leaves: Affliction | None = None
    heals: Formula | None = None
    raises: str = ""
    """A creature of the bestiary."""


@cache
def grimoire() -> Mapping[str, Spell]:
    tables = tomllib.loads(Path(__file__).with_name("spells.toml").read_text("utf-8"))["spells"]
    return {spell.name: spell for spell in schema.read(tuple[Spell, ...], tables)}


@attrs.frozen
class SpellName:
    """A spell as a sheet names it."""

    name: str

    @classmethod
    def from_data(cls, data: object) -> Self:
        name = schema.keyword(str(data)).replace("_", " ")
        if name not in grimoire():
            raise ValueError(f"{data!r:.40} is not a spell{nearest(name, grimoire())}")
        return cls(name)

    def to_data(self) -> str:
        return self.name
