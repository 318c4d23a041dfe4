"""The rolls of one blow or shot (DC-13, DC-14, DC-17 to DC-19): the stages that both play and odds run."""

from enum import StrEnum

import attrs

from arena.kit import Dice, Formula
from arena.rulesets.dragoncry.checks import D6, D12


class BlowResult(StrEnum):
    """How far a blow has got, or how it ended."""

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
    """One blow or shot, as it passes through the stages."""

    aim: int | None
    """The difficulty of the aim roll; None in melee."""
    needs: int
    dice: Formula
    natural: bool
    result: BlowResult = BlowResult.COMING
    damage: int = 0

    @property
    def hit(self) -> bool:
        return self.result is BlowResult.HIT or self.result is BlowResult.CRITICAL

    def ending(self, result: BlowResult, damage: int = 0) -> "Blow":
        return Blow(self.aim, self.needs, self.dice, self.natural, result, damage)


def _fumbles(difficulty: int, dice: Dice) -> bool:
    return difficulty > 2 or dice.roll(D12, "fumble check") <= 2


def _is_critical(difficulty: int, dice: Dice) -> bool:
    return difficulty < 12 or dice.roll(D12, "critical check", 11) >= 11


def roll_aim(blow: Blow, dice: Dice) -> Blow:
    if blow.aim is None:
        return blow
    rolled = dice.roll(D12, "aim", blow.aim)
    if rolled == 1:
        return blow.ending(BlowResult.FUMBLE if _fumbles(blow.aim, dice) else BlowResult.WIDE)
    return blow if rolled == 12 or rolled >= blow.aim else blow.ending(BlowResult.WIDE)


def roll_to_hit(blow: Blow, dice: Dice) -> Blow:
    if blow.result is not BlowResult.COMING:
        return blow
    rolled = dice.roll(D12, "hit", blow.needs)
    if rolled == 12:
        return blow.ending(BlowResult.CRITICAL if _is_critical(blow.needs, dice) else BlowResult.HIT)
    if rolled == 1 and blow.aim is None:
        return blow.ending(BlowResult.FUMBLE if _fumbles(blow.needs, dice) else BlowResult.MISS)
    return blow.ending(BlowResult.HIT if rolled >= blow.needs else BlowResult.MISS)


def roll_damage(blow: Blow, dice: Dice) -> Blow:
    if not blow.hit:
        return blow
    damage = max(0, dice.roll(blow.dice.distribution, "damage"))
    return blow.ending(blow.result, 2 * damage if blow.natural and blow.result is BlowResult.CRITICAL else damage)


def strays(_: None, dice: Dice) -> bool:
    """Whether a shot that went wide finds the target's opponent (DC-15)."""
    return dice.roll(D6, "stray check") <= 3


HIT_STAGES = (roll_aim, roll_to_hit)
ATTACK_STAGES = (*HIT_STAGES, roll_damage)
STRAY_STAGES = (roll_to_hit, roll_damage)
