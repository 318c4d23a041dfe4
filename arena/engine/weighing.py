"""Forecasts for stances, blessings, curses and changes of weapon, measured by the rules themselves."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from arena.engine.components import Out
from arena.engine.forecast import Edge
from arena.engine.terrain import Cover

if TYPE_CHECKING:
    from arena.engine.battle import Battle

_OPENING_DISTANCE = 6


def nearest_foe(battle: Battle, who: str) -> tuple[str, int] | None:
    """The enemy that it is likeliest to deal with next, seen or not, and how far off that is."""
    if who in battle.squares and (in_sight := battle.enemies(who)):
        apart, foe = min((battle.distance(who, enemy), enemy) for enemy in in_sight)
        return foe, max(1, apart)
    unseen = (other for other in battle.units if battle.hostile(who, other) and not battle.find(other, Out))
    return next(((other, _OPENING_DISTANCE) for other in unseen), None)


def firepower(battle: Battle, attacker: str, target: str, apart: int) -> float:
    """Expected damage a turn between two creatures that far apart, less for each turn spent closing in."""
    rules = battle.rules
    menace = rules.menace(battle, attacker)
    fought_at = max(menace.nearest, min(menace.farthest, apart))
    walk = abs(apart - fought_at)
    turns_closing = max(0, walk - menace.pace) / max(1, 2 * menace.pace)
    return rules.threat(battle, attacker, target, fought_at, Cover.NONE) / (1 + turns_closing)


def edge_of(
    battle: Battle, who: str, change: Callable[[Battle], object], turns: float, chance: float = 1.0, label: str = ""
) -> Edge:
    """What a change does to a creature's attack and defence: made on a copy, and compared by `Ruleset.threat`."""
    nearest = nearest_foe(battle, who)
    if nearest is None:
        return Edge(who, 0.0, 0.0, turns, chance, label)
    foe, apart = nearest
    after = battle.clone()
    change(after)
    attack = firepower(after, who, foe, apart) - firepower(battle, who, foe, apart)
    suffered = firepower(battle, foe, who, apart)
    defence = 1 - firepower(after, foe, who, apart) / suffered if suffered else 0.0
    return Edge(who, attack, max(-2.0, defence), turns, chance, label)
