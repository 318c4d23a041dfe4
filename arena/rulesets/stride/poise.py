"""How a creature is moving, and the difficulty that makes for its attacks and for attacks on it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import attrs

from arena.kit import Check, Component, Condition, Cover, Menace, Modifier
from arena.kit.state import conditions_of
from arena.rulesets.stride.afflictions import DIFFICULTY_PER_POINT, WALK_PER_POINT
from arena.rulesets.stride.kit import Arm, Delivery, Gear, kit_of
from arena.rulesets.stride.sheet import Sheet

if TYPE_CHECKING:
    from arena.kit import Battle

HASTE_PENALTY = 2
"""For running (ST-3), and for fighting on the move (ST-6)."""
COVER_STEP = 2
DOUBLE_SIX = 12


@attrs.frozen
class Footwork(Component, tag="stride.Footwork"):
    """Of its turn in progress, or else its last."""

    moved: int = 0
    """Squares from where the turn began."""
    weaving: bool = False
    """Fighting on the move."""
    winded: bool = False
    """It fought on the move in the turn before."""


class Poise(NamedTuple):
    """All about a creature that bears on a difficulty. A plain tuple, since the caches key on it."""

    sheet: Sheet
    conditions: tuple[Condition, ...] = ()
    moved: int = 0
    weaving: bool = False
    ran: bool = False

    @property
    def walk(self) -> int:
        if not self.conditions:
            return self.sheet.walk
        return max(0, self.sheet.walk + sum(WALK_PER_POINT.get(one.name, 0) * one.power for one in self.conditions))

    @property
    def run(self) -> int:
        """ST-2. A creature slowed to a standstill cannot run either."""
        walk = self.walk
        return 2 * walk + self.sheet.run_level if walk or not self.sheet.walk else 0

    def running(self, ran: bool) -> Poise:
        return Poise(self.sheet, self.conditions, self.moved, self.weaving, ran)


class Form:
    """What a creature's sheet and state come to. Made only by `form_for`, so that it is worked out once."""

    __slots__ = ("gear", "menace", "poise", "run", "striking", "walk")

    def __init__(self, poise: Poise, gear: Gear) -> None:
        self.poise, self.gear, self.walk, self.run = poise, gear, poise.walk, poise.run
        self.menace = Menace(self.run, *kit_of(poise.sheet, gear.held).span)
        self.striking = [
            [Poise(poise.sheet, poise.conditions, 0, weaving, ran) for ran in (False, True)]
            for weaving in (False, poise.weaving)
        ]
        """As an attacker, by whether its turn is in progress and whether it has run."""


form_for = lru_cache(maxsize=4096)(Form)


def form_of(battle: Battle, who: str) -> Form:
    form: Form | None = battle.forms.get(who)
    if form is None:
        footwork = battle.get(who, Footwork)
        poise = Poise(battle.sheets[who], conditions_of(battle, who), footwork.moved, footwork.weaving)
        form = battle.forms[who] = form_for(poise, battle.get(who, Gear))
    return form


def poise_of(battle: Battle, who: str) -> Poise:
    """As a target."""
    return form_of(battle, who).poise


def attacking(battle: Battle, who: str) -> bool:
    """Whether its next attack comes in the turn in progress, rather than at the start of its next."""
    return battle.turn.actor == who and not battle.turn.acted


def striking_poise(battle: Battle, who: str) -> Poise:
    """As an attacker."""
    form, now = form_of(battle, who), attacking(battle, who)
    return form.striking[now][now and battle.turn.spent > form.walk]


def _own_modifiers(attacker: Poise, arm: Arm) -> Iterator[Modifier]:
    spell = arm.delivery is Delivery.SPELL
    yield Modifier(attacker.sheet.skill(arm.skill).score, f"{arm.skill} score", "ST-13" if spell else "ST-5")
    if attacker.ran:
        yield Modifier(HASTE_PENALTY, "after running", "ST-3")
    if attacker.weaving:
        yield Modifier(HASTE_PENALTY, "on the move", "ST-6")
    for one in attacker.conditions:
        yield Modifier(DIFFICULTY_PER_POINT.get(one.name, 0) * one.power, one.name, one.rule)


def _target_modifiers(target: Poise, arm: Arm, cover: Cover) -> Iterator[Modifier]:
    if target.weaving and arm.delivery is Delivery.MELEE:
        yield Modifier(target.walk + target.sheet.run_level, "target on the move", "ST-6")
    else:
        yield Modifier(target.moved // 2, f"target moved {target.moved}", "ST-5")
    if arm.delivery is Delivery.SPELL:
        yield Modifier(target.sheet.skill(arm.skill).level, f"{arm.skill} resistance", "ST-13")
    else:
        yield Modifier(target.sheet.shield, "shield", "ST-12")
    if arm.delivery is not Delivery.MELEE:
        yield Modifier(COVER_STEP * cover, cover.label, "ST-11")


@lru_cache(maxsize=8192)
def difficulty(attacker: Poise, arm: Arm, target: Poise | None, cover: Cover) -> Check:
    """What 2d6 must beat. A friend, who neither dodges nor resists, is given as no target."""
    modifiers = (*_own_modifiers(attacker, arm), *(_target_modifiers(target, arm, cover) if target else ()))
    counted = tuple(modifier for modifier in modifiers if modifier.amount)
    return to_beat(counted)


def least_roll(target: int) -> int:
    """ST-5: above the difficulty, or double 6."""
    return min(max(2, target + 1), DOUBLE_SIX)


def to_beat(modifiers: tuple[Modifier, ...]) -> Check:
    """It names the roll that is needed as well, which is what the log will show."""
    total = sum(modifier.amount for modifier in modifiers)
    return Check("difficulty", total, f"{{}}: 2d6 needs {least_roll(total)}", modifiers)
