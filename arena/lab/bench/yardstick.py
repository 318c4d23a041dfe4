"""The speed limit that we measure against: a four-against-four fight with next to no rules.

It keeps the engine's materials (frozen components, events, cached tcod sight and distances) and nothing else.
Every ratio that was ever published rests on it, so its work must not change.
"""

import random
from functools import cache

import attrs
import numpy as np
import tcod.constants
import tcod.map
import tcod.path

WIDTH, HEIGHT, SPEED = 30, 16, 6
Square = tuple[int, int]

FLOOR = np.zeros((WIDTH, HEIGHT), dtype=bool)
FLOOR[1:-1, 1:-1] = True
FLOOR[8::6, 3:13:3] = FLOOR[9::6, 3:13:3] = False


@attrs.frozen
class Fighter:
    """One of the eight."""

    team: int
    square: Square
    reach: int
    hp: int = 20


@attrs.frozen
class Event:
    """One thing that happened."""

    kind: str
    who: int
    detail: object


@cache
def sight(square: Square) -> list[list[bool]]:
    lit: list[list[bool]] = tcod.map.compute_fov(
        FLOOR, square, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST
    ).tolist()
    return lit


@cache
def distances(square: Square) -> list[list[int]]:
    field = tcod.path.maxarray(FLOOR.shape)
    field[square] = 0
    steps: list[list[int]] = tcod.path.dijkstra2d(field, FLOOR.astype(np.int8), 1, 1, out=field).tolist()
    return steps


@cache
def neighbours(square: Square) -> list[Square]:
    x, y = square
    return [(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if (i or j) and FLOOR[x + i, y + j]]


def can_strike(fighter: Fighter, target: Square) -> bool:
    x, y = fighter.square
    return max(abs(x - target[0]), abs(y - target[1])) <= fighter.reach and sight(target)[x][y]


def fight(dice: random.Random) -> int:
    """Play one fight and return how many turns it took."""
    fighters = {n: Fighter(n % 2, (27 if n % 2 else 2, 3 + n // 2 * 3), 1 if n < 4 else 8) for n in range(8)}
    events, turns = [], 0
    for n in list(range(8)) * 100:
        if n not in fighters:
            continue
        me = fighters[n]
        foes = [k for k, other in fighters.items() if other.team != me.team]
        if not foes:
            break
        turns += 1
        taken = {other.square for other in fighters.values()}
        foe = min(foes, key=lambda k: distances(fighters[k].square)[me.square[0]][me.square[1]])
        target = fighters[foe]
        field = distances(target.square)
        for _ in range(SPEED):
            if can_strike(me, target.square):
                break
            free = [s for s in neighbours(me.square) if s not in taken]
            step = min(free, key=lambda s: field[s[0]][s[1]], default=me.square)
            me = fighters[n] = attrs.evolve(me, square=step)
            events.append(Event("moved", n, step))
        if can_strike(me, target.square):
            damage = dice.randint(1, 8) + 3 if dice.randint(1, 20) >= 9 else 0
            events.append(Event("attacked", n, damage))
            fighters[foe] = attrs.evolve(target, hp=target.hp - damage)
            if fighters[foe].hp <= 0:
                del fighters[foe]
    return turns
