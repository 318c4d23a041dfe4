"""Weapon attacks as actions: in a turn, as a bonus, or out of turn."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from arena.kit import (
    Action,
    Battle,
    Cover,
    Did,
    Edge,
    Forecast,
    Formula,
    Overlay,
    Picks,
    Purpose,
    Slot,
    SlotKind,
    areas,
)
from arena.kit.forecasts import one_of
from arena.kit.state import Down, reveal
from arena.rulesets.srd5 import resources
from arena.rulesets.srd5.apply_effects import Cause, apply_effects
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.attack_odds import attack_against
from arena.rulesets.srd5.attack_steps import RollAttack
from arena.rulesets.srd5.conditions import end_on
from arena.rulesets.srd5.damage import will_rise
from arena.rulesets.srd5.describe import attack_text
from arena.rulesets.srd5.economy import BONUS, LEGENDARY, ONE_ATTACK, REACTION, cannot_pay, continues, pay
from arena.rulesets.srd5.effects import Effect
from arena.rulesets.srd5.forecasts import ForecastBuilder, forecast_attacks, forecast_effects
from arena.rulesets.srd5.monster_traits.attaching import victim_of
from arena.rulesets.srd5.monster_traits.swallowing import cut_off
from arena.rulesets.srd5.profile import Profile, active_effects, can_affect, captives, profile
from arena.rulesets.srd5.state import ActionEconomy
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.threat import remaining_damage
from arena.rulesets.srd5.weapons import damage_kind, farthest, reach_of

GRAPPLE = "grapple"


def without_charmers(battle: Battle, who: str, targets: list[str]) -> list[str]:
    """Without whoever has charmed it, or is cut off from it."""
    targets = [target for target in targets if not cut_off(battle, who, target)]
    if "charmed" not in profile(battle, who).flags:
        return targets
    charmers = [
        one.source for one in active_effects(battle, who) if any("charmed" in each.flags for each in one.states)
    ]
    return [target for target in targets if target not in charmers]


def fallen_within(battle: Battle, who: str, squares: int) -> list[str]:
    """The enemies lying that near, and in its line of sight."""
    fallen = (other for other in battle.all(Down) if other in battle.squares and battle.hostile(who, other))
    return [other for other in fallen if battle.distance(who, other) <= squares and battle.in_line(who, other)]


def rest_of_action(battle: Battle, who: str, me: Profile, name: str, target: str) -> list[Edge]:
    """The attacks that would still be to come, so that the first of several is not taken for the whole action."""
    if me.swings == 1 and not me.routines:
        return []
    economy = battle.get(who, ActionEconomy)
    swings = (*economy.swings, name) if continues(me, economy, name) else (name,)
    apart = max(1, battle.distance(who, target))
    damage, count = remaining_damage(me, profile(battle, target), swings, apart, Cover.NONE)
    return [Edge(who, damage, label=f"{count} more attack{'s' if count > 1 else ''}")] if count else []


@lru_cache(maxsize=1024)
def _attack_cause(name: str, source: str) -> Cause:
    return Cause(name, source, direct=True)


class WeaponAttack(Action):
    """One attack with a weapon."""

    id = "attack"
    group = "Attacks"
    purpose = Purpose.ATTACK
    rule = "S5-20"
    span: tuple[int, int]

    def __init__(self, attack: Attack, cost: str = ONE_ATTACK) -> None:
        self.attack, self.cost, self.variant = attack, cost, attack.name
        self.label, self.help, self.span = attack.name.capitalize(), attack_text(attack), (1, farthest(attack))
        self.damage_kind = damage_kind(attack)
        self.attaches = any("attached" in one.flags for effect in attack.effects for one in effect.conditions)
        nobody = "no enemy in range" if attack.range else "no enemy in reach"
        self.nobody = f"{nobody} that it can be used on" if attack.only or attack.on_held or self.attaches else nobody

    def blocked(self, battle: Battle, actor: str) -> str | None:
        attack = self.attack
        if reason := cannot_pay(battle, actor, self.cost, attack.name):
            return reason
        if "two-handed" in attack.properties and captives(battle, actor, GRAPPLE):
            return "needs both hands"
        return resources.exhausted(battle, actor, attack) if attack.uses or attack.recharge else None

    def candidates(self, battle: Battle, actor: str) -> list[str]:
        return battle.enemies_within(actor, *self.span)

    def targets(self, battle: Battle, actor: str) -> list[str]:
        if not (targets := self.candidates(battle, actor)):
            return targets
        attack, targets = self.attack, without_charmers(battle, actor, targets)
        if self.attaches and (victim := victim_of(battle, actor)):
            return [target for target in targets if attack.on_held and target == victim[0]]
        if attack.only:
            targets = [target for target in targets if can_affect(battle, attack.only, actor, target)]
        if attack.on_held:
            held = captives(battle, actor, attack.name)
            if len(held) >= max([1, *(effect.holds for effect in attack.effects)]):
                targets = [target for target in targets if target in held]
        if self.cost == ONE_ATTACK and battle.turn.acted and "split attacks" in profile(battle, actor).flags:
            targets = [target for target in targets if target not in battle.get(actor, ActionEconomy).struck]
        return targets

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else one_of(self.targets(battle, actor), self.nobody)

    def overlays(self, battle: Battle, actor: str) -> Sequence[Overlay]:
        if not self.attack.range:
            return ()
        band = areas.in_sight(
            battle.grid, battle.squares[actor], self.attack.range[0] // SQUARE, battle.units[actor].size
        )
        return (Overlay("normal range", tuple(band)),)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        builder, attack, target = ForecastBuilder(), self.attack, picks[0]
        forecast_attacks(
            battle, builder, _attack_cause(attack.name, actor), target, [attack_against(battle, actor, target, attack)]
        )
        if self.cost == ONE_ATTACK:
            builder.effects += rest_of_action(battle, actor, profile(battle, actor), attack.name, target)
        if attack.uses or attack.recharge:
            builder.effects += resources.use_costs(battle, actor, attack)
        return builder.forecast()

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        attack, changes = self.attack, dict[str, Any]()
        if self.cost == ONE_ATTACK:
            changes["struck"] = (*battle.get(actor, ActionEconomy).struck, picks[0])
            if "light" in attack.properties and reach_of(attack):
                changes["light"] = attack.name
        elif self.cost == LEGENDARY:
            battle.emit(Did(actor, "takes a legendary action", rule="S5-26"))
        pay(battle, actor, self.cost, attack.name, **changes)
        resources.use_up(battle, actor, attack)
        battle.push(RollAttack(actor, picks[0], attack))


class OffhandAttack(WeaponAttack):
    """Two-weapon fighting."""

    id = "offhand"
    rule = "S5-26"

    def __init__(self, attack: Attack) -> None:
        super().__init__(attack, BONUS)
        self.label = f"Off-hand {attack.name}"

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if battle.get(actor, ActionEconomy).light in ("", self.attack.name):
            return "attack with another light weapon first"
        return "needs both hands" if captives(battle, actor, GRAPPLE) else super().blocked(battle, actor)


class FollowUpAttack(WeaponAttack):
    """The bonus attack that a pounce or a kill allows."""

    rule = "S5-26"

    def __init__(self, attack: Attack) -> None:
        super().__init__(attack, BONUS)
        self.variant, self.label = f"{attack.name} (bonus)", f"Follow up with {attack.name}"

    def candidates(self, battle: Battle, actor: str) -> list[str]:
        quarry = battle.get(actor, ActionEconomy).quarry
        return [target for target in super().candidates(battle, actor) if quarry in ("", target)]


class AttackFallen(WeaponAttack):
    """An attack on an enemy at 0 hit points."""

    id = "finish"
    purpose = Purpose.OTHER
    rule = "S5-25"

    def __init__(self, attack: Attack) -> None:
        super().__init__(attack)
        self.label = f"Strike the fallen with {attack.name}"
        self.help = "A hit is a failed death save; from within 5 feet it is a critical, and two."

    def candidates(self, battle: Battle, actor: str) -> list[str]:
        return fallen_within(battle, actor, self.span[1])


class Torch(Action):
    """Fire for a fallen enemy that would rise again (S5-25)."""

    id, variant, label, rule, group = "finish", "torch", "Put a torch to it", "S5-25", "Attacks"
    cost = ONE_ATTACK
    help = "In place of an attack: 1 fire damage to a fallen enemy beside you that would otherwise regenerate."
    effects = (Effect(damage=Formula((), 1), type="fire"),)

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return cannot_pay(battle, actor, self.cost)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        rising = [who for who in fallen_within(battle, actor, 1) if will_rise(battle, who)]
        return None if picks else one_of(rising, "not beside it")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        builder = ForecastBuilder()
        forecast_effects(battle, builder, Cause("torch", actor), self.effects, picks)
        return builder.forecast()

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost)
        apply_effects(battle, Cause("torch", actor, direct=True, rule=self.rule), self.effects, picks)


class AttackSquare(WeaponAttack):
    """At a square where someone may be hiding."""

    purpose = Purpose.OTHER
    rule = "S5-14"

    def __init__(self, attack: Attack) -> None:
        super().__init__(attack)
        self.variant, self.label = f"{attack.name} (unseen)", f"{attack.name.capitalize()} at a hiding place"
        self.help = "Attack a square. If an enemy is hiding there, the attack has disadvantage."

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        seen = areas.in_sight(battle.grid, battle.squares[actor], self.span[1], battle.units[actor].size)
        return None if picks else Slot(SlotKind.SQUARE, "Square", battle.grid.squares(seen.mask & ~battle.bodies()))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast(notes=("disadvantage, if anyone is there",), area=(picks[0],))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        if hider := battle.at(picks[0]):
            super().perform(battle, actor, (hider,))
            return
        pay(battle, actor, self.cost, self.attack.name)
        resources.use_up(battle, actor, self.attack)
        reveal(battle, actor)
        end_on(battle, actor, "attack")
        end_on(battle, actor, "attack roll")
        battle.emit(Did(actor, "attacks an empty square", rule=self.rule))


class OpportunityAttack(WeaponAttack):
    """An opportunity attack."""

    id = "opportunity_attack"
    group = "Reactions"
    rule = "S5-22"

    def __init__(self, attack: Attack, target: str) -> None:
        super().__init__(attack, REACTION)
        self.target = target

    def candidates(self, battle: Battle, actor: str) -> list[str]:
        return [self.target]

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return super().forecast(battle, actor, (self.target,))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, "takes an opportunity attack at", self.target, rule=self.rule))
        super().perform(battle, actor, (self.target,))
