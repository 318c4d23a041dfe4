"""Grappling, shoving and getting free (S5-18, S5-26)."""

import attrs

from arena.kit import Action, Aimed, Battle, Forecast, Picks, Purpose, Slot, SlotKind, shove
from arena.kit.state import reveal
from arena.rulesets.srd5.apply_effects import push_of
from arena.rulesets.srd5.attacks import GRAPPLE, rest_of_action, without_charmers
from arena.rulesets.srd5.conditions import add_conditions, end_effects, end_on, release_grapples
from arena.rulesets.srd5.d20 import contest_chance, roll_d20, success_chance, total_of
from arena.rulesets.srd5.economy import ACTION, ANY, FREE, ONE_ATTACK, cannot_pay, pay
from arena.rulesets.srd5.effects import condition_named
from arena.rulesets.srd5.events import Rolled
from arena.rulesets.srd5.forecasts import forecast_conditions, forecast_push, forecast_removal
from arena.rulesets.srd5.profile import active_effects, captives, profile
from arena.rulesets.srd5.ready_triggers import CheckReadied
from arena.rulesets.srd5.saves_and_checks import ExplainedTest, ability_check, roll_check, use_help
from arena.rulesets.srd5.state import ActiveEffect
from arena.rulesets.srd5.terms import SQUARE

_ESCAPE_SKILLS = ("athletics", "acrobatics")
Contest = tuple[ExplainedTest, ExplainedTest]


def _odds(sides: Contest) -> float:
    return contest_chance(sides[0].trial, sides[1].trial)


def _roll_contest(battle: Battle, who: str, other: str, sides: Contest, won: str, lost: str, rule: str) -> bool:
    mine, theirs = sides
    passed, told = True, "no resistance"
    if theirs.trial.forced is None:
        total, against = total_of(mine.trial, battle.dice), roll_d20(theirs.trial, battle.dice, "opposing d20")[1]
        passed, told = total > against, f"{mine.check.name} {total} against {theirs.check.name} {against}"
        end_on(battle, other, "roll")
    rolls = battle.dice.take()
    battle.emit(
        Rolled(who, won if passed else lost, told, other, rule=rule, rolls=rolls, checks=(mine.check, theirs.check))
    )
    use_help(battle, who)
    return passed


class _ContestedAttack(Aimed):
    """In place of one attack: Athletics against the better of Athletics and Acrobatics."""

    cost, purpose = ONE_ATTACK, Purpose.CONTROL
    condition = ""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return cannot_pay(battle, actor, ONE_ATTACK, ANY)

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        them = profile(battle, target)
        fits = them.size <= profile(battle, actor).size + 1 and self.condition not in them.condition_immunities
        return fits and bool(without_charmers(battle, actor, [target]))

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        slot = super().slot(battle, actor, picks)
        if slot and not slot.options and battle.enemies_within(actor, 1, 1):
            return Slot(slot.kind, slot.prompt, (), "no enemy in reach that it would work on")
        return slot

    def sides(self, battle: Battle, actor: str, target: str) -> Contest:
        return ability_check(battle, actor, "athletics"), ability_check(battle, target, *_ESCAPE_SKILLS, opposing=True)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        sides, target = self.sides(battle, actor, picks[0]), picks[0]
        works = _odds(sides)
        if self.condition:
            effects = [*forecast_conditions(battle, target, (condition_named(self.condition),), 1, works)]
        else:
            effects = [*forecast_push(battle, actor, target, SQUARE, works)]
        effects += rest_of_action(battle, actor, profile(battle, actor), ANY, target)
        mine, theirs = (side.check for side in sides)
        checks = mine, attrs.evolve(theirs, name=f"against its {theirs.name}")
        return Forecast(tuple(effects), checks, (f"works {works:.0%}",))

    def wins(self, battle: Battle, actor: str, target: str, won: str, lost: str) -> bool:
        pay(battle, actor, ONE_ATTACK, ANY)
        reveal(battle, actor)
        end_on(battle, actor, "attack")
        battle.push(CheckReadied("attacks", actor))
        return _roll_contest(battle, actor, target, self.sides(battle, actor, target), won, lost, self.rule)


class Grapple(_ContestedAttack):
    """Seizing an enemy (S5-18)."""

    id, label, rule, condition = GRAPPLE, "Grapple", "S5-18", "grappled"
    help = "Seize an enemy at most one size larger: its speed is 0, and you can drag it."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        free = profile(battle, actor).sheet.free_hands - len(captives(battle, actor, GRAPPLE))
        return super().blocked(battle, actor) or (None if free > 0 else "needs a free hand")

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        return super().allows(battle, actor, target) and target not in captives(battle, actor)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        if self.wins(battle, actor, picks[0], "grapples", "fails to grapple"):
            add_conditions(battle, picks[0], ActiveEffect((condition_named("grappled"),), actor, GRAPPLE), quiet=True)


class ShoveProne(_ContestedAttack):
    """Knocking an enemy down (S5-26)."""

    id, variant, label, rule, condition = "shove", "prone", "Shove prone", "S5-26", "prone"
    help = "Knock down an enemy at most one size larger."

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        return super().allows(battle, actor, target) and not profile(battle, target).prone

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        if self.wins(battle, actor, picks[0], "knocks down", "fails to knock down"):
            add_conditions(battle, picks[0], ActiveEffect((condition_named("prone"),), actor), quiet=True)


class ShoveAway(_ContestedAttack):
    """Pushing an enemy back (S5-26)."""

    id, variant, label, rule = "shove", "away", "Shove away", "S5-26"
    help = "Push an enemy at most one size larger 5 feet back."

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        if self.wins(battle, actor, picks[0], "shoves", "fails to shove"):
            shove(battle, picks[0], *push_of(battle, actor, picks[0], SQUARE), actor, self.rule)


class Release(Action):
    """Letting a captive go."""

    id, label, rule, cost = "release", "Let go", "S5-18", FREE
    help = "Release a creature that you have grappled."

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else Slot(SlotKind.CREATURE, "Whom", captives(battle, actor))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        release_grapples(battle, actor, picks[0])


def escapable_effect(battle: Battle, who: str) -> ActiveEffect | None:
    """The first thing that it could spend an action getting out of."""
    held = active_effects(battle, who)
    return next(
        (one for one in held if (one.has("grappled") and not one.encloses) or (one.effect and one.effect.escape)), None
    )


class Escape(Action):
    """Breaking out of a grapple, or of another condition that allows it."""

    id, label, rule, purpose = "escape", "Break free", "S5-18", Purpose.PREPARE
    help = "Try to get out of a grapple or a web, or put out flames."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return cannot_pay(battle, actor, ACTION, self.id)

    def _sides(self, battle: Battle, actor: str, hold: ActiveEffect) -> Contest | ExplainedTest:
        """A contest with whoever holds it, or a check against a DC."""
        dc, grappled = hold.effect.escape if hold.effect else 0, hold.has("grappled")
        if grappled and not dc and hold.source and hold.source in battle.sheets:
            return ability_check(battle, actor, *_ESCAPE_SKILLS), ability_check(
                battle, hold.source, "athletics", opposing=True
            )
        if hold.effect and hold.effect.escape_skill:
            return ability_check(battle, actor, hold.effect.escape_skill, dc=max(1, dc))
        return ability_check(battle, actor, *(_ESCAPE_SKILLS if grappled else ()), dc=max(1, dc))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        hold = escapable_effect(battle, actor)
        assert hold is not None
        sides = self._sides(battle, actor, hold)
        if isinstance(sides, ExplainedTest):
            works, checks = (success_chance(sides.trial), [sides.check]) if sides.trial.against > 1 else (1.0, [])
        else:
            works, checks = _odds(sides), [side.check for side in sides]
        return Forecast(tuple(forecast_removal(battle, actor, [hold], works)), tuple(checks), (f"works {works:.0%}",))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        hold = escapable_effect(battle, actor)
        assert hold is not None
        pay(battle, actor, ACTION)
        sides = self._sides(battle, actor, hold)
        if not isinstance(sides, ExplainedTest):
            free = _roll_contest(
                battle, actor, hold.source or actor, sides, "breaks free of", "cannot shake off", self.rule
            )
        else:
            free = sides.trial.against <= 1 or roll_check(battle, actor, sides, "breaks free", "stays stuck", self.rule)
        if free:
            end_effects(battle, actor, lambda one: one is hold)
