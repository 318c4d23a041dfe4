"""The kit's neutral terms in fifth-edition dice: hazards are saves, and statuses are conditions."""

from functools import lru_cache

import attrs

from arena.kit import Battle, Dice, Formula, Harm, Odds
from arena.kit.vocabulary import Ability as NeutralAbility
from arena.kit.vocabulary import CheckRoll, Difficulty, Hazard, Status, Vocabulary
from arena.rulesets.srd5 import resources
from arena.rulesets.srd5.apply_effects import Cause, apply_effects, first_this_turn
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.conditions import add_conditions
from arena.rulesets.srd5.d20 import D20Test, margin
from arena.rulesets.srd5.damage import check_concentration, defeat_chance, restore_hp, take_damage
from arena.rulesets.srd5.economy import ACTION, ANY, FREE, ONE_ATTACK, cannot_pay, pay
from arena.rulesets.srd5.effects import Effect, condition_named
from arena.rulesets.srd5.forecasts import ForecastBuilder, forecast_effects
from arena.rulesets.srd5.profile import profile
from arena.rulesets.srd5.saves_and_checks import ability_check, roll_check
from arena.rulesets.srd5.scaling import attack_of
from arena.rulesets.srd5.shipped import is_shipped
from arena.rulesets.srd5.state import ActiveEffect, UsedThisTurn
from arena.rulesets.srd5.terms import SQUARE, DamageType
from arena.rulesets.srd5.weapons import reach_of

_HANDLED = "an object"
_HAZARD_DC = 13
_HAZARD_DICE = {"light": 2, "heavy": 4, "deadly": 8}
_HAZARD_TYPES: dict[str, DamageType] = {"fire": "fire", "impact": "bludgeoning", "poison": "poison"}
_SKILLS = {"might": "athletics", "agility": "acrobatics", "wits": "investigation", "will": "insight"}
_DCS = {"easy": 5, "fair": 10, "hard": 15}
_PHRASES = {"push the boulder": ("pushes the boulder", "cannot shift the boulder")}
_CONDITIONS = {
    "stunned": "stunned",
    "held": "restrained",
    "slowed": "slowed",
    "weakened": "enfeebled",
    "guarded": "guarded",
}


@lru_cache(maxsize=64)
def _effect_of(hazard: Hazard) -> Effect:
    effect = Effect(damage=Formula(((_HAZARD_DICE[hazard.severity], 6),)), type=_HAZARD_TYPES[hazard.kind])
    if not hazard.avoidable:
        return effect
    return attrs.evolve(effect, save="con" if hazard.kind == "poison" else "dex", dc=_HAZARD_DC, half=True)


def _ready_attacks(battle: Battle, who: str) -> list[Attack]:
    """Its weapons that are not spent, and its attack cantrips."""
    me = profile(battle, who)
    cantrips = [attack_of(power, me.sheet) for power in me.powers if power.level == 0 and power.attack]
    return [attack for attack in me.attacks if not resources.exhausted(battle, who, attack)] + cantrips


def _sure_range(attack: Attack) -> int:
    return max(reach_of(attack), attack.range[0] // SQUARE if attack.range else 0)


def _passes(test: D20Test, dice: Dice) -> bool:
    return margin(test, dice) >= 0


class Srd5Vocabulary(Vocabulary):
    """What shared code does to a creature under these rules."""

    def action_blocked(self, battle: Battle, who: str) -> str | None:
        return cannot_pay(battle, who, ACTION)

    def spend_action(self, battle: Battle, who: str) -> None:
        pay(battle, who, ACTION)

    def handling_blocked(self, battle: Battle, who: str) -> str | None:
        """One object a turn is handled for free, and a second takes the action."""
        return cannot_pay(battle, who, ACTION if _HANDLED in battle.get(who, UsedThisTurn).used else FREE)

    def spend_handling(self, battle: Battle, who: str) -> None:
        pay(battle, who, FREE if first_this_turn(battle, who, _HANDLED) else ACTION)

    def object_range(self, battle: Battle, who: str) -> int:
        """A shot at an object cannot miss, so it is made within normal range."""
        return max([1, *(_sure_range(attack) for attack in _ready_attacks(battle, who))])

    def spend_attack(self, battle: Battle, who: str, distance: int) -> None:
        reaching = [attack for attack in _ready_attacks(battle, who) if _sure_range(attack) >= distance]
        weapon = min(reaching, key=lambda attack: bool(attack.uses or attack.recharge))
        pay(battle, who, ONE_ATTACK, weapon.name if weapon in profile(battle, who).attacks else ANY)
        resources.use_up(battle, who, weapon)

    def stunned(self, battle: Battle, who: str) -> bool:
        return not profile(battle, who).able

    def damage(
        self, battle: Battle, who: str, amount: int, source: str | None, cause: str = "", rule: str = ""
    ) -> None:
        take_damage(battle, who, {"force": amount}, source, cause)

    def defeat_chance(self, battle: Battle, who: str, odds: Odds) -> float:
        return defeat_chance(battle, who, odds)

    def heal(self, battle: Battle, who: str, amount: int, source: str | None, rule: str = "") -> None:
        restore_hp(battle, who, amount, source)

    def hazard_harm(self, battle: Battle, who: str, hazard: Hazard) -> Harm:
        builder = ForecastBuilder()
        forecast_effects(battle, builder, Cause(hazard.name), [_effect_of(hazard)], [who])
        return builder.forecast().harms[0]

    def suffer(self, battle: Battle, who: str, hazard: Hazard, source: str | None = None) -> None:
        if hazard.kind == "impact":  # Upheaval (S5-9).
            check_concentration(battle, who)
        apply_effects(battle, Cause(hazard.name, source, rule=hazard.rule), [_effect_of(hazard)], [who])

    def check_roll(self, battle: Battle, who: str, ability: NeutralAbility, difficulty: Difficulty) -> CheckRoll:
        attempt = ability_check(battle, who, _SKILLS[ability], dc=_DCS[difficulty])
        return CheckRoll(_passes, attempt.trial, (attempt.check,))

    def check(
        self, battle: Battle, who: str, ability: NeutralAbility, difficulty: Difficulty, what: str, rule: str
    ) -> bool:
        attempt = ability_check(battle, who, _SKILLS[ability], dc=_DCS[difficulty])
        made, failed = _PHRASES.get(what, (f"manages to {what}", f"fails to {what}"))
        return roll_check(battle, who, attempt, made, failed, rule)

    def give_status(
        self, battle: Battle, who: str, status: Status, rounds: int, source: str | None = None, rule: str = ""
    ) -> None:
        if status in _CONDITIONS:
            conditions = (condition_named(_CONDITIONS[status]),)
            add_conditions(battle, who, ActiveEffect(conditions, source, status, Effect(rounds=rounds), rounds))
        else:
            super().give_status(battle, who, status, rounds, source, rule)

    def give_condition(self, battle: Battle, who: str, name: str, rounds: int) -> bool:
        if known := is_shipped("conditions.toml", name):
            effect = ActiveEffect((condition_named(name),), None, name, Effect(rounds=rounds), rounds)
            add_conditions(battle, who, effect)
        return known

    def use_up(self, battle: Battle, who: str, gauge: str, amount: int) -> None:
        resources.draw(battle, who, gauge, amount)
