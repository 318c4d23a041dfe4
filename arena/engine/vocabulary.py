"""The terms in which shared code acts on a creature: hazards, checks, statuses, damage and healing.

A ruleset translates them into its own dice, so a boulder, a fire or a boss's blow is written once for all.
"""

from collections.abc import Callable, Hashable
from typing import Any, Literal

import attrs

from arena.engine.actions.forecast import Harm
from arena.engine.dice.distributions import d
from arena.engine.dice.modifiers import Check
from arena.engine.dice.odds import Odds, Resolved, Stage, chance, odds_of, resolve
from arena.engine.dice.rolling import Dice
from arena.engine.state.battle import Battle
from arena.engine.state.components import Condition, Fate, Status
from arena.engine.state.conditions import afflict, condition
from arena.engine.state.events import Did, Tried
from arena.engine.state.hazard import Hazard
from arena.engine.state.health import heal, retire, wound
from arena.engine.state.relics import Relics

Ability = Literal["might", "agility", "wits", "will"]
Difficulty = Literal["easy", "fair", "hard"]
"""An ordinary hero passes about three times in four, two in four and one in four."""

_SHARE_OF_HEALTH = {"light": 0.2, "heavy": 0.4, "deadly": 0.8}
_NEEDS = {"easy": 2, "fair": 4, "hard": 6}
_D6 = d(1, 6)


@attrs.frozen
class HazardRoll:
    """A hazard against one creature, ready to roll."""

    stages: tuple[Stage[Any], ...]
    attack: Resolved
    checks: tuple[Check, ...] = ()
    struck: str = "is caught by {}"
    spared: str = "escapes {}"


@attrs.frozen
class CheckRoll:
    """A check by one creature, ready to roll: `passes(value, dice)` says how it goes."""

    passes: Callable[[Any, Dice], bool]
    value: Hashable
    checks: tuple[Check, ...] = ()
    rule: str = ""
    """The ruleset's own number for such checks, if the log should name that."""


@attrs.frozen
class _PlainHazard:
    amount: int
    needs: int
    """On a d6, to get clear of it."""
    hit: bool = False
    damage: int = 0


def _dodge(hazard: _PlainHazard, dice: Dice) -> _PlainHazard:
    hit = hazard.needs > 6 or dice.roll(_D6, "dodge", hazard.needs) < hazard.needs
    return _PlainHazard(0, 0, hit, hazard.amount if hit else 0)


def _rolls_at_least(needs: int, dice: Dice) -> bool:
    return dice.roll(_D6, "check", needs) >= needs


def _immune(battle: Battle, who: str, hazard: Hazard) -> bool:
    return any(hazard.kind in relic.immune for relic in battle.get(who, Relics).held)


class Vocabulary:
    """A ruleset's answers to shared code. Each has a plain default, so override only what the rules say otherwise.

    Methods that forecast are given a view, and must not roll or change it.
    """

    fall_rule = ""
    """The rule by which the default `damage` fells a creature at 0 health."""

    # A turn's action

    def action_blocked(self, battle: Battle, who: str) -> str | None:
        """Why it cannot spend its action now."""
        return "already acted" if battle.turn.acted else None

    def spend_action(self, battle: Battle, who: str) -> None:
        battle.act()

    def handling_blocked(self, battle: Battle, who: str) -> str | None:
        """Why it cannot pay what changing weapons costs, as it does to pull a lever."""
        return self.action_blocked(battle, who)

    def spend_handling(self, battle: Battle, who: str) -> None:
        self.spend_action(battle, who)

    def object_range(self, battle: Battle, who: str) -> int:
        """How far off it can attack a keg or a door, with what it has ready."""
        return max(1, battle.rules.menace(battle, who).farthest)

    def spend_attack(self, battle: Battle, who: str, distance: int) -> None:
        """Pay for an attack on an object that far off: the action, and any shot that it uses up."""
        self.spend_action(battle, who)

    # Damage and healing

    def damage(
        self, battle: Battle, who: str, amount: int, source: str | None, cause: str = "", rule: str = ""
    ) -> None:
        """Take exactly this much health, with whatever follows: falling, dying, losing a spell."""
        if amount > 0 and wound(battle, who, amount, source, cause, rule) <= 0:
            retire(battle, who, Fate.FALLEN, source, self.fall_rule)

    def defeat_chance(self, battle: Battle, who: str, odds: Odds) -> float:
        """The chance that damage with these odds puts it down or out."""
        return odds.at_least(battle.health[who].hp)

    def heal(self, battle: Battle, who: str, amount: int, source: str | None, rule: str = "") -> None:
        """Give health back, and raise the creature if the rules say so."""
        heal(battle, who, amount, source, rule)

    # Hazards

    def hazard_roll(self, battle: Battle, who: str, hazard: Hazard) -> HazardRoll:
        """The ruleset's attack or save, with armour and resistance. The default takes a share of full health."""
        amount = max(1, round(battle.health[who].maximum * _SHARE_OF_HEALTH[hazard.severity]))
        if battle.has_status(who, "guarded"):
            amount = (amount + 1) // 2
        avoidable = hazard.avoidable and not battle.has_status(who, "weakened")
        return HazardRoll((_dodge,), _PlainHazard(amount, 5 if avoidable else 7))

    def hazard_harm(self, battle: Battle, who: str, hazard: Hazard) -> Harm:
        """The exact odds of `suffer`."""
        if _immune(battle, who, hazard):
            return Harm(who, Odds(0.0, {0: 1.0}), 0.0, "caught")
        roll = self.hazard_roll(battle, who, hazard)
        odds = odds_of(roll.stages, roll.attack)
        return Harm(who, odds, self.defeat_chance(battle, who, odds), "caught")

    def suffer(self, battle: Battle, who: str, hazard: Hazard, source: str | None = None) -> None:
        """Roll a hazard against a creature on the map, tell of it, and deal its damage."""
        if _immune(battle, who, hazard):
            return
        roll = self.hazard_roll(battle, who, hazard)
        end = resolve(roll.stages, roll.attack, battle.dice)
        phrase = (roll.struck if end.hit else roll.spared).replace("{}", hazard.noun or hazard.name)
        battle.emit(Did(who, phrase, rule=hazard.rule, rolls=battle.dice.take(), checks=roll.checks))
        self.damage(battle, who, end.damage, source, hazard.name, hazard.rule)

    # Checks

    def check_roll(self, battle: Battle, who: str, ability: Ability, difficulty: Difficulty) -> CheckRoll:
        """The ruleset's attribute and roll. The default is a d6, the same for everyone."""
        return CheckRoll(_rolls_at_least, _NEEDS[difficulty] + battle.has_status(who, "weakened"))

    def check_chance(self, battle: Battle, who: str, ability: Ability, difficulty: Difficulty) -> float:
        roll = self.check_roll(battle, who, ability, difficulty)
        return chance(roll.passes, roll.value)

    def check(self, battle: Battle, who: str, ability: Ability, difficulty: Difficulty, what: str, rule: str) -> bool:
        """Roll a check and tell of it. `what` reads after "tries to"."""
        roll = self.check_roll(battle, who, ability, difficulty)
        passed = roll.passes(roll.value, battle.dice)
        battle.emit(Tried(who, what, passed, rule=roll.rule or rule, rolls=battle.dice.take(), checks=roll.checks))
        return passed

    # Statuses

    def give_status(
        self, battle: Battle, who: str, status: Status, rounds: int, source: str | None = None, rule: str = ""
    ) -> None:
        """For that many of its turns: the ruleset's own condition, or the plain one, which the engine plays."""
        tone: Literal["good", "bad"] = "good" if status in ("guarded", "hastened", "regenerating") else "bad"
        afflict(battle, who, Condition(status, rounds, source=source, rule=rule, tone=tone, plain=True))

    def stunned(self, battle: Battle, who: str) -> bool:
        """Whether it is in no state to act, which calls off its warned attack."""
        return condition(battle, who, "stunned") is not None

    # Staging a position

    def give_condition(self, battle: Battle, who: str, name: str, rounds: int) -> bool:
        """One of the ruleset's own, by name. False if it has none that can be given so."""
        return False

    def use_up(self, battle: Battle, who: str, gauge: str, amount: int) -> None:
        """Lower the lasting gauge with that label."""


def vocabulary_of(battle: Battle) -> Vocabulary:
    """That of the battle's ruleset."""
    found: Vocabulary = battle.rules.vocabulary
    return found
