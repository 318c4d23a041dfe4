"""Each side's creatures as one team knows them, with how hard they hit and how long they would last."""

from collections import defaultdict
from math import fsum
from typing import Any

import attrs

from arena.engine.evaluation.strength import extra_damage, plain_damage
from arena.engine.map.squares import Square, gap
from arena.engine.map.terrain import Cover
from arena.engine.state.battle import Battle
from arena.engine.state.caches import per_creature
from arena.engine.state.components import Conditions, Down, Out

_MOST_COMPARED = 8
"""Kinds of enemy that a creature is measured against, and enemies among which its nearest is looked for."""
_UNKNOWN_WAVE = 2
"""How many are taken to come in a wave of which only the round is known."""
_UNKNOWN_DISTANCE = 12
_LEAST_DAMAGE = 0.05
_WASTED_TURNS = 0.8
"""On each creature felled, in damage beyond its last hit point."""


@attrs.define
class Fighter:
    """One who stands, or is still to come."""

    id: str
    """Empty if it is still to come."""
    sheet: Any
    hp: float
    square: Square | None = None
    """Where it is or was last seen."""
    presence: float = 1.0
    """Less, the later it comes."""
    output: float = 0.0
    """Its plain damage in a turn, when fresh."""
    endurance: float = 0.0
    """The rounds that all its enemies together would need to fell it."""


@attrs.define
class Side:
    """A team with its allies."""

    leader: str
    fighters: list[Fighter] = attrs.field(factory=list)
    foes: list[Fighter] = attrs.field(factory=list)
    down: int = 0
    """How many lie on the map, and might be raised."""


def sides_of(battle: Battle, team: str) -> list[Side]:
    """Those that are still in the fight."""
    sides = {leader: Side(leader) for leader in map(battle.terms.leader, battle.teams)}
    out, down, memory = battle.all(Out), battle.all(Down), battle.memory[team]
    for who, unit in battle.units.items():
        if who not in out:
            last = None if who in battle.squares else memory.get(who)
            if who in down or (last and last.down):
                sides[unit.alliance].down += 1
            else:
                square = last.square if last else battle.squares.get(who)
                fighter = Fighter(who, battle.sheets[who], max(0, battle.health[who].hp) + 1, square)
                sides[unit.alliance].fighters.append(fighter)
    for name, arrives in battle.waves:
        sheets = [one.sheet for one in battle.waiting if (one.team, one.arrives) == (name, arrives)]
        known = [battle.sheets[who] for who, unit in battle.units.items() if unit.team == name]
        presence = 1 / (1 + max(0, arrives - battle.round) / 4)
        for sheet in sheets or (known or list(battle.sheets.values()))[-1:] * _UNKNOWN_WAVE:
            coming = Fighter("", sheet, presence * battle.rules.build(sheet).hp, None, presence)
            sides[battle.terms.leader(name)].fighters.append(coming)
    left = [side for side in sides.values() if side.fighters]
    for side in left if len(left) > 1 else ():
        side.foes = [one for other in left if other is not side for one in other.fighters]
        _measure(battle, side)
    return left


def _measure(battle: Battle, side: Side) -> None:
    rules, kinds = battle.rules, defaultdict[Any, float](float)
    for foe in side.foes:
        kinds[foe.sheet] += foe.presence
    compared = list(kinds.items())[:_MOST_COMPARED]
    counted, everyone = fsum([count for _, count in compared]), fsum(kinds.values())
    for one in side.fighters:
        dealt = fsum([count * plain_damage(rules, one.sheet, sheet) for sheet, count in compared]) / counted
        taken = fsum([count * plain_damage(rules, sheet, one.sheet) for sheet, count in compared]) / counted
        one.output = one.presence * max(dealt, _LEAST_DAMAGE)
        one.endurance = (one.hp / max(taken, _LEAST_DAMAGE) + _WASTED_TURNS) / everyone


@per_creature
def resources_left(battle: Battle, who: str) -> float:
    """The mean share of its mana, slots and the like."""
    shares = [one.value / one.maximum for one in battle.rules.gauges(battle, who) if one.lasting and one.maximum > 0]
    return fsum(shares) / len(shares) if shares else 1.0


def reserve_damage(battle: Battle, who: str, target: Any) -> float:
    """What its spells and powers add to a turn against that sheet, as far as it has the means left."""
    extra = extra_damage(battle.rules, battle.sheets[who], target)
    return extra and extra * resources_left(battle, who)


def is_hampered(battle: Battle, who: str) -> bool:
    conditions = battle.find(who, Conditions)
    return conditions is not None and any(one.tone == "bad" for one in conditions.active)


def prospects(battle: Battle, one: Fighter, foes: list[Fighter]) -> tuple[float, float, float]:
    """Against its nearest enemy, as shares of its fresh output: its best damage as things are, and that which it can
    deal in its next turn. Then the turns that it would first spend on the way."""
    foes = [foe for foe in foes[:: 1 + len(foes) // (_MOST_COMPARED + 1)] if foe.id]
    if not foes:
        return 1.0, 0.0, 0.0
    rules, units, here = battle.rules, battle.units, one.square
    size = units[one.id].size
    apart, nearest = min(
        [
            (gap(here, size, foe.square, units[foe.id].size) if here and foe.square else _UNKNOWN_DISTANCE, foe.id)
            for foe in foes
        ]
    )
    menace, fresh = rules.menace(battle, one.id), plain_damage(rules, one.sheet, battle.sheets[nearest])
    close = far = rules.threat(battle, one.id, nearest, menace.nearest, Cover.NONE)
    if menace.farthest > 2:
        span = min(menace.farthest, max(apart, menace.nearest, 3))
        far = rules.threat(battle, one.id, nearest, span, Cover.NONE)
    beyond = apart - menace.pace - (menace.farthest if far >= close else menace.nearest)
    next_turn = max(close, far) if beyond <= 0 else far if apart <= menace.pace + menace.farthest else 0.0
    form, ready = ((damage + _LEAST_DAMAGE) / (fresh + _LEAST_DAMAGE) for damage in (max(close, far), next_turn))
    return min(2.0, form), min(2.0, ready), min(3.0, max(0, beyond) / max(1, menace.pace))
