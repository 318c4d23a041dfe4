"""Powers that are used in the middle of an attack, such as Shield and Divine Smite (S5-27)."""

from collections.abc import Iterable, Sequence
from math import fsum

import attrs

from arena.kit import (
    Action,
    Avert,
    Battle,
    Did,
    Forecast,
    Formula,
    Harm,
    Picks,
    Purpose,
    Slot,
)
from arena.rulesets.srd5 import casting
from arena.rulesets.srd5.apply_effects import (
    apply_effects,
)
from arena.rulesets.srd5.attack_steps import ResolveAttack, ask_guards
from arena.rulesets.srd5.d20 import DamagePart, damage_odds
from arena.rulesets.srd5.damage import defeat_chance
from arena.rulesets.srd5.economy import FREE, REACTION
from arena.rulesets.srd5.effects import Effect, Power
from arena.rulesets.srd5.forecasts import ForecastBuilder, forecast_effects
from arena.rulesets.srd5.profile import can_affect, profile
from arena.rulesets.srd5.scaling import effects_of, effects_on_self
from arena.rulesets.srd5.senses import sees


class _MidAttackPower(Action):
    """A power used between an attack's roll and its damage."""

    group = "Reactions"
    rule = "S5-27"

    def __init__(self, power: Power, landing: ResolveAttack) -> None:
        self.power, self.landing = power, landing
        self.id = "cast" if casting.is_spell(power) else "use"
        self.variant, self.label, self.help = power.name, power.name.capitalize(), power.help or "Use it now."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if self.landing.swing.who in battle.sheets and not self.landing.fits(battle, self.power):
            return "not against this attack"
        return casting.cannot_use(battle, actor, self.power, self.cost)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else casting.level_slot(battle, actor, self.power)

    def level(self, battle: Battle, actor: str, picks: Picks) -> int | None:
        return casting.level_picked(battle, actor, self.power, picks)[0]

    def pay(self, battle: Battle, actor: str, picks: Picks) -> int | None:
        """Returns the level that it is cast at."""
        level, power = self.level(battle, actor, picks), self.power
        casting.use(battle, actor, power, self.cost, level)
        apply_effects(
            battle, casting.cause_of(power, actor), effects_on_self(power, battle.sheets[actor], level), [actor]
        )
        return level


class DefensiveReaction(_MidAttackPower):
    """A reaction such as Shield, which turns aside or softens the hit."""

    cost = REACTION
    purpose = Purpose.GUARD

    def __init__(self, power: Power, landing: ResolveAttack, others: tuple[str, ...]) -> None:
        super().__init__(power, landing)
        self.others, self.target = others, landing.swing.target

    def blocked(self, battle: Battle, actor: str) -> str | None:
        attacker = self.landing.swing.who
        if self.power.target != "ally":
            return super().blocked(battle, actor) if actor == self.target else "only for itself"
        if attacker in battle.sheets and not all(
            can_affect(battle, one.only, actor, attacker) for one in self.power.effects if one.foils
        ):
            return "no use against this attacker"
        in_range = sees(battle, actor, attacker) and battle.distance(actor, attacker) <= self.power.span
        return super().blocked(battle, actor) if in_range else "the attacker is out of range"

    def averts(self, battle: Battle, actor: str) -> float:
        landing, effects = self.landing, effects_of(self.power, battle.sheets[actor])
        if landing.swing.who not in battle.sheets:
            return 1.0
        before = landing.odds(battle)
        if not before.hit:
            return 0.0
        guarded = profile(battle, self.target).plus(one for each in effects for one in each.conditions)
        aim, after = landing.blow(battle, guarded).aim, landing.odds(battle, guarded)
        foils, deflects = _dice_of(effects)
        hits = fsum(share for less, share in _odds(foils) if aim.verdict(landing.natural, landing.total - less))
        left = after.mean - fsum(share * after.mean_up_to(less) for less, share in _odds(deflects))
        left /= 2 if "halve damage" in guarded.flags else 1
        return round((1 - hits) * max(1.0, before.mean) + hits * (before.mean - left), 9)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        spends = casting.power_costs(battle, actor, self.power, self.level(battle, actor, picks))
        return Forecast((Avert(self.target, self.averts(battle, actor)), *spends))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        level = self.pay(battle, actor, picks)
        cause = casting.cause_of(self.power, actor)
        effects, landing = effects_of(self.power, battle.sheets[actor], level), self.landing
        apply_effects(battle, cause, effects, [self.target])
        for dice, what in zip(_dice_of(effects), ("roll", "damage"), strict=True):
            if dice:
                less = max(0, battle.dice.roll(dice.distribution, self.power.name))
                battle.emit(Did(actor, f"takes {less} off the {what}", rule=self.rule, rolls=battle.dice.take()))
                landing = (
                    attrs.evolve(landing, total=landing.total - less)
                    if what == "roll"
                    else attrs.evolve(landing, deflected=less)
                )
        battle.push(ask_guards(landing, self.others))


def _dice_of(effects: Sequence[Effect]) -> tuple[Formula | None, Formula | None]:
    """What they take off the roll, and off the damage."""
    return next((one.foils for one in effects if one.foils), None), next(
        (one.deflects for one in effects if one.deflects), None
    )


def _odds(dice: Formula | None) -> Iterable[tuple[int, float]]:
    return damage_odds((DamagePart(dice, ""),) if dice else ()).damage.items()


class OnHitPower(_MidAttackPower):
    """A power such as Divine Smite, which adds to the hit."""

    cost = FREE
    purpose = Purpose.ATTACK

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        level, target = self.level(battle, actor, picks), self.landing.swing.target
        builder, effects = ForecastBuilder(), effects_of(self.power, battle.sheets[actor], level)
        if any(effect.damage for effect in effects):
            odds = self.landing.odds(battle, extra=effects)
            builder.effects.append(Harm(target, odds, defeat_chance(battle, target, odds)))
        riders = [effect for effect in effects if not effect.damage]
        forecast_effects(battle, builder, casting.cause_of(self.power, actor), riders, [target])
        builder.effects += casting.power_costs(battle, actor, self.power, level)
        return builder.forecast()

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        level = self.pay(battle, actor, picks)
        swing = self.landing.swing
        swing = attrs.evolve(swing, focused=swing.focused or bool(self.power.concentration))
        battle.push(attrs.evolve(self.landing, swing=swing, extra=effects_of(self.power, battle.sheets[actor], level)))


def defences(battle: Battle, who: str, landing: ResolveAttack, others: tuple[str, ...]) -> list[Action]:
    """Only those that would do some good."""
    reactions = (DefensiveReaction(power, landing, others) for power in profile(battle, who).defences)
    return [one for one in reactions if not one.blocked(battle, who) and one.averts(battle, who) > 0]


def on_hit_powers(battle: Battle, who: str, landing: ResolveAttack) -> list[Action]:
    powers = (OnHitPower(power, landing) for power in profile(battle, who).on_hit_powers)
    return [one for one in powers if not one.blocked(battle, who)]
