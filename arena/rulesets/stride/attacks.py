"""Blows, shots and hostile spells, and what they do besides damage."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import attrs

from arena.kit import (
    Aimed,
    Attacked,
    Burst,
    Cover,
    Edge,
    Fate,
    Forecast,
    Harm,
    Overlay,
    Picks,
    Purpose,
    Remove,
    Shift,
    Square,
    Tried,
    afflict,
    announce,
    areas,
    edge_of,
    resolve,
    retire,
    shove,
    wound,
)
from arena.kit.forecasts import Effect
from arena.kit.grid import heading, slide
from arena.rulesets.stride.afflictions import Affliction
from arena.rulesets.stride.kit import Arm, Delivery, unready, use_up
from arena.rulesets.stride.poise import poise_of, striking_poise
from arena.rulesets.stride.strike import STAGES, Plan, beats, chance_to_beat, plan_of

if TYPE_CHECKING:
    from arena.kit import Battle

_MIDDLING_SCORE = 4


def affliction_edge(battle: Battle, source: str, target: str, leaves: Affliction, chance: float) -> Edge:
    """What it does to the target's blows, and to the defence that it gets from walking."""
    new, before = leaves.condition(source, ""), poise_of(battle, target)
    edge = edge_of(battle, target, lambda after: afflict(after, target, new), leaves.turns, chance, str(leaves))
    after = before._replace(conditions=(*(one for one in before.conditions if one.name != new.name), new))
    exposed = chance_to_beat(_MIDDLING_SCORE + after.walk // 2) / chance_to_beat(_MIDDLING_SCORE + before.walk // 2)
    return attrs.evolve(edge, defence=max(-2.0, 1 - exposed))


def effects_of(battle: Battle, actor: str, target: str, arm: Arm, plan: Plan, origin: Square) -> Iterator[Effect]:
    defeat = plan.odds.at_least(battle.health[target].hp)
    if arm.damage:
        yield Harm(target, plan.odds, defeat)
    survives_hit = max(0.0, plan.odds.hit - defeat)
    if arm.leaves:
        yield affliction_edge(battle, actor, target, arm.leaves, survives_hit)
    if arm.push and _can_push(battle, actor, target):
        route = slide(battle, target, heading(origin, battle.squares[target]), arm.push)
        if route.plunges:
            yield Remove(target, survives_hit, "into the chasm")
        elif route.path:
            yield Shift(target, route.path[-1], survives_hit)


def _can_push(battle: Battle, actor: str, target: str) -> bool:
    return battle.units[target].size <= battle.units[actor].size


def hurt(battle: Battle, who: str, amount: int, source: str | None, cause: str = "", rule: str = "ST-8") -> None:
    if wound(battle, who, amount, source, cause, rule) <= 0:
        retire(battle, who, Fate.FALLEN, source, "ST-1")


def deliver(battle: Battle, actor: str, target: str, arm: Arm, plan: Plan, verb: str) -> None:
    """Roll an attack, and do all that follows from it."""
    origin, chance, landed = battle.squares[actor], chance_to_beat(plan.strike.difficulty), False
    for _ in range(arm.blows if arm.damage else 0):
        end = resolve(STAGES, plan.strike, battle.dice)
        blow = actor, target, arm.name, origin, end.hit, chance, end.damage, verb
        announce(battle, Attacked(*blow, rule=plan.rule, rolls=battle.dice.take(), checks=plan.checks))
        hurt(battle, target, end.damage, actor)
        landed = landed or end.hit
        if not battle.standing(target):
            return
    if not arm.damage:
        landed = beats(plan.strike.difficulty, battle.dice)
        what, rolls = f"cast {arm.name} on", battle.dice.take()
        battle.emit(Tried(actor, what, landed, target, rule=plan.rule, rolls=rolls, checks=plan.checks))
    effect_rule = "ST-14" if arm.delivery is Delivery.SPELL else "ST-8"
    if landed and arm.leaves:
        afflict(battle, target, arm.leaves.condition(actor, effect_rule))
    if landed and arm.push and _can_push(battle, actor, target):
        shove(battle, target, heading(origin, battle.squares[target]), arm.push, actor, effect_rule)


class Attack(Aimed):
    def __init__(self, arm: Arm) -> None:
        self.arm, self.variant, self.span, self.rule = arm, arm.name, arm.span, arm.delivery.value
        self.label, self.help = arm.name, f"{arm}."
        self.purpose = Purpose.ATTACK if arm.damage else Purpose.CONTROL
        if arm.delivery is Delivery.SPELL:
            self.id, self.group, self.verb = "cast", "Spells", f"casts {arm.name} at"
        else:
            self.id, self.verb = "attack", "strikes" if arm.delivery is Delivery.MELEE else "shoots"

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return unready(battle, actor, self.arm)

    def overlays(self, battle: Battle, actor: str) -> Sequence[Overlay]:
        if self.arm.delivery is Delivery.MELEE:
            return ()
        (nearest, farthest), square, size = self.span, battle.squares[actor], battle.units[actor].size
        too_near = battle.grid.squares(battle.grid.near[square, size, nearest - 1])
        band = tuple(at for at in areas.in_sight(battle.grid, square, farthest, size) if at not in too_near)
        return (Overlay(f"range {nearest}-{farthest}", band),)

    def _plan(self, battle: Battle, actor: str, target: str) -> Plan:
        cover = Cover.NONE if self.arm.delivery is Delivery.MELEE else battle.cover(actor, target)
        return plan_of(striking_poise(battle, actor), self.arm, poise_of(battle, target), cover)

    def _struck(self, battle: Battle, actor: str, target: str) -> tuple[tuple[Square, ...], list[str]]:
        """The squares of its burst, and everyone whom it attacks, the target first."""
        if not self.arm.burst:
            return (), [target]
        area = tuple(areas.in_sight(battle.grid, battle.squares[target], self.arm.burst, battle.units[target].size))
        return area, [target, *(who for who in areas.caught(battle, area) if who not in (actor, target))]

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        if not self.arm.burst:
            plan = self._plan(battle, actor, picks[0])
            return Forecast(
                tuple(effects_of(battle, actor, picks[0], self.arm, plan, battle.squares[actor])), plan.checks
            )
        area, struck = self._struck(battle, actor, picks[0])
        plans = [self._plan(battle, actor, who) for who in struck]
        effects: list[Effect] = []
        for who, plan in zip(struck, plans, strict=True):
            effects += effects_of(battle, actor, who, self.arm, plan, battle.squares[actor])
        return Forecast(tuple(effects), plans[0].checks, area=area)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        area, struck = self._struck(battle, actor, picks[0])
        plans = [self._plan(battle, actor, who) for who in struck]
        use_up(battle, actor, self.arm)
        if area:
            battle.emit(Burst(actor, self.arm.name, area, rule=self.rule))
        for who, plan in zip(struck, plans, strict=True):
            deliver(battle, actor, who, self.arm, plan, self.verb)
