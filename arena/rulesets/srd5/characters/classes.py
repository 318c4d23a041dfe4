"""The twelve classes, as classes.toml has them."""

from functools import cache
from typing import Any

import attrs

from arena.kit import Formula, schema
from arena.rulesets.srd5.shipped import at_level, shipped_file
from arena.rulesets.srd5.terms import Ability

TOP_LEVEL = 5
ABILITY_LEVEL = 4
"""At which the primary ability rises by 2."""
ByLevel = dict[str, tuple[str, ...]]
"""Names, by the level at which they are gained."""
_TABLES = "characters/classes.toml"


@attrs.frozen
class Choice:
    """Features of which a character has the usual ones, unless its file names any of them or of the others."""

    usual: ByLevel
    others: ByLevel

    def options(self, level: int) -> list[str]:
        return [*gained_by(self.usual, level), *gained_by(self.others, level)]


@attrs.frozen
class ClassTable:
    """A class at one level. classes.toml says what the keys mean."""

    subclass: str
    hit_die: int
    primary: Ability
    saves: tuple[Ability, ...]
    features: ByLevel
    granted: ByLevel = attrs.field(factory=dict)
    choices: tuple[Choice, ...] = ()
    learns: tuple[str, ...] = ()
    """The spells that it is offered on gaining a level."""
    casting: Ability | None = None
    slots: tuple[int, ...] = ()
    hp_per_level: int = 0
    speed: int = 0
    """Added to its own."""
    unarmoured: Ability | None = None
    """Added to Armour Class without armour."""
    unarmoured_ac: int = 10
    martial_arts: Formula | None = None

    def hp(self, level: int, constitution: int) -> int:
        """The whole die at level 1, and its average rounded up from then on."""
        each = constitution + self.hp_per_level
        return max(1, self.hit_die + each) + (level - 1) * max(1, self.hit_die // 2 + 1 + each)


def gained_by(names: ByLevel, level: int) -> list[str]:
    return [name for at, some in names.items() if int(at) <= level for name in some]


@cache
def class_table(name: str, level: int) -> ClassTable:
    tables = shipped_file(_TABLES)
    table = {key: value for key, value in tables["classes"][name].items() if key != "usual"}
    table["slots"] = tables["slots"].get(table.get("slots"), [])
    by_level = {key: at_level(table[key], level) for key in ("slots", "speed", "martial_arts") if key in table}
    return schema.read(ClassTable, table | by_level)


def usual_hero(name: str, level: int) -> dict[str, Any]:
    """The short file of a ready-made hero."""
    table = shipped_file(_TABLES)["classes"][name]
    hero = {"class": name, "level": level, **table["usual"], "gear": at_level(table["usual"]["gear"], level)}
    if level >= ABILITY_LEVEL:
        hero["abilities"] = {**hero["abilities"], table["primary"]: hero["abilities"][table["primary"]] + 2}
    if "spells" in hero:
        hero["spells"] = gained_by(hero["spells"], level)
    return hero


def ready_made() -> dict[str, dict[str, Any]]:
    classes = shipped_file(_TABLES)["classes"]
    return {f"{name}-{level}": usual_hero(name, level) for name in classes for level in range(1, TOP_LEVEL + 1)}


def races() -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = shipped_file(_TABLES)["races"]
    return found
