"""What a creature can fight with: its weapons and spells, as they work in its hands."""

from __future__ import annotations

from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

from arena.kit import Component, Formula
from arena.rulesets.stride.afflictions import Affliction, turns
from arena.rulesets.stride.sheet import Sheet, Weapon
from arena.rulesets.stride.spells import Spell

if TYPE_CHECKING:
    from arena.kit import Battle

UNARMED = "unarmed"


class Delivery(Enum):
    """Each with the rules that an attack of its kind follows."""

    MELEE = "ST-5 ST-8"
    MISSILE = "ST-5 ST-8 ST-9"
    SPELL = "ST-13 ST-14"


@attrs.frozen(eq=False)
class Arm:
    """A weapon or a spell, with its user's levels and staff allowed for."""

    name: str
    delivery: Delivery
    skill: str
    span: tuple[int, int]
    damage: Formula | None
    delay: int = 0
    """Turns to make it ready again."""
    unusable: str | None = None
    blows: int = 1
    push: int = 0
    leaves: Affliction | None = None
    burst: int = 0
    percent: int = 100
    """The staff's multiplier, kept whole so that rounding down is exact."""
    heals: Formula | None = None
    raises: str = ""

    @property
    def hostile(self) -> bool:
        return self.damage is not None or (self.leaves is not None and not self.leaves.welcome)

    def __str__(self) -> str:
        times = f" x{self.percent / 100:g}" * (self.percent != 100)
        again = "recovery" if self.delivery is Delivery.SPELL else "reload"
        parts = (
            self.damage and f"{self.damage}{times} damage",
            self.heals and f"heals {self.heals}{times}",
            self.raises and f"raises a {self.raises}{times and f' with{times} health'}",
            self.blows > 1 and f"{self.blows} attacks",
            self.burst and f"to all within {self.burst} of the target",
            self.push and f"drives back {self.push}",
            self.leaves and str(self.leaves),
            self.span[1] > 1 and f"range {self.span[0]}-{self.span[1]}",
            self.delay and f"{again} {turns(self.delay)}",
        )
        return ", ".join(part for part in parts if part)


@attrs.frozen(eq=False)
class Kit:
    """A sheet with one of its weapons in hand."""

    weapon: Arm
    hands: tuple[Arm, ...]
    """That weapon, and bare hands."""
    melee: Arm
    """What a charge ends with."""
    spells: tuple[Arm, ...]
    harmful: tuple[Arm, ...]
    """All of these that it can use to do damage."""
    span: tuple[int, int]
    """Of the one that reaches farthest."""


@attrs.frozen(cache_hash=True)
class Gear(Component, tag="stride.Gear"):
    held: int = 0
    reloading: tuple[tuple[str, int], ...] = ()
    """Each empty weapon, with the turns of work left on it."""
    recovering: tuple[tuple[str, int], ...] = ()

    def wait(self, arm: Arm) -> int:
        for name, left in self.recovering if arm.delivery is Delivery.SPELL else self.reloading:
            if name == arm.name:
                return left
        return 0

    def waiting(self, arm: Arm, left: int) -> Gear:
        spell = arm.delivery is Delivery.SPELL
        others = [wait for wait in (self.recovering if spell else self.reloading) if wait[0] != arm.name]
        waits = tuple([*others, (arm.name, left)] if left else others)
        return Gear(self.held, self.reloading, waits) if spell else Gear(self.held, waits, self.recovering)


def weapon_arm(sheet: Sheet, weapon: Weapon) -> Arm:
    return Arm(
        weapon.name,
        Delivery.MISSILE if weapon.range else Delivery.MELEE,
        weapon.skill,
        (max(1, weapon.range[0]), weapon.range[1]) if weapon.range else (1, 1),
        weapon.damage,
        sheet.delay(weapon.skill, weapon.level, weapon.reload),
        sheet.lacks(weapon.skill, weapon.level),
        weapon.blows,
        weapon.push,
        weapon.leaves,
    )


def _spell_arm(sheet: Sheet, spell: Spell, percent: int) -> Arm:
    """ST-14."""
    leaves = spell.leaves and attrs.evolve(spell.leaves, strength=spell.leaves.strength * percent // 100)
    return Arm(
        spell.name,
        Delivery.SPELL,
        spell.school,
        spell.range,
        spell.damage,
        sheet.delay(spell.school, spell.level, spell.recovery),
        sheet.lacks(spell.school, spell.level),
        push=spell.push * percent // 100,
        leaves=leaves,
        burst=spell.burst,
        percent=percent,
        heals=spell.heals,
        raises=spell.raises,
    )


@lru_cache(maxsize=512)
def kit_of(sheet: Sheet, held: int) -> Kit:
    own_fists = (weapon for weapon in sheet.weapons if weapon.name == UNARMED)
    fists = next(own_fists, Weapon(UNARMED, "brawling", 0, Formula(((1, 4),), sheet.physique // 3)))
    in_hand = sheet.weapons[held] if sheet.weapons else fists
    hands = tuple(weapon_arm(sheet, one) for one in dict.fromkeys((in_hand, fists)))
    weapon = hands[0]
    percent = 100 if weapon.unusable else round(in_hand.multiplier * 100)
    spells = tuple(_spell_arm(sheet, spell, percent) for spell in sheet.known_spells())
    melee = weapon if weapon.delivery is Delivery.MELEE and not weapon.unusable else hands[-1]
    harmful = tuple(arm for arm in (*hands, *spells) if arm.damage and not arm.unusable)
    # Someone who swings a real weapon closes in, whatever spell it knows besides.
    main = [arm for arm in harmful if arm.damage and _weight(arm) >= 0.75 * max(map(_weight, harmful))]
    span = max((arm.span for arm in main), key=lambda span: span[1], default=(1, 1))
    return Kit(weapon, hands, melee, spells, harmful, span)


def _weight(arm: Arm) -> float:
    """Roughly, its damage a turn."""
    return (arm.damage.mean if arm.damage else 0) * arm.blows * arm.percent / (1 + arm.delay / 2)


def kit(battle: Battle, who: str) -> Kit:
    return kit_of(battle.sheets[who], battle.get(who, Gear).held)


def use_up(battle: Battle, who: str, arm: Arm) -> None:
    """Spend the action on it, and leave it to be reloaded or recovered."""
    battle.act()
    if arm.delay:
        battle.put(who, battle.get(who, Gear).waiting(arm, arm.delay))


def unready(battle: Battle, who: str, arm: Arm) -> str | None:
    if arm.unusable:
        return arm.unusable
    if battle.turn.acted:
        return "already acted"
    if arm.delay and (left := battle.get(who, Gear).wait(arm)):
        return f"needs {turns(left)} of {'recovery' if arm.delivery is Delivery.SPELL else 'reloading'}"
    return None
