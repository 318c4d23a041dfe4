"""Blows and shots with the weapon in hand, and what follows from a wound."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from arena.kit import (
    Aimed,
    Attacked,
    Burst,
    Condition,
    Cover,
    Fate,
    Forecast,
    Harm,
    Overlay,
    Picks,
    Remove,
    Shift,
    Square,
    afflict,
    announce,
    areas,
    edge_of,
    odds_of,
    resolve,
    retire,
    shove,
    wound,
)
from arena.kit.forecasts import Effect
from arena.kit.grid import Direction, heading, slide
from arena.rulesets.temperament.arms import Arms, OncePerTurn, form_of
from arena.rulesets.temperament.contest import MELEE, SIGHTED, STAGES, Contest, Manner, contest, trait_name, vision_band
from arena.rulesets.temperament.sheet import Weapon
from arena.rulesets.temperament.vision import area_and_ring

if TYPE_CHECKING:
    from arena.kit import Battle

AFTEREFFECTS = {"pinned": Condition("pinned", 1), "shaken": Condition("shaken", 2)}


def lose_health(battle: Battle, who: str, amount: int, source: str | None, cause: str, rule: str) -> None:
    if wound(battle, who, amount, source, cause, rule) <= 0:
        retire(battle, who, Fate.FALLEN, source, "TE-2")


def explain(manner: Manner) -> str:
    mine, theirs = (" + ".join(map(trait_name, side)) for side in (manner.value.attacker, manner.value.defender))
    return (
        f"{mine} against theirs" if manner in MELEE else f"{mine}{' + vision' * (manner in SIGHTED)} against {theirs}"
    )


class Attack(OncePerTurn, Aimed):
    def __init__(self, weapon: Weapon, manner: Manner) -> None:
        self.weapon, self.manner = weapon, manner
        self.id, self.variant, self.span, self.rule = manner.name, weapon.name, weapon.span, manner.value.rule
        self.label = f"{manner.name.capitalize()} ({weapon.name})"
        self.help = f"{explain(manner)}; {weapon}."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if self.weapon.reload and battle.get(actor, Arms).work_left(self.weapon):
            return "needs reloading"
        return super().blocked(battle, actor)

    def overlays(self, battle: Battle, actor: str) -> Sequence[Overlay]:
        return area_and_ring(battle, actor, "vision +2", "ring +0") if self.manner in SIGHTED else ()

    def origin(self, battle: Battle, actor: str) -> Square:
        return battle.squares[actor]

    def cover(self, battle: Battle, actor: str, target: str) -> Cover:
        return Cover.NONE if self.manner in MELEE else battle.cover(actor, target)

    def _contest(self, battle: Battle, actor: str, target: str) -> Contest:
        attacker, cover = form_of(battle, actor).party, self.cover(battle, actor, target)
        band = vision_band(attacker.sheet, battle.distance(actor, target)) if self.manner in SIGHTED else 0
        return contest(attacker, self.weapon, self.manner, form_of(battle, target).party, band, cover)

    def _contests(self, battle: Battle, actor: str, target: str) -> tuple[tuple[Square, ...], dict[str, Contest]]:
        """The squares of its burst, and the contest with each creature attacked, the target's first."""
        radius, size = self.weapon.burst, battle.units[target].size
        if not radius:
            return (), {target: self._contest(battle, actor, target)}
        area = tuple(areas.in_sight(battle.grid, battle.squares[target], radius, size))
        struck = (target, *areas.caught(battle, area))
        return area, {who: self._contest(battle, actor, who) for who in struck if who != actor}

    def _driven(self, battle: Battle, actor: str, target: str) -> Direction:
        """Which way a wound drives it. Nothing moves a creature larger than the attacker."""
        if battle.units[target].size > battle.units[actor].size:
            return 0, 0
        return heading(self.origin(battle, actor), battle.squares[target])

    def _effects(self, battle: Battle, actor: str, target: str, fought: Contest) -> Iterator[Effect]:
        felled = fought.odds.at_least(battle.health[target].hp)
        yield Harm(target, fought.odds, felled)
        if after := AFTEREFFECTS.get(self.weapon.leaves):
            wounded = fought.odds.at_least(1) - felled
            yield edge_of(
                battle, target, lambda then: afflict(then, target, after), after.turns or 1, wounded, after.name
            )
        if self.weapon.push:
            wounded = fought.odds.at_least(1) - felled
            route = slide(battle, target, self._driven(battle, actor, target), self.weapon.push)
            if route.plunges or route.path:
                yield Remove(target, wounded, "plunges") if route.plunges else Shift(target, route.path[-1], wounded)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        if not self.weapon.burst:
            fought = self._contest(battle, actor, picks[0])
            return Forecast(tuple(self._effects(battle, actor, picks[0], fought)), fought.checks)
        area, contests = self._contests(battle, actor, picks[0])
        effects = [effect for who, fought in contests.items() for effect in self._effects(battle, actor, who, fought)]
        return Forecast(tuple(effects), contests[picks[0]].checks, area=area)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        area, contests = self._contests(battle, actor, picks[0])
        self.commit(battle, actor)
        if self.weapon.reload:
            battle.put(actor, battle.get(actor, Arms).with_work(self.weapon, self.weapon.reload))
        if area:
            battle.emit(Burst(actor, f"the {self.weapon.name}", area, rule=self.rule))
        for who, fought in contests.items():
            dealt = 0
            for _ in range(self.weapon.blows):
                dealt += self._roll(battle, actor, who, fought) if battle.standing(who) else 0
            if dealt and (after := AFTEREFFECTS.get(self.weapon.leaves)):
                afflict(battle, who, after)
            if dealt and self.weapon.push and battle.standing(who):
                shove(battle, who, self._driven(battle, actor, who), self.weapon.push, actor)

    def _roll(self, battle: Battle, actor: str, target: str, fought: Contest) -> int:
        end = resolve(STAGES, fought.blow, battle.dice)
        luck, origin = odds_of(STAGES, fought.blow).hit, self.origin(battle, actor)
        verb = self.manner.value.verb.format(self.weapon.name)
        facts = actor, target, self.weapon.name, origin, end.hit, luck, end.damage, verb
        announce(battle, Attacked(*facts, rule=fought.rule, rolls=battle.dice.take(), checks=fought.checks))
        lose_health(battle, target, end.damage, actor, "", "TE-11" if self.manner in MELEE else "TE-12")
        return end.damage
