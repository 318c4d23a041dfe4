"""The rolls that everything comes down to. Each is a pure rule, run on real dice to play and on every path for odds."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from arena.kit import Dice, Formula, Modifier, Odds, d
from arena.kit.dice import Distribution, add, best_of_two, outcomes, worst_of_two

_D20 = {0: d(1, 20), 1: best_of_two(20), -1: worst_of_two(20)}
_MOST_SEPARATE_DICE = 2
"""Beyond that, the dice added to a d20 are rolled as one, since odds walk every way that each can fall."""
NO_DAMAGE = Odds(0.0, {0: 1.0})


class D20Test(NamedTuple):
    """A d20 and a bonus against a number."""

    bonus: int
    against: int = 0
    net_advantage: int = 0
    """1 with advantage, -1 with disadvantage."""
    bonus_dice: tuple[int, ...] = ()
    forced: bool | None = None
    """The result, where no roll can change it."""


def net_advantage(advantages: Sequence[object], disadvantages: Sequence[object]) -> int:
    """S5-20: neither stacks, and any of one cancels all of the other."""
    return bool(advantages) - bool(disadvantages)


def advantage_modifiers(
    advantages: Sequence[tuple[str, str]], disadvantages: Sequence[tuple[str, str]]
) -> list[Modifier]:
    return [
        *(Modifier(0, f"advantage: {why}", rule) for why, rule in advantages),
        *(Modifier(0, f"disadvantage: {why}", rule) for why, rule in disadvantages),
    ]


def roll_d20(trial: D20Test, dice: Dice, label: str = "d20") -> tuple[int, int]:
    """The natural roll and the total."""
    needs = min(20, max(1, trial.against - trial.bonus)) if trial.against and not trial.bonus_dice else None
    natural = dice.roll(_D20[trial.net_advantage], label, needs)
    total = natural + trial.bonus
    if len(trial.bonus_dice) > _MOST_SEPARATE_DICE:
        return natural, total + dice.roll(_as_one_roll(trial.bonus_dice), "added")
    for sides in trial.bonus_dice:
        total += dice.roll(d(1, sides), "added") if sides > 0 else -dice.roll(d(1, -sides), "taken off")
    return natural, total


@lru_cache(maxsize=64)
def _as_one_roll(boons: tuple[int, ...]) -> Distribution:
    total = {0: 1.0}
    for sides in boons:
        faces = range(1, sides + 1) if sides > 0 else range(sides, 0)
        total = add(total, dict.fromkeys(faces, 1 / len(faces)))
    return Distribution(" ".join(f"{'+' if one > 0 else '-'}d{abs(one)}" for one in boons), sorted(total.items()))


def total_of(trial: D20Test, dice: Dice) -> int:
    return roll_d20(trial, dice)[1]


def margin(trial: D20Test, dice: Dice, label: str = "d20") -> int:
    """By how much a save or a check is made: it fails below 0."""
    if trial.forced is not None:
        return 0 if trial.forced else -1
    return roll_d20(trial, dice, label)[1] - trial.against


@lru_cache(maxsize=2048)
def success_chance(trial: D20Test) -> float:
    return min(1.0, fsum(share for by, share in outcomes(margin, trial).items() if by >= 0))


@lru_cache(maxsize=512)
def contest_chance(mine: D20Test, theirs: D20Test) -> float:
    """That the first beats the second: a tie changes nothing (S5-18)."""
    if theirs.forced is False:
        return 1.0
    lead = add(outcomes(total_of, mine), {-total: share for total, share in outcomes(total_of, theirs).items()})
    return fsum(share for by, share in lead.items() if by > 0)


class AttackResult(IntEnum):
    """What an attack roll comes to."""

    MISS = 0
    HIT = 1
    CRITICAL = 2


class AttackRoll(NamedTuple):
    """The d20 test of an attack, with what makes it critical."""

    trial: D20Test
    critical: int = 20
    helpless: bool = False
    """Any hit is a critical one."""
    hurdles: tuple[tuple[str, D20Test], ...] = ()
    """What must be passed before it is rolled at all, each with the name of the condition that sets it."""

    def foiled_by(self, dice: Dice) -> str:
        return next((name for name, trial in self.hurdles if margin(trial, dice, name) < 0), "")

    def verdict(self, natural: int, total: int) -> AttackResult:
        if self.trial.forced is not None:
            return AttackResult(self.trial.forced)
        if natural >= self.critical:
            return AttackResult.CRITICAL
        if natural == 1 or total < self.trial.against:
            return AttackResult.MISS
        return AttackResult.CRITICAL if self.helpless else AttackResult.HIT

    def roll(self, dice: Dice) -> tuple[int, int]:
        return (0, 0) if self.trial.forced is not None else roll_d20(self.trial, dice)


def to_hit(aim: AttackRoll, dice: Dice) -> AttackResult:
    return AttackResult.MISS if aim.foiled_by(dice) else aim.verdict(*aim.roll(dice))


class DamagePart(NamedTuple):
    """Damage of one type, and how the target takes it."""

    dice: Formula
    type: str
    resisted: bool = False
    vulnerable: bool = False
    immune: bool = False
    rerolled: Formula | None = None
    """More dice, whose 1s and 2s are rolled again."""
    critical_times: int = 2
    halved: bool = False

    def critical(self, maximised: bool) -> DamagePart:
        """S5-20: twice the dice, or under the house rule their maximum as well; never twice the modifier."""
        again = self.rerolled
        if maximised:
            return self._replace(dice=self.dice + (self.dice.most - self.dice.bonus) + (again.most if again else 0))
        return self._replace(dice=self.dice.times(self.critical_times), rerolled=again and again.times(2))

    def roll(self, dice: Dice) -> int:
        rolled = dice.roll(self.dice.distribution, "damage") if self.dice.terms else self.dice.bonus
        return rolled + (dice.roll(_rerolling(self.rerolled), "damage") if self.rerolled else 0)

    def taken(self, rolled: int, halved: bool = False) -> int:
        """S5-24."""
        amount = 0 if self.immune else max(0, rolled) // (1 + self.halved) // (1 + halved)
        return amount // (1 + self.resisted) * (1 + self.vulnerable)


@lru_cache(maxsize=64)
def _rerolling(formula: Formula) -> Distribution:
    total = NO_DAMAGE
    for count, sides in formula.terms:
        again = min(2, sides) / sides
        die = Odds(0.0, {face: ((face > 2) + again) / sides for face in range(1, sides + 1)})
        for _ in range(count):
            total = total.then(die)
    return Distribution(f"{formula}, low dice rerolled", total.damage.items(), sum(n for n, _ in formula.terms))


@lru_cache(maxsize=2048)
def damage_odds(parts: tuple[DamagePart, ...], halved: bool = False) -> Odds:
    total = NO_DAMAGE
    for part in parts:
        rolled, taken = outcomes(DamagePart.roll, DamagePart(part.dice, "")), dict[int, float]()
        if part.rerolled:
            rolled = add(rolled, outcomes(DamagePart.roll, DamagePart(Formula(), "", rerolled=part.rerolled)))
        for roll, share in rolled.items():
            amount = part.taken(roll, halved)
            taken[amount] = taken.get(amount, 0.0) + share
        total = total.then(Odds(0.0, taken))
    return total


def weighted_odds(hit: float, branches: Sequence[tuple[float, Odds]]) -> Odds:
    """The damage of several cases, each with its chance."""
    damage: dict[int, float] = {}
    for weight, odds in branches:
        for amount, share in odds.damage.items():
            damage[amount] = damage.get(amount, 0.0) + weight * share
    return Odds(hit, damage)
