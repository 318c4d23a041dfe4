"""An attack from its roll to its wound, as steps, so that reactions can come between the two."""

from collections.abc import Sequence
from typing import Protocol, cast

import attrs

from arena.kit import (
    Action,
    Battle,
    Cover,
    Did,
    Names,
    Odds,
    Reaction,
    Step,
    announce,
)
from arena.kit.dice import Roll
from arena.kit.state import Hidden, reveal
from arena.rulesets.srd5.apply_effects import (
    Cause,
    apply_effects,
    deal_damage,
    fire_kill_triggers,
    fire_trigger,
    first_this_turn,
)
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.attack_odds import AttackProfile, attack_profile, facts_of
from arena.rulesets.srd5.conditions import end_on
from arena.rulesets.srd5.d20 import NO_DAMAGE, AttackResult, damage_odds
from arena.rulesets.srd5.effects import Effect, Power
from arena.rulesets.srd5.events import AttackRolled
from arena.rulesets.srd5.mirror_images import strike_image
from arena.rulesets.srd5.profile import Profile, profile
from arena.rulesets.srd5.protection import ProtectionChance, protectors
from arena.rulesets.srd5.ready_triggers import CheckReadied, can_aim
from arena.rulesets.srd5.saves_and_checks import use_help
from arena.rulesets.srd5.state import ActionEconomy, Readied
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.weapons import farthest, reach_of


class _Rules(Protocol):
    """The ruleset. The reactions to an attack push these steps in their turn, so the steps ask it for them."""

    def defences(self, battle: Battle, who: str, landing: "ResolveAttack", others: tuple[str, ...]) -> list[Action]: ...
    def on_hit_powers(self, battle: Battle, who: str, landing: "ResolveAttack") -> list[Action]: ...
    def counter(self, battle: Battle, who: str, power: Power, attacker: str) -> Action: ...


def _rules(battle: Battle) -> _Rules:
    return cast("_Rules", battle.rules)


@attrs.frozen
class RollAttack(Step, tag="srd5.Swing"):
    """The attack roll."""

    who: str
    target: str
    attack: Attack
    focused: bool = False
    """What it inflicts is kept up by concentration."""
    announced: bool = False
    """Those who could protect its target have had their chance."""

    def run(self, battle: Battle) -> None:
        who, target, me = self.who, self.target, profile(battle, self.who)
        if not (battle.standing(who) and me.able and target in battle.squares):
            return
        if battle.distance(who, target) > farthest(self.attack):
            return
        if not self.announced and (allies := protectors(battle, target)):
            chances = (ProtectionChance(ally, who, target, self.attack) for ally in allies)
            battle.push(*chances, attrs.evolve(self, announced=True))
            return
        facts, cover = facts_of(battle, who, target, self.attack, me), battle.cover(who, target)
        aim = attack_profile(self.attack, me, profile(battle, target), facts, cover).aim
        foiled = aim.foiled_by(battle.dice) if aim.hurdles else ""
        natural, total = (0, 0) if foiled else aim.roll(battle.dice)
        foiled = foiled and strike_image(battle, target, aim, foiled)
        landing = ResolveAttack(self, tuple(sorted(facts)), cover, natural, total, battle.dice.take(), foiled=foiled)
        if who in battle.all(Hidden):
            reveal(battle, who)
            battle.emit(Did(who, "breaks cover", rule="S5-14"))
        guards = _guards_of(battle, target) if aim.verdict(natural, total) else []
        if battle.all(Readied):
            battle.push(CheckReadied("attacks", who))
        battle.push(ask_guards(landing, guards))


def _guards_of(battle: Battle, target: str) -> list[str]:
    allies = [who for who in battle.allies(target) if profile(battle, who).guards_allies]
    return [*allies, target] if profile(battle, target).defences else allies


def ask_guards(landing: "ResolveAttack", guards: Sequence[str]) -> Step:
    """Each of those who might turn the hit aside is asked in turn."""
    return DefenceChance(guards[0], landing, tuple(guards[1:])) if guards else landing


@attrs.frozen
class ResolveAttack(Step, tag="srd5.Landing"):
    """The roll is made; this is the rest."""

    swing: RollAttack
    facts: tuple[str, ...]
    cover: Cover
    natural: int
    total: int
    rolls: tuple[Roll, ...] = ()
    extra: tuple[Effect, ...] | None = None
    """What the attacker has added to the hit; None until it has been asked."""
    foiled: str = ""
    """Why it was never rolled against its target."""
    deflected: int = 0
    """What a reaction takes off its damage."""

    def blow(self, battle: Battle, them: Profile | None = None, extra: tuple[Effect, ...] = ()) -> AttackProfile:
        swing, facts = self.swing, frozenset(self.facts)
        them = them or profile(battle, swing.target)
        return attack_profile(
            swing.attack, profile(battle, swing.who), them, facts, self.cover, (*(self.extra or ()), *extra)
        )

    def odds(self, battle: Battle, them: Profile | None = None, extra: tuple[Effect, ...] = ()) -> Odds:
        """Of the damage, now that the roll is known."""
        blow = self.blow(battle, them, extra)
        verdict = blow.aim.verdict(self.natural, self.total)
        return Odds(1.0, damage_odds(blow.dealt(verdict)).damage) if verdict else NO_DAMAGE

    def fits(self, battle: Battle, power: Power) -> bool:
        return not power.when or self.blow(battle).facts.issuperset(power.when)

    def run(self, battle: Battle) -> None:
        who, target, attack = self.swing.who, self.swing.target, self.swing.attack
        if who not in battle.squares or target not in battle.squares:
            return
        blow = self.blow(battle)
        verdict = blow.aim.verdict(self.natural, self.total)
        if verdict and self.extra is None and profile(battle, who).on_hit_powers:
            battle.push(OnHitChance(who, attrs.evolve(self, extra=())))
            return
        parts = blow.dealt(verdict)
        rolled = {
            part.type: part.roll(battle.dice) - (0 if index else self.deflected) for index, part in enumerate(parts)
        }
        halved = "halve damage" in profile(battle, target).flags
        damage = {part.type: part.taken(rolled[part.type], halved) for part in parts}
        announce(battle, self._event(battle, blow, verdict, sum(damage.values())))
        end_on(battle, who, "attack")
        if "unerring" not in attack.properties:
            use_help(battle, who, target)
            end_on(battle, who, "attack roll")
            end_on(battle, target, "attacked")
        if not verdict:
            if parts:
                deal_damage(battle, target, damage, rolled, who)
            if any(power.on_miss for power in profile(battle, target).counters):
                battle.push(CounterChance(target, who, tuple(sorted(blow.facts)), missed=True))
            return
        them, stood = profile(battle, target), battle.standing(target)
        deal_damage(battle, target, damage, rolled, who, critical=verdict is AttackResult.CRITICAL)
        for name, effect in blow.riders:
            cause = Cause(name, who, blow.made, True, self.swing.focused, reach=max(1, reach_of(attack)), rule="S5-20")
            apply_effects(battle, cause, [effect], [target], damage)
        self._fire_triggers(battle, blow, them, stood and not battle.standing(target))
        if "weapon" in blow.facts:
            end_on(battle, who, "weapon hit")
        if them.counters:
            battle.push(CounterChance(target, who, tuple(sorted(blow.facts))))

    def _event(self, battle: Battle, blow: AttackProfile, verdict: AttackResult, damage: int) -> AttackRolled:
        who, trial = self.swing.who, blow.aim.trial
        notes = {
            "critical": verdict is AttackResult.CRITICAL,
            "natural 1": self.natural == 1,
            "with advantage": trial.net_advantage > 0,
            "with disadvantage": trial.net_advantage < 0,
            **{name: bool(verdict) for name, _ in blow.triggered},
            "stopped": trial.forced is False,
            self.foiled: bool(self.foiled),
        }
        chance = blow.odds.whole.hit
        return AttackRolled(
            who,
            self.swing.target,
            self.swing.attack.name,
            battle.squares[who],
            bool(verdict),
            chance,
            damage,
            note=", ".join(note for note, holds in notes.items() if holds),
            total=self.total if self.natural else None,
            ac=trial.against,
            harmless=not blow.parts,
            rule="S5-20 S5-21" if "ranged" in self.facts or self.cover else "S5-20",
            rolls=(*self.rolls, *battle.dice.take()),
            checks=(blow.check,),
        )

    def _fire_triggers(self, battle: Battle, blow: AttackProfile, them: Profile, felled: bool) -> None:
        who, target = self.swing.who, self.swing.target
        for name, trigger in blow.triggered:
            if trigger.once_a_turn or trigger.run_up:
                first_this_turn(battle, who, name)
            # A pounce allows its second attack only if it has knocked the target down.
            stood_firm = any(one.gives("prone") for one in trigger.effects) and not profile(battle, target).prone
            if trigger.follow_up and who == battle.turn.actor and not stood_firm:
                battle.put(
                    who, attrs.evolve(battle.get(who, ActionEconomy), follow_up=trigger.follow_up, quarry=target)
                )
        if "hit before" in profile(battle, who).facts_attacking:
            first_this_turn(battle, who, f"hit {target}")
        if felled:
            fire_kill_triggers(battle, who, target, blow.facts, self.swing.attack.name)
        for trait, trigger in them.triggers.get("struck", ()):
            asked = blow.facts.issuperset(trigger.when or ["melee"])
            typed = not trigger.types or any(part.type in trigger.types for part in blow.parts)
            # One who has just been killed or thrown back has no distance to go by.
            near = "near" in self.facts or (
                trigger.radius > SQUARE
                and {who, target} <= battle.squares.keys()
                and battle.distance(who, target) * SQUARE <= trigger.radius
            )
            if asked and typed and (near or {"ranged", "far"} & set(trigger.when)):
                fire_trigger(battle, target, trait, trigger, who)


@attrs.frozen
class DefenceChance(Reaction, tag="srd5.Incoming"):
    """A hit that its target, or an ally of that, could still turn aside or soften."""

    landing: ResolveAttack
    others: tuple[str, ...] = ()
    """Who are to be asked next."""

    def open(self, battle: Battle) -> bool:
        return battle.standing(self.who) and bool(self.responses(battle))

    def prompt(self, name: Names) -> str:
        swing, total = self.landing.swing, self.landing.total
        roll = f": {total} to hit" if self.landing.natural else ""
        return f"{name(swing.who)} is about to hit {name(swing.target)} with {swing.attack.name}{roll}."

    def responses(self, battle: Battle) -> Sequence[Action]:
        return _rules(battle).defences(battle, self.who, self.landing, self.others)

    def run(self, battle: Battle) -> None:
        battle.push(ask_guards(self.landing, self.others))


@attrs.frozen
class OnHitChance(Reaction, tag="srd5.Opening"):
    """A hit that its attacker can add to, as with a smite."""

    landing: ResolveAttack

    def open(self, battle: Battle) -> bool:
        return battle.standing(self.who) and bool(self.responses(battle))

    def prompt(self, name: Names) -> str:
        return f"{name(self.who)} hits {name(self.landing.swing.target)}: {self.landing.total} to hit."

    def responses(self, battle: Battle) -> Sequence[Action]:
        return _rules(battle).on_hit_powers(battle, self.who, self.landing)

    def run(self, battle: Battle) -> None:
        battle.push(self.landing)


@attrs.frozen
class CounterChance(Reaction, tag="srd5.CounterChance"):
    """It has been attacked, and can answer with a reaction that is no defence."""

    attacker: str
    facts: tuple[str, ...]
    missed: bool = False

    def open(self, battle: Battle) -> bool:
        return battle.standing(self.who) and any(can_aim(one, battle, self.who) for one in self.responses(battle))

    def prompt(self, name: Names) -> str:
        return f"{name(self.attacker)} has {'missed' if self.missed else 'hit'} {name(self.who)}."

    def responses(self, battle: Battle) -> Sequence[Action]:
        answers = (power for power in profile(battle, self.who).counters if power.on_miss or not self.missed)
        powers = (power for power in answers if set(power.when) <= set(self.facts))
        counters = (_rules(battle).counter(battle, self.who, power, self.attacker) for power in powers)
        return [one for one in counters if not one.blocked(battle, self.who)]
