"""Attribute checks, opposed checks and triggered skills (DC-1 to DC-4), as pure functions of dice."""

from enum import StrEnum

import attrs

from arena.kit import Dice, d
from arena.kit.dice import Roll, outcomes

D6, D12, TWO_D6 = d(1, 6), d(1, 12), d(2, 6)
NORMAL, VERY_HARD = 14, 18
_DOUBLES = {2: (-1, " (double 1)"), 12: (1, " (double 6)")}

Throw = tuple[int, int]
"""-1 for a double 1, 1 for a double 6 or else 0, then the total: the greater throw is the better one."""


class Attribute(StrEnum):
    STRENGTH = "strength"
    AGILITY = "agility"
    CONSTITUTION = "constitution"
    INTELLIGENCE = "intelligence"
    OBSERVATION = "observation"
    CHARISMA = "charisma"


@attrs.frozen
class Trial:
    """A check that is about to be rolled."""

    attribute: Attribute
    score: int | None
    """None for a creature that is unable to check."""
    difficulty: int


def throw(dice: Dice, label: str, score: int, needs: int | None = None) -> Throw:
    rolled = dice.roll(TWO_D6)
    double, remark = _DOUBLES.get(rolled, (0, ""))
    dice.tape.append(Roll(label + remark, f"2d6+{score}", rolled + score, needs))
    return double, rolled + score


def passes(trial: Trial, dice: Dice) -> bool:
    if trial.score is None:
        return False
    return throw(dice, trial.attribute.title(), trial.score, trial.difficulty) >= (0, trial.difficulty)


def _bout(scores: tuple[int, int], dice: Dice) -> bool | None:
    """Whether the first wins; None for a tie."""
    mine, theirs = throw(dice, "Strength", scores[0]), throw(dice, "against", scores[1])
    return None if mine == theirs else mine > theirs


def overpowers(strength: int, resisting: int | None, dice: Dice) -> bool:
    """An opposed check of Strength, rolled again for as long as it is tied."""
    if resisting is None:
        return True
    while (won := _bout((strength, resisting), dice)) is None:
        pass
    return won


def chance_to_overpower(strength: int, resisting: int | None) -> float:
    if resisting is None:
        return 1.0
    results = outcomes(_bout, (strength, resisting))
    return results.get(True, 0.0) / (1 - results.get(None, 0.0))


def triggers(skill: tuple[str, int], dice: Dice) -> bool:
    """A triggered skill, given as its name and its difficulty."""
    name, difficulty = skill
    return dice.roll(D12, name, difficulty) >= difficulty
