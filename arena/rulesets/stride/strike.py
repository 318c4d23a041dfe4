"""The dice of one attack, and what may be expected of them."""

from __future__ import annotations

from functools import lru_cache, reduce
from typing import NamedTuple

from arena.kit import Check, Cover, Dice, Formula, Modifier, Odds, chance, d, odds_of
from arena.rulesets.stride.kit import Arm, Delivery, Gear, kit_of
from arena.rulesets.stride.poise import Poise, difficulty, least_roll

_TWO_DICE = d(2, 6)


class Strike(NamedTuple):
    difficulty: int
    dice: Formula
    bonus: int = 0
    """The charge's, less the armour."""
    percent: int = 100
    hit: bool = False
    damage: int = 0


def beats(target: int, dice: Dice) -> bool:
    needs = least_roll(target)
    return dice.roll(_TWO_DICE, "rolls", needs) >= needs


def chance_to_beat(target: int) -> float:
    return chance(beats, target)


def to_hit(strike: Strike, dice: Dice) -> Strike:
    # The difficulty is dropped once rolled against, so that all difficulties share the odds of the damage.
    return Strike(0, strike.dice, strike.bonus, strike.percent, beats(strike.difficulty, dice))


def to_wound(strike: Strike, dice: Dice) -> Strike:
    """ST-8, ST-14."""
    if not strike.hit:
        return strike
    damage = dice.roll(strike.dice.distribution, "damage") * strike.percent // 100 + strike.bonus
    return Strike(0, strike.dice, strike.bonus, strike.percent, True, max(0, damage))


STAGES = (to_hit, to_wound)


class Plan(NamedTuple):
    """One creature's attack on another, ready to roll."""

    strike: Strike
    odds: Odds
    """Of all its blows together."""
    checks: tuple[Check, ...]
    rule: str


def _damage_check(attacker: Poise, arm: Arm, target: Poise, charging: bool) -> Check:
    modifiers = (
        Modifier(attacker.sheet.physique * charging, "charge", "ST-4"),
        Modifier(0 if arm.delivery is Delivery.SPELL else -target.sheet.armour, "armour", "ST-8"),
    )
    counted = tuple(modifier for modifier in modifiers if modifier.amount)
    bonus = sum(modifier.amount for modifier in counted)
    if arm.percent != 100:
        counted += (Modifier(0, f"staff x{arm.percent / 100:g}", "ST-14"),)
    form = f"{arm.damage and arm.damage + bonus}{f', {arm.blows} attacks' * (arm.blows > 1)}"
    return Check("damage", bonus, form, counted)


@lru_cache(maxsize=8192)
def plan_of(attacker: Poise, arm: Arm, target: Poise, cover: Cover, charging: bool = False) -> Plan:
    to_beat = difficulty(attacker, arm, target, cover)
    damage = _damage_check(attacker, arm, target, charging)
    strike = Strike(to_beat.value, arm.damage or Formula(), damage.value, arm.percent)
    odds = reduce(Odds.then, [odds_of(STAGES, strike)] * arm.blows)
    cited = {*arm.delivery.value.split(), *(one.rule for one in (*to_beat.modifiers, *damage.modifiers) if one.rule)}
    rule = " ".join(sorted(cited, key=lambda number: (len(number), number)))
    return Plan(strike, odds, (to_beat, damage) if arm.damage else (to_beat,), rule)


@lru_cache(maxsize=16384)
def best_damage(attacker: Poise, gear: Gear, target: Poise, distance: int, cover: Cover) -> float:
    """Of its best attack at that distance, a turn: spread over the reloading, and a little less while that is owed."""
    return max(
        (
            plan_of(attacker, arm, target, cover).odds.mean / (1 + arm.delay + gear.wait(arm) / 2)
            for arm in kit_of(attacker.sheet, gear.held).harmful
            if arm.span[0] <= distance <= arm.span[1]
        ),
        default=0.0,
    )
