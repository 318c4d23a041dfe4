"""The conditions, stances, special moves, spells and tables that sheets refer to by name."""

from enum import StrEnum
from typing import Annotated, Literal

import attrs

from arena.kit import Between, Formula, schema
from arena.kit.schema import Fault, Faults, Keyword, nearest
from arena.rulesets.dragoncry.checks import NORMAL, Attribute

POINT_BLANK, BEST_RANGE = 3, 10
"""Where the first two bands of a shot end (DC-14)."""


@attrs.frozen
class ConditionEffect:
    """What a timed condition does to the creature that has it."""

    agility: int = 0
    armour: int = 0
    to_hit: int = 0
    damage: int = 0
    blows: int = 0
    drain: int = 0
    """Damage at the start of each of its turns."""
    cause: str = ""
    """What the log blames for the drain."""
    rooted: bool = False
    idle: bool = False
    """It loses its turns."""
    helpless: bool = False
    """It fails every check, and has no zone of control, reaction or support to give."""
    good: bool = False

    def __str__(self) -> str:
        numbers = {"Agility": self.agility, "armour": self.armour, "damage": self.damage, "blow": self.blows}
        parts = [f"{amount:+d} {name}" for name, amount in numbers.items() if amount]
        if self.to_hit:
            parts.append(f"needs {abs(self.to_hit)} {'more' if self.to_hit > 0 else 'less'} to hit")
        if self.drain:
            parts.append(f"{self.drain} damage a turn")
        flags = {"cannot move": self.rooted, "cannot act": self.idle, "fails every check": self.helpless}
        return ", ".join([*parts, *(words for words, holds in flags.items() if holds)])


class Discipline(StrEnum):
    """A family of weapons, which share stances and critical tables."""

    BLADES = "blades"
    AXES = "axes"
    BLUNT = "blunt"
    POLEARMS = "polearms"
    BOWS = "bows"
    FIREARMS = "firearms"


@attrs.frozen
class Rider:
    """What a hit does besides damage: a row of a table, or part of a weapon or a special move."""

    inflicts: Keyword = ""
    turns: Annotated[int, Between(1, 20)] = 1
    knockback: Annotated[int, Between(0, 10)] = 0
    weapon: Literal["kept", "dropped", "broken"] = "kept"
    save: Attribute | None = None
    difficulty: Annotated[int, Between(0, 99)] = NORMAL

    def __attrs_post_init__(self) -> None:
        if self.inflicts and self.inflicts not in CONDITIONS:
            cause = f"{self.inflicts!r:.40} is not known{nearest(self.inflicts, CONDITIONS)}"
            raise Faults([Fault(("inflicts",), cause)])

    def __str__(self) -> str:
        parts = [f"{self.inflicts} for {plural(self.turns, 'turn')}"] if self.inflicts else []
        parts += [f"driven back {self.knockback}"] if self.knockback else []
        parts += [f"weapon {self.weapon}"] if self.weapon != "kept" else []
        return ", ".join(parts) + (f" unless {self.save.title()} {self.difficulty}" if self.save else "")


@attrs.frozen
class TableRow:
    """One result of a critical or fumble table."""

    text: str
    """Follows the name of whoever it happens to."""
    rider: Rider


@attrs.frozen
class CriticalTable:
    """One discipline's results, each rolled on a d6 (DC-20)."""

    verb: str
    criticals: tuple[TableRow, TableRow, TableRow, TableRow, TableRow, TableRow]
    fumbles: tuple[TableRow, TableRow, TableRow, TableRow, TableRow, TableRow]


@attrs.frozen(eq=False)
class SpecialMove:
    """A special move: an attack that only an offensive stance opens."""

    title: str
    help: str
    to_hit: int = 0
    damage: int = 0
    blows: int = 0
    """Besides the weapon's own."""
    shape: Literal["one", "both_hands", "around", "line"] = "one"
    rider: Rider | None = None


@attrs.frozen(eq=False)
class Stance:
    """A stance: what it needs, gives, forbids and opens (DC-24)."""

    title: str
    defensive: bool = False
    discipline: Discipline | None = None
    requires: Literal["nothing", "shield", "two_weapons", "two_handed"] = "nothing"
    armour: int = 0
    damage: int = 0
    forbids: tuple[Literal["attacking", "running", "shoving"], ...] = ()
    opens: tuple[Keyword, ...] = ()

    @property
    def cost(self) -> int:
        """The experience that it takes to learn, with its special moves."""
        return 30 + 20 * len(self.opens)

    @property
    def gear(self) -> str:
        needs = {"shield": "a shield", "two_weapons": "two weapons", "two_handed": "a two-handed weapon"}
        parts = (needs.get(self.requires), self.discipline and f"{self.discipline} discipline")
        return ", ".join(part for part in parts if part)

    def __str__(self) -> str:
        shared = ", shared with allies beside you" if self.defensive else ""
        parts = [f"{self.armour:+d} armour{shared}"] if self.armour else []
        parts += [f"{self.damage:+d} damage"] if self.damage else []
        parts += [f"no {' or '.join(self.forbids)}"] if self.forbids else []
        parts += [f"opens {' and '.join(SPECIALS[name].title for name in self.opens)}"] if self.opens else []
        return "; ".join(parts)


@attrs.frozen(eq=False)
class Spell:
    """A spell, or a monster's power (DC-21)."""

    title: str
    mana: int
    aim: Literal["enemy", "ally", "cone", "line", "foes", "friends", "nothing"]
    """`foes` and `friends` take in all of them within range."""
    turns: int = 1
    """To cast it."""
    range: int = 0
    radius: int = 0
    """Around the enemy aimed at; it spares no one."""
    damage: Formula | None = None
    damage_kind: Literal["impact", "fire", "other"] = "other"
    """What it does to the ground (GR-8, GR-10)."""
    verb: str = "blasts"
    leeches: bool = False
    """The caster regains half of the damage."""
    heals: Formula | None = None
    inflicts: Keyword = ""
    lasts: int = 0
    save: Attribute | None = None
    difficulty: int = NORMAL
    summons: str = ""
    count: int = 0

    @property
    def friendly(self) -> bool:
        return self.aim in ("ally", "friends", "nothing")

    @property
    def marker(self) -> str:
        """The condition that marks the caster of a summoning for as long as it runs."""
        return f"commanding {self.summons}s"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


CONDITIONS = schema.read_tables(ConditionEffect, __file__, "conditions.toml")
TABLES = schema.read_tables(CriticalTable, __file__, "tables.toml")
SPECIALS = schema.read_tables(SpecialMove, __file__, "specials.toml")
STANCES = schema.read_tables(Stance, __file__, "stances.toml")
SPELLS = schema.read_tables(Spell, __file__, "spells.toml")
