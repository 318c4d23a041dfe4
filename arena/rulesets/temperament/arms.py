"""The weapon in hand: what it threatens, reloading it, and changing it (GR-7)."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

from arena.engine.actions import Action, Picks, Purpose
from arena.engine.components import Component
from arena.engine.conditions import condition
from arena.engine.events import Did
from arena.engine.forecast import Edge, Forecast
from arena.engine.terrain import Cover
from arena.engine.weighing import edge_of, nearest_foe
from arena.rulesets.temperament.contest import Party, expected
from arena.rulesets.temperament.sheet import Weapon

if TYPE_CHECKING:
    from arena.engine.battle import Battle

_TURNS_IN_HAND = 3


@attrs.frozen(cache_hash=True)
class Arms(Component):
    held: int = 0
    loading: tuple[tuple[str, int], ...] = ()
    """Each empty weapon, with the actions of work left on it."""

    def work_left(self, weapon: Weapon) -> int:
        return dict(self.loading).get(weapon.name, 0) if self.loading else 0

    def with_work(self, weapon: Weapon, left: int) -> Arms:
        work = {**dict(self.loading), weapon.name: left}
        return Arms(self.held, tuple(entry for entry in work.items() if entry[1]))


def party(battle: Battle, who: str) -> Party:
    found: Party | None = battle.memo.get((Party, who))
    if found is None:
        shaken = condition(battle, who, "shaken") is not None
        found = battle.memo[Party, who] = Party(battle.sheets[who], battle.get(who, Arms).held, shaken)
    return found


@lru_cache(maxsize=16384)
def best_in_hand(attacker: Party, arms: Arms, defender: Party, distance: int, cover: Cover) -> float:
    """Expected damage a turn: spread over the reloading, and a little less while that is owed."""
    return max(
        expected(attacker, weapon, defender, distance, cover) / (1 + weapon.reload + arms.work_left(weapon) / 2)
        for weapon in attacker.sheet.hands(attacker.held)
    )


class OncePerTurn(Action):
    """Takes the turn's one action (TE-2)."""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return "already acted" if battle.turn.acted else None


class Reload(OncePerTurn):
    id = "reload"
    group = "Weapons"
    purpose = Purpose.PREPARE

    def __init__(self, weapon: Weapon) -> None:
        self.weapon, self.variant, self.label = weapon, weapon.name, f"Reload {weapon.name}"
        self.help = f"Takes {weapon.reload} action{'s' * (weapon.reload > 1)} in all."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return super().blocked(battle, actor) if battle.get(actor, Arms).work_left(self.weapon) else "it is loaded"

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        left, nearest, shot = battle.get(actor, Arms).work_left(self.weapon), nearest_foe(battle, actor), 0.0
        if nearest:
            foe = party(battle, nearest[0])
            shot = expected(party(battle, actor), self.weapon, foe, self.weapon.span[0], Cover.NONE)
        label = "loaded" if left == 1 else f"{left - 1} more to go"
        return Forecast((Edge(actor, shot / (1 + left), label=label),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        arms = battle.get(actor, Arms)
        left = arms.work_left(self.weapon) - 1
        battle.act()
        battle.put(actor, arms.with_work(self.weapon, left))
        battle.emit(Did(actor, f"{'is reloading' if left else 'reloads'} the {self.weapon.name}"))


class Draw(OncePerTurn):
    id = "draw"
    group = "Weapons"
    rule = "GR-7"
    purpose = Purpose.PREPARE

    def __init__(self, index: int, weapon: Weapon) -> None:
        self.index, self.variant, self.label = index, weapon.name, f"Draw {weapon.name}"
        self.help = f"Take it in hand: {weapon.kind}, {weapon}."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        drawn, label = Arms(self.index, battle.get(actor, Arms).loading), f"{self.variant} in hand"
        return Forecast((edge_of(battle, actor, lambda after: after.put(actor, drawn), _TURNS_IN_HAND, label=label),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.act()
        battle.put(actor, Arms(self.index, battle.get(actor, Arms).loading))
        battle.emit(Did(actor, f"draws the {self.variant}", rule=self.rule))
