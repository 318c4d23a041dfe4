"""One blow or shot from start to finish: the rolls, the reactions between them, and what follows a hit."""

from collections.abc import Sequence
from functools import lru_cache

import attrs

from arena.kit import (
    Action,
    Attacked,
    Avert,
    Battle,
    Check,
    Did,
    Forecast,
    Names,
    Picks,
    Purpose,
    Reaction,
    Spend,
    Step,
    announce,
    chance,
    d,
    odds_of,
    resolve,
)
from arena.kit.dice import Roll
from arena.rulesets.dragoncry import arms
from arena.rulesets.dragoncry.blows import LANDING, STRAY_STAGES, Blow, Result, strays, to_hit, to_wound
from arena.rulesets.dragoncry.checks import D6, triggers
from arena.rulesets.dragoncry.components import Casting, Reacted
from arena.rulesets.dragoncry.form import allies_beside, form_of
from arena.rulesets.dragoncry.injury import injure
from arena.rulesets.dragoncry.lore import SPECIALS, TABLES
from arena.rulesets.dragoncry.plans import bystanders, plan_of
from arena.rulesets.dragoncry.sheet import Weapon
from arena.rulesets.dragoncry.upshots import foresee_disarming, inflict, suffer

_RULES = {Result.CRITICAL: " DC-17", Result.FUMBLE: " DC-18", Result.DEFLECTED: " DC-26"}
_NOTES = {Result.CRITICAL: "critical", Result.FUMBLE: "fumble", Result.DEFLECTED: "deflected", Result.WIDE: "goes wide"}
_CONFIRMATIONS = ("critical check", "fumble check")


@attrs.frozen
class Swing(Step, tag="dragoncry.Swing"):
    """A blow or shot that has not been rolled yet."""

    who: str
    target: str
    weapon: Weapon
    special: str = ""
    stray: bool = False

    def run(self, battle: Battle) -> None:
        if not (battle.standing(self.who) and battle.standing(self.target)):
            return
        plan, dice = plan_of(battle, self.who, self.weapon, SPECIALS.get(self.special), self.target), battle.dice
        if self.stray:
            odds, checks = odds_of(STRAY_STAGES, plan.rolls.blow).hit, plan.checks[1:]
            Landing(self, to_hit(plan.rolls.blow, dice), odds, dice.take(), checks, f"DC-15 {plan.rules}").run(battle)
        else:
            blow = resolve(LANDING, plan.rolls.blow, dice)
            Landing(self, blow, plan.rolls.once.hit, dice.take(), plan.checks, plan.rules).offer(battle)


@attrs.frozen
class Landing(Step, tag="dragoncry.Landing"):
    """A blow that has hit or missed, but has done no damage yet."""

    swing: Swing
    blow: Blow
    chance: float
    rolls: tuple[Roll, ...]
    checks: tuple[Check, ...]
    rules: str
    asked: tuple[str, ...] = ()
    """Those who have had their chance to react."""

    def offer(self, battle: Battle) -> None:
        """Let the target, then each ally beside it, answer a melee attack (DC-26); then it lands."""
        if not (battle.standing(self.swing.who) and battle.standing(self.swing.target)):
            return  # A side has conceded while it was being asked.
        if self.blow.aim is None:
            target, sheets = self.swing.target, battle.sheets
            for who in (target, *allies_beside(battle, target)):
                if (sheets[who].deflect or sheets[who].disarm) and who not in self.asked and self.answers(battle, who):
                    asked = (*self.asked, who)
                    landing = Landing(self.swing, self.blow, self.chance, self.rolls, self.checks, self.rules, asked)
                    battle.push(Opening(who, landing))
                    return
        self.run(battle)

    def answers(self, battle: Battle, who: str) -> list[Action]:
        form = form_of(battle, who)
        busy = form.idle or battle.get(who, Reacted).round == battle.round or battle.find(who, Casting)
        if busy or all(weapon.ranged for weapon in form.held):
            return []
        answers: list[Action] = []
        if form.sheet.deflect and self.blow.hit:
            answers.append(Deflect(self, form.sheet.deflect))
        if form.sheet.disarm and not self.swing.weapon.natural:
            answers.append(Disarm(self, form.sheet.disarm))
        return answers

    def run(self, battle: Battle) -> None:
        swing, blow = self.swing, to_wound(self.blow, battle.dice)
        who, target, weapon = swing.who, swing.target, swing.weapon
        opponents = bystanders(battle, who, target) if blow.result is Result.WIDE else []
        strayed = bool(opponents) and strays(None, battle.dice)
        announce(battle, self._told(battle, blow, " DC-15" if opponents else ""))
        injure(battle, target, blow.damage, who)
        if (blow.hit and target in battle.squares) or blow.result is Result.FUMBLE:
            _after_the_last_blow(battle, Aftermath(swing, blow))
        if strayed:
            pick = battle.dice.roll(d(1, len(opponents))) - 1 if len(opponents) > 1 else 0
            battle.push(Swing(who, opponents[pick], weapon, swing.special, stray=True))

    def _told(self, battle: Battle, blow: Blow, more_rules: str) -> Attacked:
        swing, rolls = self.swing, (*self.rolls, *battle.dice.take())
        verb, note = swing.weapon.wording, _NOTES.get(blow.result, "")
        if swing.stray:
            verb = "sends the stray shot at"
        elif swing.special:
            verb = f"uses {SPECIALS[swing.special].title} on"
        if blow.result is Result.CRITICAL and blow.natural:
            note = "critical, doubled"
        elif blow.result is Result.MISS and blow.aim is not None:
            note = "glances off"
        rules = self.rules + _RULES.get(blow.result, "") + more_rules
        for roll in rolls:
            if roll.label in _CONFIRMATIONS:
                rules += " DC-19"
        return Attacked(
            swing.who,
            swing.target,
            swing.weapon.name,
            battle.squares[swing.who],
            blow.hit or blow.result is Result.DEFLECTED,
            self.chance,
            blow.damage,
            verb,
            note,
            rule=_each_once(rules),
            rolls=rolls,
            checks=self.checks,
        )


@lru_cache(maxsize=512)
def _each_once(rules: str) -> str:
    return " ".join(dict.fromkeys(rules.split()))


def _after_the_last_blow(battle: Battle, step: Step) -> None:
    """The blows of one attack fall together: nothing that one of them sets off can spoil the next."""
    index = len(battle.pending)
    while index and isinstance(battle.pending[index - 1], Swing | Aftermath | Disarmed):
        index -= 1
    battle.pending.insert(index, step)


@attrs.frozen
class Aftermath(Step, tag="dragoncry.Aftermath"):
    """Dropped bows, riders, and the critical and fumble tables."""

    swing: Swing
    blow: Blow

    def run(self, battle: Battle) -> None:
        who, target, weapon = self.swing.who, self.swing.target, self.swing.weapon
        if self.blow.result is Result.FUMBLE:
            if battle.standing(who):
                self._fumble(battle)
            return
        if self.blow.damage and not weapon.ranged and battle.standing(target):
            for held in form_of(battle, target).held:
                if held.ranged:
                    arms.drop(battle, target, held)
        if self.blow.result is Result.CRITICAL and weapon.school and battle.standing(target):
            row = TABLES[weapon.school].criticals[battle.dice.roll(D6, "critical table") - 1]
            battle.emit(Did(target, row.text, rule="DC-17 DC-20", rolls=battle.dice.take()))
            suffer(battle, target, row.upshot, who, "DC-20")
        special = SPECIALS.get(self.swing.special)
        for rider, rule in ((weapon.rider, "DC-2"), (special and special.rider, "DC-24")):
            if rider and battle.standing(target):
                suffer(battle, target, rider, who, rule)

    def _fumble(self, battle: Battle) -> None:
        who, weapon = self.swing.who, self.swing.weapon
        if weapon.school is None:
            inflict(battle, who, "reeling", 1, None, "DC-18")
            return
        row = TABLES[weapon.school].fumbles[battle.dice.roll(D6, "fumble table") - 1]
        battle.emit(Did(who, row.text, rule="DC-18 DC-20", rolls=battle.dice.take()))
        suffer(battle, who, row.upshot, self.swing.target, "DC-20", weapon)


@attrs.frozen
class Disarmed(Step, tag="dragoncry.Disarmed"):
    who: str
    weapon: Weapon

    def run(self, battle: Battle) -> None:
        if battle.standing(self.who) and self.weapon in form_of(battle, self.who).held:
            arms.drop(battle, self.who, self.weapon, "DC-26 DC-16")


@attrs.frozen
class Opening(Reaction, tag="dragoncry.Opening"):
    landing: Landing

    def prompt(self, name: Names) -> str:
        swing, blow = self.landing.swing, self.landing.blow
        how = "lands a critical on" if blow.result is Result.CRITICAL else "hits" if blow.hit else "misses"
        return f"{name(swing.who)} {how} {name(swing.target)} ({swing.weapon.name})."

    def responses(self, battle: Battle) -> Sequence[Action]:
        return self.landing.answers(battle, self.who)

    def run(self, battle: Battle) -> None:
        self.landing.offer(battle)


class _Answer(Action):
    """A triggered skill (DC-4). Its roll joins those of the attack, so that the log tells both in one line."""

    group = "Reactions"
    cost = "reaction"
    rule = "DC-26"
    purpose = Purpose.GUARD

    def __init__(self, landing: Landing, difficulty: int) -> None:
        self.landing, self.difficulty = landing, difficulty

    @property
    def odds(self) -> float:
        return chance(triggers, (self.id, self.difficulty))

    @property
    def checks(self) -> tuple[Check, ...]:
        return (Check(self.id, self.difficulty, "needs {} on d12"),)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, Reacted(battle.round))
        worked = triggers((f"{battle.name(actor)}'s {self.id}", self.difficulty), battle.dice)
        before = self.landing
        landing = attrs.evolve(before, rolls=(*before.rolls, *battle.dice.take()), rules=f"{before.rules} DC-4 DC-26")
        if worked:
            self.succeed(battle, landing)
        else:
            landing.offer(battle)

    def succeed(self, battle: Battle, landing: Landing) -> None:
        raise NotImplementedError


_REACTION = Spend("reaction", 1)


class Deflect(_Answer):
    id = "deflect"
    label = "Deflect"
    help = "Turn the hit aside, so that it does nothing. You have one reaction a round."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        damage = odds_of((to_wound,), self.landing.blow).mean
        return Forecast((Avert(self.landing.swing.target, damage * self.odds, self.odds), _REACTION), self.checks)

    def succeed(self, battle: Battle, landing: Landing) -> None:
        attrs.evolve(landing, blow=landing.blow.ending(Result.DEFLECTED)).run(battle)


class Disarm(_Answer):
    id = "disarm"
    label = "Disarm"
    help = "Send the attacker's weapon flying; a hit still lands. You have one reaction a round."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        swing = self.landing.swing
        return Forecast((foresee_disarming(battle, swing.who, swing.weapon, self.odds), _REACTION), self.checks)

    def succeed(self, battle: Battle, landing: Landing) -> None:
        _after_the_last_blow(battle, Disarmed(landing.swing.who, landing.swing.weapon))
        landing.offer(battle)
