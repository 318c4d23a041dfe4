"""A creature's sheet, as a scenario or the bestiary writes it."""

from typing import Annotated

import attrs

from arena.kit import Between, Formula
from arena.kit.schema import Fault, Faults, Keyword, dice_faults, name_faults
from arena.rulesets.stride.data import SPELLS, InflictedCondition, Spell, SpellName

MOST_STAT, MOST_HP, MOST_WEAPONS, MOST_MULTIPLIER = 40, 100_000, 20, 10
Stat = Annotated[int, Between(0, MOST_STAT)]
Squares = Annotated[int, Between(0, 1000)]


@attrs.frozen
class Skill:
    """A creature's ability with one kind of weapon, or in one school of magic."""

    score: Stat
    """Where the difficulty starts, so lower is better (ST-5)."""
    level: Stat


UNTRAINED = Skill(score=7, level=0)


@attrs.frozen
class Weapon:
    """A weapon, staff or wand."""

    name: str
    skill: Keyword
    level: Stat
    damage: Formula
    range: tuple[Squares, Squares] | None = None
    """Only a missile weapon has one."""
    reload: Stat = 0
    multiplier: float = 1.0
    """For spells, if it is a staff or a wand (ST-14)."""
    blows: Annotated[int, Between(1, 4)] = 1
    push: Stat = 0
    leaves: InflictedCondition | None = None

    @property
    def ranged(self) -> bool:
        return self.range is not None

    def __attrs_post_init__(self) -> None:
        wrong = {
            "range": self.range and max(1, self.range[0]) > self.range[1] and "must be [nearest, farthest], as [2, 12]",
            "multiplier": not 0 < self.multiplier <= MOST_MULTIPLIER and f"must be above 0, up to {MOST_MULTIPLIER}",
        }
        if faults := [Fault((key,), cause) for key, cause in wrong.items() if cause]:
            raise Faults(faults)


@attrs.frozen(eq=False)
class Sheet:
    """A creature's numbers. The rulebook explains each key."""

    physique: Stat
    walk: Stat
    run_level: Stat
    hp: Annotated[int, Between(1, MOST_HP)]
    armour: Stat
    shield: Stat
    skills: dict[str, Skill]
    weapons: tuple[Weapon, ...]
    spells: tuple[SpellName, ...] | None = None
    """By default, every spell that its levels allow."""
    size: Annotated[int, Between(1, 4)] = 1
    flying: bool = False
    regeneration: Stat = 0

    def __attrs_post_init__(self) -> None:
        names, damage = [one.name for one in self.weapons], [one.damage for one in self.weapons]
        if faults := [*name_faults("weapons", names, MOST_WEAPONS), *dice_faults("weapons", damage)]:
            raise Faults(faults)

    def skill(self, name: str) -> Skill:
        return self.skills.get(name, UNTRAINED)

    def lacks(self, skill: str, level: int) -> str | None:
        """Why it cannot use a weapon or spell of that level (ST-7)."""
        has = self.skill(skill).level
        return f"needs {skill} level {level}, has {has}" if has < level else None

    def delay(self, skill: str, level: int, turns: int) -> int:
        """Turns of reloading or recovery, halved at twice the level (ST-10)."""
        return turns // 2 if self.skill(skill).level >= 2 * level else turns

    def known_spells(self) -> list[Spell]:
        if self.spells is None:
            return [spell for spell in SPELLS.values() if not self.lacks(spell.school, spell.level)]
        return [SPELLS[one.name] for one in dict.fromkeys(self.spells)]
