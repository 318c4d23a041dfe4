"""A creature's weapons and spells, as they work in its hands."""

from enum import Enum
from functools import lru_cache

import attrs

from arena.kit import Formula
from arena.rulesets.stride.data import InflictedCondition, Spell, turns
from arena.rulesets.stride.sheet import Sheet, Weapon

UNARMED, BRAWLING = "unarmed", "brawling"


class AbilityKind(Enum):
    """Melee, missile or spell, each with the rules that its attacks follow."""

    MELEE = "ST-5 ST-8"
    MISSILE = "ST-5 ST-8 ST-9"
    SPELL = "ST-13 ST-14"


@attrs.frozen(eq=False)
class CombatAbility:
    """A weapon or a spell, with its user's levels and staff allowed for."""

    name: str
    kind: AbilityKind
    skill: str
    span: tuple[int, int]
    damage: Formula | None
    delay: int = 0
    """Turns to make it ready again."""
    unusable: str | None = None
    blows: int = 1
    push: int = 0
    leaves: InflictedCondition | None = None
    burst: int = 0
    percent: int = 100
    """The staff's multiplier, kept whole so that rounding down is exact."""
    heals: Formula | None = None
    raises: str = ""

    @property
    def hostile(self) -> bool:
        return self.damage is not None or (self.leaves is not None and not self.leaves.helpful)

    def __str__(self) -> str:
        times = "" if self.percent == 100 else f" x{self.percent / 100:g}"
        again = "recovery" if self.kind is AbilityKind.SPELL else "reload"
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
class Loadout:
    """All the abilities of a sheet with one of its weapons in hand."""

    weapon: CombatAbility
    hands: tuple[CombatAbility, ...]
    """That weapon, and bare hands."""
    melee: CombatAbility
    """What a charge ends with."""
    spells: tuple[CombatAbility, ...]
    harmful: tuple[CombatAbility, ...]
    """All of these that it can use to do damage."""
    span: tuple[int, int]
    """Of the one that reaches farthest."""

    def hand(self, name: str) -> CombatAbility:
        """The weapon in hand of that name, or else bare hands."""
        return self.weapon if self.weapon.name == name else self.hands[-1]


def weapon_ability(sheet: Sheet, weapon: Weapon) -> CombatAbility:
    return CombatAbility(
        weapon.name,
        AbilityKind.MISSILE if weapon.range else AbilityKind.MELEE,
        weapon.skill,
        (max(1, weapon.range[0]), weapon.range[1]) if weapon.range else (1, 1),
        weapon.damage,
        sheet.delay(weapon.skill, weapon.level, weapon.reload),
        sheet.lacks(weapon.skill, weapon.level),
        weapon.blows,
        weapon.push,
        weapon.leaves,
    )


def _spell_ability(sheet: Sheet, spell: Spell, percent: int) -> CombatAbility:
    """The spell as the staff in hand multiplies it (ST-14)."""
    leaves = spell.leaves and attrs.evolve(spell.leaves, strength=spell.leaves.strength * percent // 100)
    return CombatAbility(
        spell.name,
        AbilityKind.SPELL,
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
def loadout_for(sheet: Sheet, held: int) -> Loadout:
    own_fists = (weapon for weapon in sheet.weapons if weapon.name == UNARMED)
    fists = next(own_fists, Weapon(UNARMED, BRAWLING, 0, Formula(((1, 4),), sheet.physique // 3)))
    in_hand = sheet.weapons[held] if sheet.weapons else fists
    hands = tuple(weapon_ability(sheet, one) for one in dict.fromkeys((in_hand, fists)))
    weapon = hands[0]
    percent = 100 if weapon.unusable else round(in_hand.multiplier * 100)
    spells = tuple(_spell_ability(sheet, spell, percent) for spell in sheet.known_spells())
    melee = weapon if weapon.kind is AbilityKind.MELEE and not weapon.unusable else hands[-1]
    harmful = tuple(ability for ability in (*hands, *spells) if ability.damage and not ability.unusable)
    # Someone who swings a real weapon closes in, whatever spell it knows besides.
    enough = 0.75 * max(map(_rough_damage, harmful), default=0)
    spans = (ability.span for ability in harmful if _rough_damage(ability) >= enough)
    span = max(spans, key=lambda span: span[1], default=(1, 1))
    return Loadout(weapon, hands, melee, spells, harmful, span)


def _rough_damage(ability: CombatAbility) -> float:
    """Roughly, its damage a turn."""
    return (ability.damage.mean if ability.damage else 0) * ability.blows * ability.percent / (1 + ability.delay / 2)
