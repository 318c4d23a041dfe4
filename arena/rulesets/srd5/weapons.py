"""A sheet's weapons: which it has, and how far each reaches. Every weapon is always at hand (S5-20)."""

from collections.abc import Iterator
from functools import lru_cache

import attrs

from arena.kit import Formula
from arena.kit.schema import keyword
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.sheet import UNARMED, Sheet
from arena.rulesets.srd5.terms import SQUARE

_BREAKING = ("acid", "bludgeoning", "force", "lightning", "piercing", "slashing", "thunder")


@lru_cache(maxsize=512)
def attacks_of(sheet: Sheet) -> tuple[Attack, ...]:
    if any(keyword(attack.name) == keyword(UNARMED) for attack in sheet.attacks):
        return sheet.attacks
    strength = sheet.modifier("str")
    return (
        *sheet.attacks,
        Attack(UNARMED, strength + sheet.proficiency_bonus, Formula((), max(0, 1 + strength)), "bludgeoning"),
    )


def reach_of(attack: Attack) -> int:
    """In squares; 0 if it is only ranged."""
    if attack.reach is None:
        return 0 if attack.range else 1
    return max(1, attack.reach // SQUARE)


def farthest(attack: Attack) -> int:
    return max(reach_of(attack), attack.range[1] // SQUARE if attack.range else 0)


def damage_kind(thing: Attack | Power) -> str:
    """What it does to the ground (GR-8, GR-10)."""
    effects = [effect for effect in thing.effects if effect.damage]
    types = {one.type for one in effects} | {one.type for effect in effects for one in effect.plus}
    if isinstance(thing, Attack):
        types |= {thing.type, *(one.type for one in thing.plus)}
    return "fire" if "fire" in types else "none" if types.isdisjoint(_BREAKING) else "impact"


def off_hand_attacks(sheet: Sheet, keeps_modifier: bool) -> Iterator[Attack]:
    """S5-26: the second of two light weapons, without the modifier to its damage."""
    light = [attack for attack in sheet.attacks if "light" in attack.properties and reach_of(attack)]
    for attack in light if len(light) > 1 else ():
        if attack.damage and not keeps_modifier:
            modifier = max(sheet.modifier("str"), sheet.modifier("dex") if "finesse" in attack.properties else -5)
            attack = attrs.evolve(attack, damage=attack.damage + -max(0, min(modifier, attack.damage.bonus)))
        yield attack


def weapon_for(power: Power, sheet: Sheet) -> Attack:
    """The first that fits, or else an unarmed strike."""
    unarmed = next(attack for attack in attacks_of(sheet) if keyword(attack.name) == keyword(UNARMED))
    plain = (one for one in sheet.attacks if not (one.uses or one.recharge or one.only or one.on_held))
    fitting = (one for one in plain if power.attack == "weapon" or (power.attack == "melee weapon" and reach_of(one)))
    return next(fitting, unarmed)


@lru_cache(maxsize=1024)
def with_weapon_range(power: Power, sheet: Sheet) -> Power:
    if not power.with_weapon:
        return power
    weapon = weapon_for(power, sheet)
    return attrs.evolve(power, range=SQUARE * (farthest(weapon) if power.attack == "weapon" else reach_of(weapon)))
