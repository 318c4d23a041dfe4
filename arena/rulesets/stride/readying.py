"""Reloading, recovering a spell, and changing weapons (ST-10, ST-13, GR-7)."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from arena.kit import Action, Cover, Did, Edge, Forecast, Picks, Purpose
from arena.kit.forecasts import closing, nearest_foe
from arena.rulesets.stride.afflictions import turns
from arena.rulesets.stride.kit import Arm, Delivery, Gear
from arena.rulesets.stride.poise import Form, Poise, attacking, form_for, form_of
from arena.rulesets.stride.strike import best_damage, plan_of

if TYPE_CHECKING:
    from arena.kit import Battle

_HARMLESS_SPELL = 1.0
"""What having one ready again is worth, in damage."""
_TURNS_IN_HAND = 3


class Ready(Action):
    """One turn's work on an empty weapon or a spent spell."""

    purpose = Purpose.PREPARE

    def __init__(self, arm: Arm) -> None:
        self.arm, self.variant = arm, arm.name
        spell = arm.delivery is Delivery.SPELL
        self.id, self.group, self.rule = ("recover", "Spells", "ST-13") if spell else ("reload", "Weapons", "ST-10")
        self.label = f"{self.id.capitalize()} {arm.name}"
        self.help = f"Takes your action for {turns(arm.delay)} in all. You can move first."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if not battle.get(actor, Gear).wait(self.arm):
            return "it is ready"
        return "already acted" if battle.turn.acted else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        left, worth = battle.get(actor, Gear).wait(self.arm), _HARMLESS_SPELL
        if self.arm.damage and (nearest := nearest_foe(battle, actor)):
            still = Poise(battle.sheets[nearest[0]])
            worth = plan_of(Poise(battle.sheets[actor]), self.arm, still, Cover.NONE).odds.mean
        when = "ready next turn" if left == 1 else f"{turns(left - 1)} more after this"
        # Shared between the turns of work left and the turn of the attack itself.
        return Forecast((Edge(actor, worth / (1 + left), label=when),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        gear = battle.get(actor, Gear)
        left = gear.wait(self.arm) - 1
        battle.act()
        battle.put(actor, gear.waiting(self.arm, left))
        verb = f"is {self.id}ing" if left else f"{self.id}s"
        what = self.arm.name if self.arm.delivery is Delivery.SPELL else f"the {self.arm.name}"
        battle.emit(Did(actor, f"{verb} {what}", rule=self.rule))


def _firepower(attacker: Form, striking: Poise, target: Form, apart: int) -> float:
    fought_at, turns_taken = closing(attacker.menace, apart)
    return best_damage(striking, attacker.gear, target.poise, fought_at, Cover.NONE) / turns_taken


class Draw(Action):
    id = "draw"
    group = "Weapons"
    rule = "GR-7"
    purpose = Purpose.PREPARE

    def __init__(self, index: int, arm: Arm) -> None:
        self.index, self.arm, self.variant = index, arm, arm.name
        self.label, self.help = f"Draw {arm.name}", f"Take it in hand: {arm}."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return self.arm.unusable or ("already acted" if battle.turn.acted else None)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        attack = 0.0
        if nearest := nearest_foe(battle, actor):
            own, foe = form_of(battle, actor), form_of(battle, nearest[0])
            fresh = own.striking[attacking(battle, actor)][False]
            drawn = form_for(own.poise, Gear(self.index, own.gear.reloading, own.gear.recovering))
            attack = _firepower(drawn, fresh, foe, nearest[1]) - _firepower(own, fresh, foe, nearest[1])
        return Forecast((Edge(actor, attack, 0.0, _TURNS_IN_HAND, label=f"{self.arm.name} in hand"),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.act()
        battle.put(actor, attrs.evolve(battle.get(actor, Gear), held=self.index))
        battle.emit(Did(actor, f"draws the {self.arm.name}", rule=self.rule))
