"""The difficulty and the dice of one attack, and the damage to expect of it (ST-5, ST-8, ST-13)."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from typing import NamedTuple

from arena.kit import Check, Cover, Dice, Formula, Modifier, Odds, chance, d, odds_of
from arena.rulesets.stride.abilities import AbilityKind, CombatAbility, loadout_for
from arena.rulesets.stride.data import DIFFICULTY_PER_POINT
from arena.rulesets.stride.state import Equipment, Posture

MOVING_PENALTY = 2
"""For running (ST-3), and for fighting on the move (ST-6)."""
COVER_STEP = 2
DOUBLE_SIX = 12
_TWO_DICE = d(2, 6)


def _own_modifiers(attacker: Posture, ability: CombatAbility) -> Iterator[Modifier]:
    spell = ability.kind is AbilityKind.SPELL
    yield Modifier(attacker.sheet.skill(ability.skill).score, f"{ability.skill} score", "ST-13" if spell else "ST-5")
    if attacker.ran:
        yield Modifier(MOVING_PENALTY, "after running", "ST-3")
    if attacker.weaving:
        yield Modifier(MOVING_PENALTY, "on the move", "ST-6")
    for one in attacker.conditions:
        yield Modifier(DIFFICULTY_PER_POINT.get(one.name, 0) * one.power, one.name, one.rule)


def _target_modifiers(target: Posture, ability: CombatAbility, cover: Cover) -> Iterator[Modifier]:
    if target.weaving and ability.kind is AbilityKind.MELEE:
        yield Modifier(target.walk + target.sheet.run_level, "target on the move", "ST-6")
    else:
        yield Modifier(target.moved // 2, f"target moved {target.moved}", "ST-5")
    if ability.kind is AbilityKind.SPELL:
        yield Modifier(target.sheet.skill(ability.skill).level, f"{ability.skill} resistance", "ST-13")
    else:
        yield Modifier(target.sheet.shield, "shield", "ST-12")
    yield Modifier(target.guard, "target guarded", "GR-6")
    if ability.kind is not AbilityKind.MELEE:
        yield Modifier(COVER_STEP * cover, cover.label, "ST-11")


@lru_cache(maxsize=8192)
def difficulty(attacker: Posture, ability: CombatAbility, target: Posture | None, cover: Cover) -> Check:
    """What 2d6 must beat. A friend, who neither dodges nor resists, is given as no target."""
    return to_beat(*_own_modifiers(attacker, ability), *(_target_modifiers(target, ability, cover) if target else ()))


def least_roll(target: int) -> int:
    """The lowest roll that succeeds: above the difficulty, or double 6 (ST-5)."""
    return min(max(2, target + 1), DOUBLE_SIX)


def to_beat(*modifiers: Modifier) -> Check:
    """A difficulty from its modifiers. It also names the roll that is needed, as the log will."""
    total = sum(modifier.amount for modifier in modifiers)
    return Check.total("difficulty", f"{{}}: 2d6 needs {least_roll(total)}", modifiers)


class AttackRoll(NamedTuple):
    """One blow, shot or spell, as it passes through the stages."""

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


def roll_to_hit(roll: AttackRoll, dice: Dice) -> AttackRoll:
    # The difficulty is dropped once rolled against, so that all difficulties share the odds of the damage.
    return AttackRoll(0, roll.dice, roll.bonus, roll.percent, beats(roll.difficulty, dice))


def roll_damage(roll: AttackRoll, dice: Dice) -> AttackRoll:
    """The dice, times the staff, plus the bonus (ST-8, ST-14)."""
    if not roll.hit:
        return roll
    damage = dice.roll(roll.dice.distribution, "damage") * roll.percent // 100 + roll.bonus
    return AttackRoll(0, roll.dice, roll.bonus, roll.percent, True, max(0, damage))


ATTACK_STAGES = (roll_to_hit, roll_damage)


class AttackProfile(NamedTuple):
    """One creature's attack on another, ready to roll."""

    roll: AttackRoll
    odds: Odds
    """Of all its blows together."""
    checks: tuple[Check, ...]
    rule: str


def _damage_check(attacker: Posture, ability: CombatAbility, target: Posture, charging: bool) -> Check:
    modifiers = (
        Modifier(attacker.sheet.physique if charging else 0, "charge", "ST-4"),
        Modifier(0 if ability.kind is AbilityKind.SPELL else -target.sheet.armour, "armour", "ST-8"),
    )
    counted = tuple(modifier for modifier in modifiers if modifier.amount)
    bonus = sum(modifier.amount for modifier in counted)
    if ability.percent != 100:
        counted += (Modifier(0, f"staff x{ability.percent / 100:g}", "ST-14"),)
    blows = f", {ability.blows} attacks" if ability.blows > 1 else ""
    return Check("damage", bonus, f"{ability.damage and ability.damage + bonus}{blows}", counted)


@lru_cache(maxsize=8192)
def attack_profile(
    attacker: Posture, ability: CombatAbility, target: Posture, cover: Cover, charging: bool = False
) -> AttackProfile:
    to_beat = difficulty(attacker, ability, target, cover)
    damage = _damage_check(attacker, ability, target, charging)
    roll = AttackRoll(to_beat.value, ability.damage or Formula(), damage.value, ability.percent)
    odds = reduce(Odds.then, [odds_of(ATTACK_STAGES, roll)] * ability.blows)
    cited = {*ability.kind.value.split(), *(one.rule for one in (*to_beat.modifiers, *damage.modifiers) if one.rule)}
    rule = " ".join(sorted(cited, key=lambda number: (len(number), number)))
    return AttackProfile(roll, odds, (to_beat, damage) if ability.damage else (to_beat,), rule)


@lru_cache(maxsize=16384)
def expected_damage(attacker: Posture, equipment: Equipment, target: Posture, distance: int, cover: Cover) -> float:
    """Of its best attack at that distance, a turn: spread over the reloading, and a little less while that is owed."""
    best = 0.0
    for ability in loadout_for(attacker.sheet, equipment.held).harmful:
        if ability.span[0] <= distance <= ability.span[1]:
            turns = 1 + ability.delay + equipment.wait(ability) / 2
            best = max(best, attack_profile(attacker, ability, target, cover).odds.mean / turns)
    return best
