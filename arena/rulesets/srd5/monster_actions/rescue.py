"""Getting someone out of what holds them: with a check, or by cutting a web or a tendril."""

from collections.abc import Iterator
from functools import lru_cache, partial
from operator import is_

from arena.kit import Action, Battle, Check, Did, Forecast, Picks, Purpose, Slot
from arena.kit.forecasts import one_of
from arena.rulesets.srd5.apply_effects import Cause, apply_effects
from arena.rulesets.srd5.attack_odds import attack_odds
from arena.rulesets.srd5.conditions import end_effects
from arena.rulesets.srd5.d20 import AttackResult, AttackRoll, D20Test, DamagePart, success_chance
from arena.rulesets.srd5.economy import ACTION, ONE_ATTACK, cannot_pay, pay
from arena.rulesets.srd5.effects import Effect
from arena.rulesets.srd5.events import Rolled
from arena.rulesets.srd5.forecasts import ForecastBuilder, forecast_effects, forecast_removal
from arena.rulesets.srd5.monster_traits.state import RULE
from arena.rulesets.srd5.monster_traits.swallowing import cut_off
from arena.rulesets.srd5.profile import active_effects, profile
from arena.rulesets.srd5.saves_and_checks import ExplainedTest, ability_check, roll_check
from arena.rulesets.srd5.state import ActiveEffect, ActiveEffects


class _Freeing(Action):
    rule, group, purpose = RULE, "Actions", Purpose.SUPPORT

    def applies(self, effect: Effect, own: bool) -> bool:
        raise NotImplementedError

    def holds(self, battle: Battle, actor: str, who: str) -> Iterator[tuple[ActiveEffect, Effect]]:
        held = active_effects(battle, who)
        return ((one, one.effect) for one in held if one.effect and self.applies(one.effect, who == actor))

    def held(self, battle: Battle, actor: str) -> list[str]:
        """Those of its side whom it could free."""
        friends = (who for who in battle.all(ActiveEffects) if who in battle.squares and not battle.hostile(actor, who))
        return [who for who in friends if any(self.holds(battle, actor, who))]

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        near = [who for who in self.held(battle, actor) if battle.distance(actor, who) <= 1]
        return None if picks else one_of(near, "not beside them")


class FreeAlly(_Freeing):
    """Making the check to escape for an ally, as in pulling it out of an ooze."""

    id, label, cost = "free_ally", "Free an ally", ACTION
    help = "Pull an ally beside you out of what holds it, or bind its wound."

    def applies(self, effect: Effect, own: bool) -> bool:
        return effect.rescue and not own

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return "cut off" if profile(battle, actor).cut_off_by else cannot_pay(battle, actor, self.cost, self.id)

    def _attempt(self, battle: Battle, actor: str, effect: Effect) -> ExplainedTest:
        return ability_check(battle, actor, effect.escape_skill or "athletics", dc=max(1, effect.escape))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        hold, effect = next(self.holds(battle, actor, picks[0]))
        attempt = self._attempt(battle, actor, effect)
        works = success_chance(attempt.trial) if effect.escape > 1 else 1.0
        relief = tuple(forecast_removal(battle, picks[0], [hold], works))
        builder = ForecastBuilder(list(relief), [attempt.check], [f"works {works:.0%}"])
        forecast_effects(battle, builder, Cause(hold.cause), _price(effect), [actor])
        return builder.forecast()

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        hold, effect = next(self.holds(battle, actor, picks[0]))
        pay(battle, actor, self.cost)
        if effect.escape <= 1:
            battle.emit(Did(actor, "frees", picks[0], rule=RULE))
        if effect.escape <= 1 or roll_check(
            battle, actor, self._attempt(battle, actor, effect), "frees an ally", "cannot help", RULE
        ):
            end_effects(battle, picks[0], partial(is_, hold))
        apply_effects(battle, Cause(hold.cause), _price(effect), [actor])


@lru_cache(maxsize=64)
def _price(effect: Effect) -> tuple[Effect, ...]:
    harm = effect.rescuer_takes
    return (Effect(damage=harm.damage, type=harm.type),) if harm else ()


class CutFree(_Freeing):
    """An attack on a web or a tendril, which one blow must part."""

    id, label, cost = "cut_free", "Cut free", ONE_ATTACK
    help = "Attack the web or tendril that holds you, or an ally beside you, with your best edged weapon."

    def applies(self, effect: Effect, own: bool) -> bool:
        return effect.bonds is not None

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if not self._blows(battle, actor, 10) or cut_off(battle, None, actor):
            return "no edged weapon to hand"
        return cannot_pay(battle, actor, self.cost)

    def _blows(self, battle: Battle, actor: str, ac: int) -> list[tuple[AttackRoll, DamagePart]]:
        me = profile(battle, actor)
        hampered = any(trait.disadvantage == ("always",) for trait in me.traits)
        return [
            (AttackRoll(D20Test(attack.bonus, ac, -hampered)), DamagePart(attack.damage, attack.type))
            for attack in me.melee
            if attack.damage and attack.type and attack.type not in ("bludgeoning", "poison", "psychic")
        ]

    def _best(self, battle: Battle, actor: str, held: str) -> tuple[float, AttackRoll, DamagePart, int]:
        ac, hp = next(self.holds(battle, actor, held))[1].bonds or (0, 0)
        blows = self._blows(battle, actor, ac)
        rated = ((attack_odds(aim, (part,), False).whole.at_least(hp), aim, part, hp) for aim, part in blows)
        return max(rated, key=lambda blow: blow[0])

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        works, aim, _, hp = self._best(battle, actor, picks[0])
        relief = tuple(forecast_removal(battle, picks[0], [next(self.holds(battle, actor, picks[0]))[0]], works))
        check = Check("attack", aim.trial.against, "AC {}")
        return Forecast(relief, (check,), (f"needs {hp} damage: works {works:.0%}",))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        _, aim, part, hp = self._best(battle, actor, picks[0])
        hold = next(self.holds(battle, actor, picks[0]))[0]
        pay(battle, actor, self.cost)
        natural, total = aim.roll(battle.dice)
        verdict = aim.verdict(natural, total)
        dealt = (part.critical(False) if verdict is AttackResult.CRITICAL else part).roll(battle.dice) if verdict else 0
        phrase = f"{'cuts through' if dealt >= hp else 'fails to cut'} the {hold.cause}"
        figures = f"{total} against AC {aim.trial.against}, {dealt} of {hp} damage"
        battle.emit(Rolled(actor, phrase, figures, rule=RULE, rolls=battle.dice.take()))
        if dealt >= hp:
            end_effects(battle, picks[0], partial(is_, hold))
