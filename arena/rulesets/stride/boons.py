"""Spells cast for one's own side. They are rolled like any other, but nobody resists (ST-13)."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

from arena.kit import (
    Action,
    Allies,
    Check,
    Cover,
    Dice,
    Forecast,
    Formula,
    Heal,
    Picks,
    Purpose,
    Slot,
    SlotKind,
    Spend,
    Tried,
    afflict,
    heal,
    summon,
)
from arena.kit.dice import outcomes
from arena.kit.forecasts import Effect, nearest_foe
from arena.rulesets.stride.attacks import affliction_edge
from arena.rulesets.stride.kit import Arm, Gear, unready, use_up
from arena.rulesets.stride.poise import Poise, difficulty, striking_poise
from arena.rulesets.stride.sheet import Sheet
from arena.rulesets.stride.strike import beats, best_damage, chance_to_beat

if TYPE_CHECKING:
    from arena.kit import Battle

MOST_RAISED = 3
"""By one caster in one fight, or two necromancers would never finish."""
_TURNS_SERVED = 4


def _mended(spell: tuple[Formula, int], dice: Dice) -> int:
    formula, percent = spell
    return dice.roll(formula.distribution, "healing") * percent // 100


class _Friendly(Action):
    id = "cast"
    group = "Spells"
    rule = "ST-13 ST-14"
    purpose = Purpose.SUPPORT

    def __init__(self, arm: Arm) -> None:
        self.arm, self.variant, self.label, self.help = arm, arm.name, arm.name, f"{arm}."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return unready(battle, actor, self.arm)

    def _check(self, battle: Battle, actor: str) -> Check:
        return difficulty(striking_poise(battle, actor), self.arm, None, Cover.NONE)

    def _cast(self, battle: Battle, actor: str, friend: str | None = None) -> bool:
        check = self._check(battle, actor)
        use_up(battle, actor, self.arm)
        passed, what = beats(check.value, battle.dice), f"cast {self.arm.name}{' on' * bool(friend)}"
        battle.emit(Tried(actor, what, passed, friend, rule=self.rule, rolls=battle.dice.take(), checks=(check,)))
        return passed


class Boon(_Friendly):
    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        near = [one for one in battle.allies(actor) if battle.distance(actor, one) <= self.arm.span[1]]
        friends = [actor, *(one for one in near if battle.in_line(actor, one))]
        if self.arm.heals:
            friends = [one for one in friends if battle.health[one].hp < battle.health[one].maximum]
        return Slot(SlotKind.CREATURE, "Cast on", friends, "nobody in range is hurt")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        arm, friend, check = self.arm, picks[0], self._check(battle, actor)
        works, effects = chance_to_beat(check.value), list[Effect]()
        if arm.heals:
            room, rolled = battle.health[friend].maximum - battle.health[friend].hp, (arm.heals, arm.percent)
            mean = sum(min(room, amount) * share for amount, share in outcomes(_mended, rolled).items())
            effects.append(Heal(friend, works * mean))
        if arm.leaves:
            effects.append(affliction_edge(battle, actor, friend, arm.leaves, works))
        return Forecast(tuple(effects), (check,), (f"works {works:.0%}",))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        arm, friend = self.arm, picks[0]
        if not self._cast(battle, actor, None if friend == actor else friend):
            return
        if arm.heals:
            heal(battle, friend, _mended((arm.heals, arm.percent), battle.dice), actor, "ST-14")
        if arm.leaves:
            afflict(battle, friend, arm.leaves.condition(actor, "ST-14"))


@lru_cache(maxsize=32)
def _servant(sheet: Sheet, percent: int) -> Sheet:
    return attrs.evolve(sheet, hp=max(1, sheet.hp * percent // 100))


def raised_by(battle: Battle, who: str) -> int:
    return sum(unit.summoner == who for unit in battle.units.values())


class Raise(_Friendly):
    def blocked(self, battle: Battle, actor: str) -> str | None:
        return "no more dead will answer" if raised_by(battle, actor) >= MOST_RAISED else super().blocked(battle, actor)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        servant, check = (
            _servant(battle.rules.bestiary_sheet(self.arm.raises), self.arm.percent),
            self._check(battle, actor),
        )
        works, nearest = chance_to_beat(check.value), nearest_foe(battle, actor)
        attack = best_damage(Poise(servant), Gear(), Poise(battle.sheets[nearest[0]]), 1, Cover.NONE) if nearest else 0
        gained = Allies(1, works * servant.hp, works * attack, _TURNS_SERVED, self.arm.raises)
        return Forecast((gained, Spend("dead", 1, works / MOST_RAISED)), (check,), (f"works {works:.0%}",))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        if self._cast(battle, actor):
            summon(
                battle,
                actor,
                self.arm.raises,
                _servant(battle.rules.bestiary_sheet(self.arm.raises), self.arm.percent),
                "ST-14",
            )
