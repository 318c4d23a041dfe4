"""A creature's sheet, as a scenario or the bestiary writes it."""

from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import Annotated

import attrs

from arena.kit import Between, Formula
from arena.kit.schema import Fault, Faults, Keyword, dice_faults, name_faults, nearest
from arena.rulesets.dragoncry.data import CONDITIONS, SPELLS, STANCES, TABLES, Discipline, Rider

ANY_RANGE = 999
MOST_WEAPONS = 12
MOST_HP = 100_000
HIGHEST = 99
Score = Annotated[int, Between(0, HIGHEST)]
Bonus = Annotated[int, Between(-HIGHEST, HIGHEST)]
D12Difficulty = Annotated[int, Between(1, 12)]


class Skill(StrEnum):
    """The passive skills (DC-4)."""

    FLANKER = "flanker"
    CHARGER = "charger"


@attrs.frozen(cache_hash=True)
class Weapon:
    """A weapon as one creature wields it: its numbers include that creature's skill (DC-13)."""

    name: str
    to_hit: Bonus
    damage: Formula
    adds_strength: bool = False
    aim: Bonus | None = None
    """Having one makes it a ranged weapon."""
    natural: bool = False
    discipline: Discipline | None = None
    two_handed: bool = False
    off_hand: bool = False
    range: Annotated[int, Between(1, ANY_RANGE)] = ANY_RANGE
    reloads: bool = False
    blows: Annotated[int, Between(1, 4)] = 1
    rider: Rider | None = None
    verb: str = ""

    def __attrs_post_init__(self) -> None:
        if self.off_hand and (self.two_handed or self.natural or self.ranged):
            raise Faults([Fault(("off_hand",), "is only for a one-handed melee weapon")])

    @property
    def ranged(self) -> bool:
        return self.aim is not None

    @property
    def reach(self) -> int:
        return 1 if self.aim is None else self.range

    @property
    def used_discipline(self) -> Discipline | None:
        """Its discipline, given or assumed. A natural weapon has none."""
        return None if self.natural else self.discipline or (Discipline.BOWS if self.ranged else Discipline.BLADES)

    @property
    def log_verb(self) -> str:
        return self.verb or (
            TABLES[self.discipline].verb if self.discipline else "shoots at" if self.ranged else "attacks"
        )


@attrs.frozen(eq=False)
class Sheet:
    """A creature's numbers. The rulebook explains each key."""

    strength: Score
    agility: Score
    constitution: Score
    hp: Annotated[int, Between(0, MOST_HP)]
    armour: Bonus
    weapons: tuple[Weapon, ...] = ()
    intelligence: Score = 6
    observation: Score = 6
    charisma: Score = 6
    burden: Score = 0
    """The Agility that its armour takes away (DC-7)."""
    shield: bool = False
    size: Annotated[int, Between(1, 4)] = 1
    flying: bool = False
    mana: Annotated[int, Between(0, 999)] = 0
    spells: tuple[Keyword, ...] = ()
    stances: tuple[Keyword, ...] = ()
    stance: Keyword = ""
    """The one of its stances that it starts in."""
    skills: tuple[Skill, ...] = ()
    deflect: D12Difficulty | None = None
    disarm: D12Difficulty | None = None
    regeneration: Score = 0
    immune: tuple[Keyword, ...] = ()
    experience: Annotated[int, Between(0, MOST_HP)] | None = None
    """What defeating it is worth; by default, its hit points."""

    def __attrs_post_init__(self) -> None:
        faults = [
            *_unknown_names("spells", self.spells, SPELLS),
            *_unknown_names("stances", self.stances, STANCES),
            *_unknown_names("immune", self.immune, CONDITIONS),
            *name_faults("weapons", [weapon.name for weapon in self.weapons], MOST_WEAPONS),
            *dice_faults("weapons", [weapon.damage for weapon in self.weapons]),
        ]
        if self.stance and self.stance not in self.stances:
            faults.append(Fault(("stance",), f"{self.stance!r:.40} is not among its stances"))
        if faults:
            raise Faults(faults)

    @property
    def worth(self) -> int:
        return self.hp if self.experience is None else self.experience


def _unknown_names(key: str, names: tuple[str, ...], known: Collection[str]) -> Iterator[Fault]:
    for index, name in enumerate(names):
        if name not in known:
            yield Fault((key, index), f"{name!r:.40} is not known{nearest(name, known)}")
        elif name in names[:index]:
            yield Fault((key, index), f"{name!r:.40} is given twice")
