"""The stances, special moves, spells and tables, read from the data files beside this module."""

import tomllib
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import attrs

from arena.kit import Between, Formula, schema
from arena.kit.schema import Fault, Faults, Keyword, nearest
from arena.rulesets.dragoncry.checks import NORMAL, Attribute
from arena.rulesets.dragoncry.states import STATES

T = TypeVar("T")


class Discipline(StrEnum):
    BLADES = "blades"
    AXES = "axes"
    BLUNT = "blunt"
    POLEARMS = "polearms"
    BOWS = "bows"
    FIREARMS = "firearms"


@attrs.frozen
class Upshot:
    """What befalls a creature besides damage: a row of a table, or the rider on a weapon or a special move."""

    inflicts: Keyword = ""
    turns: Annotated[int, Between(1, 20)] = 1
    knockback: Annotated[int, Between(0, 10)] = 0
    weapon: Literal["kept", "dropped", "broken"] = "kept"
    save: Attribute | None = None
    difficulty: Annotated[int, Between(0, 99)] = NORMAL

    def __attrs_post_init__(self) -> None:
        if self.inflicts and self.inflicts not in STATES:
            raise Faults([Fault(("inflicts",), f"{self.inflicts!r:.40} is not known{nearest(self.inflicts, STATES)}")])

    def __str__(self) -> str:
        parts = [f"{self.inflicts} for {plural(self.turns, 'turn')}"] if self.inflicts else []
        parts += [f"driven back {self.knockback}"] if self.knockback else []
        parts += [f"weapon {self.weapon}"] if self.weapon != "kept" else []
        return ", ".join(parts) + (f" unless {self.save.title()} {self.difficulty}" if self.save else "")


@attrs.frozen
class Row:
    text: str
    """Follows the name of whoever it befalls."""
    upshot: Upshot


@attrs.frozen
class Table:
    """One discipline's results, each rolled on a d6 (DC-20)."""

    verb: str
    criticals: tuple[Row, Row, Row, Row, Row, Row]
    fumbles: tuple[Row, Row, Row, Row, Row, Row]


@attrs.frozen(eq=False)
class Special:
    """A special move: an attack that only an offensive stance opens."""

    title: str
    help: str
    to_hit: int = 0
    damage: int = 0
    blows: int = 0
    """Besides the weapon's own."""
    shape: Literal["one", "both_hands", "around", "line"] = "one"
    rider: Upshot | None = None


@attrs.frozen(eq=False)
class Stance:
    title: str
    defensive: bool = False
    discipline: Discipline | None = None
    requires: Literal["nothing", "shield", "two_weapons", "two_handed"] = "nothing"
    armour: int = 0
    damage: int = 0
    forbids: tuple[Literal["attacking", "running", "shoving"], ...] = ()
    opens: tuple[Keyword, ...] = ()

    @property
    def gear(self) -> str:
        wording = {"shield": "a shield", "two_weapons": "two weapons", "two_handed": "a two-handed weapon"}
        parts = (wording.get(self.requires), self.discipline and f"{self.discipline} discipline")
        return ", ".join(part for part in parts if part)

    def __str__(self) -> str:
        parts = [f"{self.armour:+d} armour{', shared with allies beside you' * self.defensive}"] if self.armour else []
        parts += [f"{self.damage:+d} damage"] if self.damage else []
        parts += [f"no {' or '.join(self.forbids)}"] if self.forbids else []
        parts += [f"opens {' and '.join(SPECIALS[name].title for name in self.opens)}"] if self.opens else []
        return "; ".join(parts)


@attrs.frozen(eq=False)
class Spell:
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
    def command(self) -> str:
        """The condition that marks the caster of a summoning for as long as it runs."""
        return f"commanding {self.summons}s"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _read(file: str, kind: type[T]) -> Mapping[str, T]:
    tables = tomllib.loads(Path(__file__).with_name(file).read_text("utf-8"))
    return {name: schema.read(kind, table) for name, table in tables.items()}


TABLES = _read("tables.toml", Table)
SPECIALS = _read("specials.toml", Special)
STANCES = _read("stances.toml", Stance)
SPELLS = _read("spells.toml", Spell)
