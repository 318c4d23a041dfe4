"""One blow or shot from start to finish: the rolls, the reactions between them, and what follows a hit."""

from collections.abc import Sequence
from functools import lru_cache

import attrs

from arena import kit
from arena.kit import Action, Attacked, Avert, Battle, Check, Did, Forecast, Names, Picks, Purpose, Spend, Step, chance
from arena.kit.dice import Roll
from arena.rulesets.dragoncry.attack_profiles import attack_profile, stray_targets
from arena.rulesets.dragoncry.attack_rolls import HIT_STAGES, STRAY_STAGES, Blow, BlowResult, roll_damage, strays
from arena.rulesets.dragoncry.checks import D6, triggers
from arena.rulesets.dragoncry.conditions import apply_condition
from arena.rulesets.dragoncry.damage import deal_damage
from arena.rulesets.dragoncry.data import SPECIALS, TABLES
from arena.rulesets.dragoncry.riders import apply_rider
from arena.rulesets.dragoncry.sheet import Weapon
from arena.rulesets.dragoncry.state import Casting, Reacted, allies_beside, stats_of
from arena.rulesets.dragoncry.weapons import drop_weapon, forecast_disarming

_RULES = {BlowResult.CRITICAL: " DC-17", BlowResult.FUMBLE: " DC-18", BlowResult.DEFLECTED: " DC-26"}
_NOTES = {result: result.value for result in _RULES} | {BlowResult.WIDE: "goes wide"}
_CONFIRMATIONS = ("critical check", "fumble check")


@attrs.frozen
class PendingBlow(Step, tag="dragoncry.Swing"):
    """A blow or shot that has not been rolled yet."""

    who: str
    target: str
    weapon: Weapon
    special: str = ""
    stray: bool = False

    def run(self, battle: Battle) -> None:
        if not (battle.standing(self.who) and battle.standing(self.target)):
            return
        profile = attack_profile(battle, self.who, self.weapon, SPECIALS.get(self.special), self.target)
        dice = battle.dice
        if self.stray:
            odds, checks = kit.odds_of(STRAY_STAGES, profile.rolls.blow).hit, profile.checks[1:]
            blow = kit.resolve(STRAY_STAGES[:1], profile.rolls.blow, dice)
            RolledBlow(self, blow, odds, dice.take(), checks, f"DC-15 {profile.rules}").run(battle)
        else:
            blow = kit.resolve(HIT_STAGES, profile.rolls.blow, dice)
            RolledBlow(self, blow, profile.rolls.once.hit, dice.take(), profile.checks, profile.rules).offer(battle)


@attrs.frozen
class RolledBlow(Step, tag="dragoncry.Landing"):
    """A blow that has hit or missed, but has done no damage yet."""

    swing: PendingBlow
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
            for who in (self.swing.target, *allies_beside(battle, self.swing.target)):
                skilled = battle.sheets[who].deflect or battle.sheets[who].disarm
                if skilled and who not in self.asked and self.reactions(battle, who):
                    battle.push(AttackReaction(who, attrs.evolve(self, asked=(*self.asked, who))))
                    return
        self.run(battle)

    def reactions(self, battle: Battle, who: str) -> list[Action]:
        stats = stats_of(battle, who)
        busy = stats.idle or battle.get(who, Reacted).round == battle.round or battle.find(who, Casting)
        if busy or all(weapon.ranged for weapon in stats.held):
            return []
        reactions: list[Action] = []
        if stats.sheet.deflect and self.blow.hit:
            reactions.append(Deflect(self, stats.sheet.deflect))
        if stats.sheet.disarm and not self.swing.weapon.natural:
            reactions.append(Disarm(self, stats.sheet.disarm))
        return reactions

    def run(self, battle: Battle) -> None:
        swing, blow = self.swing, roll_damage(self.blow, battle.dice)
        who, target, weapon = swing.who, swing.target, swing.weapon
        opponents = stray_targets(battle, who, target) if blow.result is BlowResult.WIDE else []
        strayed = bool(opponents) and strays(None, battle.dice)
        kit.announce(battle, self._event(battle, blow, " DC-15" if opponents else ""))
        deal_damage(battle, target, blow.damage, who)
        if (blow.hit and target in battle.squares) or blow.result is BlowResult.FUMBLE:
            _after_the_last_blow(battle, BlowEffects(swing, blow))
        if strayed:
            pick = battle.dice.roll(kit.d(1, len(opponents))) - 1 if len(opponents) > 1 else 0
            battle.push(PendingBlow(who, opponents[pick], weapon, swing.special, stray=True))

    def _event(self, battle: Battle, blow: Blow, more_rules: str) -> Attacked:
        swing, rolls = self.swing, (*self.rolls, *battle.dice.take())
        verb, note = swing.weapon.log_verb, _NOTES.get(blow.result, "")
        if swing.stray:
            verb = "sends the stray shot at"
        elif swing.special:
            verb = f"uses {SPECIALS[swing.special].title} on"
        if blow.result is BlowResult.CRITICAL and blow.natural:
            note = "critical, doubled"
        elif blow.result is BlowResult.MISS and blow.aim is not None:
            note = "glances off"
        rules = self.rules + _RULES.get(blow.result, "") + more_rules
        if any(roll.label in _CONFIRMATIONS for roll in rolls):
            rules += " DC-19"
        attack = swing.who, swing.target, swing.weapon.name, battle.squares[swing.who]
        result = blow.hit or blow.result is BlowResult.DEFLECTED, self.chance, blow.damage
        return Attacked(*attack, *result, verb, note, rule=_each_once(rules), rolls=rolls, checks=self.checks)


@lru_cache(maxsize=512)
def _each_once(rules: str) -> str:
    return " ".join(dict.fromkeys(rules.split()))


def _after_the_last_blow(battle: Battle, step: Step) -> None:
    """The blows of one attack fall together: nothing that one of them sets off can spoil the next."""
    index = len(battle.pending)
    while index and isinstance(battle.pending[index - 1], PendingBlow | BlowEffects | Disarmed):
        index -= 1
    battle.pending.insert(index, step)


@attrs.frozen
class BlowEffects(Step, tag="dragoncry.Aftermath"):
    """Dropped bows, riders, and the critical and fumble tables."""

    swing: PendingBlow
    blow: Blow

    def run(self, battle: Battle) -> None:
        who, target, weapon = self.swing.who, self.swing.target, self.swing.weapon
        if self.blow.result is BlowResult.FUMBLE:
            if battle.standing(who):
                self._fumble(battle)
            return
        if self.blow.damage and not weapon.ranged and battle.standing(target):
            for held in stats_of(battle, target).held:
                if held.ranged:
                    drop_weapon(battle, target, held)
        if self.blow.result is BlowResult.CRITICAL and weapon.used_discipline and battle.standing(target):
            row = TABLES[weapon.used_discipline].criticals[battle.dice.roll(D6, "critical table") - 1]
            battle.emit(Did(target, row.text, rule="DC-17 DC-20", rolls=battle.dice.take()))
            apply_rider(battle, target, row.rider, who, "DC-20")
        special = SPECIALS.get(self.swing.special)
        for rider, rule in ((weapon.rider, "DC-2"), (special and special.rider, "DC-24")):
            if rider and battle.standing(target):
                apply_rider(battle, target, rider, who, rule)

    def _fumble(self, battle: Battle) -> None:
        who, weapon = self.swing.who, self.swing.weapon
        if weapon.used_discipline is None:
            apply_condition(battle, who, "reeling", 1, None, "DC-18")
            return
        row = TABLES[weapon.used_discipline].fumbles[battle.dice.roll(D6, "fumble table") - 1]
        battle.emit(Did(who, row.text, rule="DC-18 DC-20", rolls=battle.dice.take()))
        apply_rider(battle, who, row.rider, self.swing.target, "DC-20", weapon)


@attrs.frozen
class Disarmed(Step, tag="dragoncry.Disarmed"):
    """A weapon that flies once its blows are struck (DC-26)."""

    who: str
    weapon: Weapon

    def run(self, battle: Battle) -> None:
        if battle.standing(self.who) and self.weapon in stats_of(battle, self.who).held:
            drop_weapon(battle, self.who, self.weapon, "DC-26 DC-16")


@attrs.frozen
class AttackReaction(kit.Reaction, tag="dragoncry.Opening"):
    """The chance to deflect or disarm (DC-26)."""

    landing: RolledBlow

    def prompt(self, name: Names) -> str:
        swing, blow = self.landing.swing, self.landing.blow
        how = "lands a critical on" if blow.result is BlowResult.CRITICAL else "hits" if blow.hit else "misses"
        return f"{name(swing.who)} {how} {name(swing.target)} ({swing.weapon.name})."

    def responses(self, battle: Battle) -> Sequence[Action]:
        return self.landing.reactions(battle, self.who)

    def run(self, battle: Battle) -> None:
        self.landing.offer(battle)


class _ReactionSkill(Action):
    """A triggered skill (DC-4). Its roll joins those of the attack, so that the log tells both in one line."""

    group = "Reactions"
    cost = "reaction"
    rule = "DC-26"
    purpose = Purpose.GUARD

    def __init__(self, landing: RolledBlow, difficulty: int) -> None:
        self.landing, self.difficulty = landing, difficulty
        self.odds = chance(triggers, (self.id, difficulty))
        self.checks = (Check(self.id, difficulty, "needs {} on d12"),)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, Reacted(battle.round))
        worked = triggers((f"{battle.name(actor)}'s {self.id}", self.difficulty), battle.dice)
        before = self.landing
        landing = attrs.evolve(before, rolls=(*before.rolls, *battle.dice.take()), rules=f"{before.rules} DC-4 DC-26")
        if worked:
            self.succeed(battle, landing)
        else:
            landing.offer(battle)

    def succeed(self, battle: Battle, landing: RolledBlow) -> None:
        raise NotImplementedError


_REACTION = Spend("reaction", 1)


class Deflect(_ReactionSkill):
    id = "deflect"
    label = "Deflect"
    help = "Turn the hit aside, so that it does nothing. You have one reaction a round."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        damage = kit.odds_of((roll_damage,), self.landing.blow).mean
        return Forecast((Avert(self.landing.swing.target, damage * self.odds, self.odds), _REACTION), self.checks)

    def succeed(self, battle: Battle, landing: RolledBlow) -> None:
        attrs.evolve(landing, blow=landing.blow.ending(BlowResult.DEFLECTED)).run(battle)


class Disarm(_ReactionSkill):
    id = "disarm"
    label = "Disarm"
    help = "Send the attacker's weapon flying; a hit still lands. You have one reaction a round."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        swing = self.landing.swing
        return Forecast((forecast_disarming(battle, swing.who, swing.weapon, self.odds), _REACTION), self.checks)

    def succeed(self, battle: Battle, landing: RolledBlow) -> None:
        _after_the_last_blow(battle, Disarmed(landing.swing.who, landing.swing.weapon))
        landing.offer(battle)
