"""The rolls of one blow or shot (DC-13, DC-14, DC-17 to DC-19): the stages that both play and odds run."""

from enum import StrEnum

import attrs

from arena.kit import Dice, Formula
from arena.rulesets.dragoncry.checks import D6, D12


class Result(StrEnum):
    COMING = "coming"
    WIDE = "wide"
    """The aim roll failed, so the shot may stray."""
    FUMBLE = "fumble"
    MISS = "miss"
    HIT = "hit"
    CRITICAL = "critical"
    DEFLECTED = "deflected"


@attrs.frozen
class Blow:
    aim: int | None
    """The difficulty of the aim roll; None in melee."""
    needs: int
    dice: Formula
    natural: bool
    result: Result = Result.COMING
    damage: int = 0

    @property
    def hit(self) -> bool:
        return self.result is Result.HIT or self.result is Result.CRITICAL

    def ending(self, result: Result, damage: int = 0) -> "Blow":
        return Blow(self.aim, self.needs, self.dice, self.natural, result, damage)


def _fumbles(difficulty: int, dice: Dice) -> bool:
    return difficulty > 2 or dice.roll(D12, "fumble check") <= 2


def _is_critical(difficulty: int, dice: Dice) -> bool:
    return difficulty < 12 or dice.roll(D12, "critical check", 11) >= 11


def take_aim(blow: Blow, dice: Dice) -> Blow:
    if blow.aim is None:
        return blow
    rolled = dice.roll(D12, "aim", blow.aim)
    if rolled == 1:
        return blow.ending(Result.FUMBLE if _fumbles(blow.aim, dice) else Result.WIDE)
    return blow if rolled == 12 or rolled >= blow.aim else blow.ending(Result.WIDE)


def to_hit(blow: Blow, dice: Dice) -> Blow:
    if blow.result is not Result.COMING:
        return blow
    rolled = dice.roll(D12, "hit", blow.needs)
    if rolled == 12:
        return blow.ending(Result.CRITICAL if _is_critical(blow.needs, dice) else Result.HIT)
    if rolled == 1 and blow.aim is None:
        return blow.ending(Result.FUMBLE if _fumbles(blow.needs, dice) else Result.MISS)
    return blow.ending(Result.HIT if rolled >= blow.needs else Result.MISS)


def to_wound(blow: Blow, dice: Dice) -> Blow:
    if not blow.hit:
        return blow
    damage = max(0, dice.roll(blow.dice.distribution, "damage"))
    return blow.ending(blow.result, 2 * damage if blow.natural and blow.result is Result.CRITICAL else damage)


def strays(_: None, dice: Dice) -> bool:
    """Whether a shot that went wide finds the target's opponent (DC-15)."""
    return dice.roll(D6, "stray check") <= 3


LANDING = (take_aim, to_hit)
STAGES = (*LANDING, to_wound)
STRAY_STAGES = (to_hit, to_wound)
