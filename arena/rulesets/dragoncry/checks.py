"""Attribute checks, opposed checks and triggered skills (DC-1 to DC-4), as pure functions of dice."""

from enum import StrEnum

import attrs

from arena.kit import Check, Dice, Formula, Modifier, d
from arena.kit.dice import Roll, outcomes

D6, D12, TWO_D6 = d(1, 6), d(1, 12), d(2, 6)
NORMAL, VERY_HARD = 14, 18
_DOUBLES = {2: (-1, " (double 1)"), 12: (1, " (double 6)")}
RankedTotal = tuple[int, int]
"""-1 for a double 1, 1 for a double 6 or else 0, then the total: the greater roll is the better one."""


class Attribute(StrEnum):
    """The six attributes (DC-1)."""

    STRENGTH = "strength"
    AGILITY = "agility"
    CONSTITUTION = "constitution"
    INTELLIGENCE = "intelligence"
    OBSERVATION = "observation"
    CHARISMA = "charisma"


@attrs.frozen
class AttributeCheck:
    """A check that is about to be rolled."""

    attribute: Attribute
    score: int | None
    """None for a creature that is unable to check."""
    difficulty: int


def roll_check(dice: Dice, label: str, score: int, needs: int | None = None) -> RankedTotal:
    """Roll 2d6 + a score, and put it on the tape."""
    rolled = dice.roll(TWO_D6)
    double, remark = _DOUBLES.get(rolled, (0, ""))
    dice.tape.append(Roll(label + remark, f"2d6+{score}", rolled + score, needs))
    return double, rolled + score


def passes(check: AttributeCheck, dice: Dice) -> bool:
    if check.score is None:
        return False
    return roll_check(dice, check.attribute.title(), check.score, check.difficulty) >= (0, check.difficulty)


def _opposed_roll(scores: tuple[int, int], dice: Dice) -> bool | None:
    """Whether the first wins; None for a tie."""
    mine, theirs = roll_check(dice, "Strength", scores[0]), roll_check(dice, "against", scores[1])
    return None if mine == theirs else mine > theirs


def wins_strength_contest(strength: int, resisting: int | None, dice: Dice) -> bool:
    """An opposed check of Strength, rolled again for as long as it is tied."""
    if resisting is None:
        return True
    while (won := _opposed_roll((strength, resisting), dice)) is None:
        pass
    return won


def strength_contest_chance(strength: int, resisting: int | None) -> float:
    if resisting is None:
        return 1.0
    results = outcomes(_opposed_roll, (strength, resisting))
    return results.get(True, 0.0) / (1 - results.get(None, 0.0))


def triggers(skill: tuple[str, int], dice: Dice) -> bool:
    """A triggered skill, given as its name and its difficulty."""
    name, difficulty = skill
    return dice.roll(D12, name, difficulty) >= difficulty


def check_display(check: AttributeCheck) -> Check:
    """The check as the odds and the log show it."""
    name, bonus = check.attribute.title(), f"+{check.score}" if check.score else ""
    score = Modifier(check.score or 0, "unable to check" if check.score is None else name, "DC-1")
    return Check(name, check.difficulty, "needs {} on 2d6" + bonus, (score,))


@attrs.frozen
class SaveRoll:
    """A spell or a hazard on its way to one creature: a save, if it allows one, and then its dice (DC-2)."""

    save: AttributeCheck | None
    dice: Formula | None
    label: str = "damage"
    hit: bool = False
    damage: int = 0


def _roll_save(roll: SaveRoll, dice: Dice) -> SaveRoll:
    return SaveRoll(roll.save, roll.dice, roll.label, not (roll.save and passes(roll.save, dice)))


def _roll_amount(roll: SaveRoll, dice: Dice) -> SaveRoll:
    if not (roll.hit and roll.dice):
        return roll
    return attrs.evolve(roll, damage=dice.roll(roll.dice.distribution, roll.label))


SAVE_STAGES = (_roll_save, _roll_amount)
