"""Spells cast for one's own side. They are rolled like any other, but nobody resists (ST-13)."""

from functools import lru_cache
from math import fsum

import attrs

from arena import kit
from arena.kit import Action, Allies, Battle, Check, Cover, Dice, Forecast, Heal, Picks, Slot, Spend, Tried, areas
from arena.kit.dice import outcomes
from arena.kit.forecasts import Effect, nearest_foe
from arena.rulesets.stride.abilities import CombatAbility
from arena.rulesets.stride.attack_rolls import beats, chance_to_beat, difficulty, expected_damage
from arena.rulesets.stride.conditions import forecast_condition, inflict
from arena.rulesets.stride.sheet import Sheet
from arena.rulesets.stride.state import Equipment, Posture, attacker_posture
from arena.rulesets.stride.weapons import use_up, why_unavailable

MOST_RAISED = 3
"""By one caster in one fight, or two necromancers would never finish."""
_TURNS_SERVED = 4


def _roll_healing(spell: tuple[kit.Formula, int], dice: Dice) -> int:
    formula, percent = spell
    return dice.roll(formula.distribution, "healing") * percent // 100


class _FriendlySpell(Action):
    id = "cast"
    group = "Spells"
    rule = "ST-13 ST-14"
    purpose = kit.Purpose.SUPPORT

    def __init__(self, ability: CombatAbility) -> None:
        self.ability, self.variant, self.label, self.help = ability, ability.name, ability.name, f"{ability}."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return why_unavailable(battle, actor, self.ability)

    def _check(self, battle: Battle, actor: str) -> Check:
        return difficulty(attacker_posture(battle, actor), self.ability, None, Cover.NONE)

    def _cast(self, battle: Battle, actor: str, friend: str | None = None) -> bool:
        check = self._check(battle, actor)
        use_up(battle, actor, self.ability)
        passed, what = beats(check.value, battle.dice), f"cast {self.ability.name}{' on' if friend else ''}"
        battle.emit(Tried(actor, what, passed, friend, rule=self.rule, rolls=battle.dice.take(), checks=(check,)))
        return passed


class SupportSpell(_FriendlySpell):
    """Heal or strengthen oneself or an ally."""

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        friends = areas.friends_within(battle, actor, self.ability.span[1])
        if self.ability.heals:
            friends = [one for one in friends if battle.health[one].hp < battle.health[one].maximum]
        return Slot(kit.SlotKind.CREATURE, "Cast on", friends, "nobody in range is hurt")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        ability, friend, check = self.ability, picks[0], self._check(battle, actor)
        works, effects = chance_to_beat(check.value), list[Effect]()
        if ability.heals:
            room, rolled = battle.health[friend].maximum - battle.health[friend].hp, (ability.heals, ability.percent)
            mean = fsum(min(room, amount) * share for amount, share in outcomes(_roll_healing, rolled).items())
            effects.append(Heal(friend, works * mean))
        if ability.leaves:
            effects.append(forecast_condition(battle, actor, friend, ability.leaves, works))
        return Forecast(tuple(effects), (check,), (f"works {works:.0%}",))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        ability, friend = self.ability, picks[0]
        if not self._cast(battle, actor, None if friend == actor else friend):
            return
        if ability.heals:
            kit.heal(battle, friend, _roll_healing((ability.heals, ability.percent), battle.dice), actor, "ST-14")
        if ability.leaves:
            inflict(battle, friend, ability.leaves.condition(actor, "ST-14"))


@lru_cache(maxsize=32)
def _with_health(sheet: Sheet, percent: int) -> Sheet:
    return attrs.evolve(sheet, hp=max(1, sheet.hp * percent // 100))


def raised_by(battle: Battle, who: str) -> int:
    return sum(unit.summoner == who for unit in battle.units.values())


class RaiseDead(_FriendlySpell):
    """Summon one creature, for the rest of the fight."""

    def _sheet(self, battle: Battle) -> Sheet:
        return _with_health(battle.rules.bestiary_sheet(self.ability.raises), self.ability.percent)

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return "no more dead will answer" if raised_by(battle, actor) >= MOST_RAISED else super().blocked(battle, actor)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        summoned, check = (self._sheet(battle), self._check(battle, actor))
        works, nearest = chance_to_beat(check.value), nearest_foe(battle, actor)
        foe = Posture(battle.sheets[nearest[0]]) if nearest else None
        attack = expected_damage(Posture(summoned), Equipment(), foe, 1, Cover.NONE) if foe else 0
        gained = Allies(1, works * summoned.hp, works * attack, _TURNS_SERVED, self.ability.raises)
        return Forecast((gained, Spend("dead", 1, works / MOST_RAISED)), (check,), (f"works {works:.0%}",))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        if self._cast(battle, actor):
            kit.summon(battle, actor, self.ability.raises, self._sheet(battle), "ST-14")
