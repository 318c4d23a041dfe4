"""A creature's traits and weapons, and a war machine's numbers."""

from enum import StrEnum
from typing import Annotated, Literal

import attrs

from arena.kit import Between, Component
from arena.kit.schema import Aliases, Fault, Faults, name_faults

MOST_STAT, MOST_HP, MOST_WEAPONS = 100, 100_000, 20
Stat = Annotated[int, Between(-20, MOST_STAT)]
Count = Annotated[int, Between(0, 40)]
Squares = Annotated[int, Between(0, 1000)]


class WeaponKind(StrEnum):
    """What decides the types of attack that a weapon has (TE-3)."""

    MELEE = "melee"
    SHOT = "shot"
    MECHANICAL = "mechanical"
    MACHINE = "machine"


_AS_IN_THE_RULES = Aliases((("mechanical shot", "mechanical"), ("machine shot", "machine"), ("war machine", "machine")))


@attrs.frozen(cache_hash=True)
class Weapon:
    """A weapon on a sheet. The rulebook explains each key."""

    name: str
    kind: Annotated[WeaponKind, _AS_IN_THE_RULES]
    precision: Stat
    attack: Stat
    defence: Stat
    range: Squares = 0
    """Needed by all but melee weapons, whose reach it is."""
    min_range: Squares = 1
    reload: Count = 0
    """Actions between one shot and the next."""
    blows: Annotated[int, Between(1, 4)] = 1
    burst: Annotated[int, Between(0, 5)] = 0
    """Everyone this near the target is attacked too."""
    push: Count = 0
    leaves: Literal["nothing", "pinned", "shaken"] = "nothing"
    fire: bool = False

    def __attrs_post_init__(self) -> None:
        if self.kind is not WeaponKind.MELEE and not self.range:
            raise Faults([Fault(("range",), f"is missing: a {self.kind} weapon needs one of 1 or more")])
        if self.span[0] > self.span[1]:
            raise Faults([Fault(("min_range",), "is more than the range")])

    @property
    def ranged(self) -> bool:
        return self.kind is not WeaponKind.MELEE

    @property
    def span(self) -> tuple[int, int]:
        return self.min_range or 1, self.range or 1

    def __str__(self) -> str:
        nearest = f"{self.min_range}-" if self.min_range > 1 else ""
        parts = (
            f"precision {self.precision}, attack {self.attack}, defence {self.defence}",
            self.range > 1 and f"range {nearest}{self.range}",
            self.reload and f"reload {self.reload}",
            self.blows > 1 and f"{self.blows} attacks",
            self.burst and f"strikes all within {self.burst} of the target",
            self.fire and "fire",
            self.push and f"drives back {self.push}",
            self.leaves != "nothing" and f"leaves the wounded {self.leaves}",
        )
        return ", ".join(part for part in parts if part)


UNARMED = Weapon("unarmed", WeaponKind.MELEE, 0, 0, 0)


@attrs.frozen
class Machine(Component, tag="temperament.Machine"):
    """A war machine that stands on the map (TE-3): a scenario's `[props.temperament]` table."""

    precision: Stat
    attack: Stat
    range: Annotated[int, Between(1, 1000)]
    min_range: Squares = 1

    def __attrs_post_init__(self) -> None:
        self.weapon("machine")

    def weapon(self, name: str) -> Weapon:
        return Weapon(name, WeaponKind.MACHINE, self.precision, self.attack, 0, self.range, self.min_range)


@attrs.frozen(eq=False)
class Sheet:
    """A creature's traits and weapons. The rulebook explains each key."""

    initiative: Stat
    activity: Stat
    emotivity: Stat
    non_emotivity: Stat
    primarity: Stat
    agility: Stat
    flexibility: Stat
    strength: Stat
    resistance: Stat
    physical_attack: Stat
    physical_defence: Stat
    armour: Stat
    shield: Stat
    hp: Annotated[int, Between(1, MOST_HP)]
    move: Count
    vision: Squares
    weapons: tuple[Weapon, ...]
    ideological_attack: Stat = 0
    ideological_defence: Stat = 0
    intellectual_attack: Stat = 0
    intellectual_defence: Stat = 0
    hero: bool = False
    """A player character, whom no argument moves (TE-16)."""
    beast: bool = False
    """Deaf to reason: it neither argues nor listens, and cannot work a machine."""
    size: Annotated[int, Between(1, 4)] = 1
    flying: bool = False
    regeneration: Count = 0

    def __attrs_post_init__(self) -> None:
        if faults := list(name_faults("weapons", [weapon.name for weapon in self.weapons], MOST_WEAPONS)):
            raise Faults(faults)

    def weapon(self, held: int) -> Weapon:
        return self.weapons[held] if self.weapons else UNARMED

    def ready_weapons(self, held: int) -> tuple[Weapon, ...]:
        """The weapon in hand, and bare hands (GR-7)."""
        fists = next((weapon for weapon in self.weapons if weapon.name == UNARMED.name), UNARMED)
        return tuple(dict.fromkeys((self.weapon(held), fists)))
