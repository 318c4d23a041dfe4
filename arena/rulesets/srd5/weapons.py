"""A sheet's weapons: which it has, and how far each reaches. Every weapon is always at hand (S5-20)."""

from collections.abc import Iterator
from functools import lru_cache

import attrs

from arena.kit import Formula
from arena.kit.schema import keyword
from arena.rulesets.srd5.effects import Attack
from arena.rulesets.srd5.sheet import UNARMED, Sheet
from arena.rulesets.srd5.terms import SQUARE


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


def off_hand_attacks(sheet: Sheet, keeps_modifier: bool) -> Iterator[Attack]:
    """S5-26: the second of two light weapons, without the modifier to its damage."""
    light = [attack for attack in sheet.attacks if "light" in attack.properties and reach_of(attack)]
    for attack in light if len(light) > 1 else ():
        if attack.damage and not keeps_modifier:
            modifier = max(sheet.modifier("str"), sheet.modifier("dex") if "finesse" in attack.properties else -5)
            attack = attrs.evolve(attack, damage=attack.damage + -max(0, min(modifier, attack.damage.bonus)))
        yield attack
