"""Forecasts for stances, blessings, curses and changes of weapon, measured by the rules themselves."""

from collections.abc import Callable
from typing import TypeVar

from arena.engine.actions.forecast import Edge
from arena.engine.map.terrain import Cover
from arena.engine.state.battle import Battle
from arena.engine.state.components import Out
from arena.engine.state.summaries import Menace

F = TypeVar("F")
_OPENING_DISTANCE = 6


def nearest_foe(battle: Battle, who: str) -> tuple[str, int] | None:
    """The enemy that it is likeliest to deal with next, seen or not, and how far off that is."""
    if who in battle.squares and (ranges := battle.ranges(who)):
        apart, foe = min(zip(ranges.values(), ranges, strict=True))
        return foe, apart or 1
    unseen = (other for other in battle.units if battle.hostile(who, other) and not battle.find(other, Out))
    return next(((other, _OPENING_DISTANCE) for other in unseen), None)


def closing(menace: Menace, apart: int) -> tuple[int, float]:
    """The distance at which it would fight a foe that far off, and the turns that a first attack would take."""
    fought_at = menace.nearest if apart < menace.nearest else menace.farthest if apart > menace.farthest else apart
    late = abs(apart - fought_at) - menace.pace
    return fought_at, 1 + late / max(1, 2 * menace.pace) if late > 0 else 1.0


def firepower(battle: Battle, attacker: str, target: str, apart: int) -> float:
    """Expected damage a turn between two creatures that far apart, less for each turn spent closing in."""
    fought_at, turns = closing(battle.rules.menace(battle, attacker), apart)
    return battle.rules.threat(battle, attacker, target, fought_at, Cover.NONE) / turns


def stopped(before: float, after: float) -> float:
    """The share of damage that a change stops."""
    return max(-2.0, 1 - after / before) if before else 0.0


def gains(power: Callable[[F, F, int], float], now: F, after: F, foe: F, apart: int) -> tuple[float, float]:
    """An `Edge`'s attack and defence, for rules that can tell `firepower` from two creatures' forms alone."""
    attack = power(after, foe, apart) - power(now, foe, apart)
    return attack, stopped(power(foe, now, apart), power(foe, after, apart))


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
    defence = stopped(firepower(battle, foe, who, apart), firepower(after, foe, who, apart))
    return Edge(who, attack, defence, turns, chance, label)
