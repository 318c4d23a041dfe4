"""Distance fields that lead a creature to an enemy, to an objective or to unsearched ground."""

from collections.abc import Sequence
from heapq import nsmallest

import numpy as np

from arena.ai.rings import Rings
from arena.engine.map.distances import FAR
from arena.engine.map.ground import Ground
from arena.engine.map.masks import Mask, unpack
from arena.engine.map.squares import Square
from arena.engine.map.terrain import EXIT
from arena.engine.state.battle import Battle
from arena.engine.state.components import Out
from arena.engine.state.objectives import should_escape
from arena.engine.state.reach import Reach
from arena.engine.state.summaries import Menace
from arena.engine.state.terms import Goal

DistanceField = Sequence[int] | Rings
"""The cost of walking to a goal from each square, by the square's index."""

_SEARCH_RADII = (3, 6, 12)
_MOST_PURSUED = 4


def ground_for(known: Battle, who: str) -> Ground:
    unit = known.units[who]
    return known.grid.grounds[unit.ground_key]


def covering(known: Battle, who: str, squares: Mask) -> Mask:
    """Where its top left can be for some of its body to be on these squares."""
    return ground_for(known, who).covering(squares)


def squares_in_range(known: Battle, who: str, enemy: str, nearest: int, farthest: int) -> Mask:
    """The squares from which it would have the enemy in sight and within that span."""
    grid, there, size = known.grid, known.squares[enemy], known.units[enemy].size
    ground = ground_for(known, who)
    squares = ground.covering(grid.near[there, size, farthest] & grid.looks[there, size][0])
    return squares & ~ground.covering(grid.near[there, size, nearest - 1])


def objective_squares(known: Battle, who: str) -> Mask:
    """Where the objectives want it: on an exit, or on ground that either side is to hold."""
    if should_escape(known, who):
        return covering(known, who, known.grid.where[EXIT])
    holds = (one for team in known.terms.teams for one in team.objectives if one.goal is Goal.HOLD)
    return covering(known, who, known.grid.mask(square for one in holds for square in one.squares))


def objective_field(known: Battle, who: str) -> DistanceField | None:
    return _towards(known, who, objective_squares(known, who))


def pursued(known: Battle, who: str) -> list[str]:
    """The nearest few enemies in sight."""
    ranges = known.ranges(who)
    return nsmallest(_MOST_PURSUED, ranges, key=ranges.__getitem__) if len(ranges) > _MOST_PURSUED else list(ranges)


def squares_to_attack(known: Battle, who: str, enemies: list[str], menace: Menace) -> Mask:
    """Those from which it could attack any of these."""
    squares = 0
    for enemy in enemies:
        squares |= squares_in_range(known, who, enemy, menace.nearest, menace.farthest)
    return squares


def pursuit_field(known: Battle, who: str, menace: Menace) -> DistanceField | None:
    """The way to the nearest square from which it could attack an enemy in sight."""
    x, y = known.squares[who]
    here, ground = y * known.grid.width + x, ground_for(known, who)
    best, least = None, FAR
    for enemy in pursued(known, who):
        field = ground.towards[squares_in_range(known, who, enemy, menace.nearest, menace.farthest)]
        if field[here] < least:
            best, least = field, field[here]
    return best


def search_field(known: Battle, who: str) -> DistanceField | None:
    """The way to unsearched ground: outward from the last sighting, or else from the middle of the map.

    A side that is to stop an escape, and sees nobody, waits at the exits.
    """
    grid, team = known.grid, known.units[who].team
    rivals = (other for other in known.terms.teams if not known.on_side(who, other.name))
    if any(objective.goal is Goal.ESCAPE for other in rivals for objective in other.objectives):
        return _towards(known, who, covering(known, who, grid.where[EXIT]))
    unsearched = ground_for(known, who).regions[known.squares[who]] & ~known.swept[team]
    centre = last_sighting(known, team) or (grid.width // 2, grid.height // 2)
    for radius in _SEARCH_RADII:
        if close := unsearched & grid.near[centre, 1, radius]:
            return _towards(known, who, close)
    return _towards(known, who, unsearched)


def last_sighting(known: Battle, team: str) -> Square | None:
    missing = [
        (sighting.round, sighting.square)
        for enemy, sighting in known.memory[team].items()
        if sighting.square and not sighting.down and enemy not in known.squares and not known.find(enemy, Out)
    ]
    return max(missing)[1] if missing else None


def _towards(known: Battle, who: str, goals: Mask) -> DistanceField | None:
    x, y = known.squares[who]
    field = ground_for(known, who).towards[goals] if goals else None
    return field if field is not None and field[y * known.grid.width + x] < FAR else None


def furthest_along(reach: Reach, field: DistanceField, points: int, avoiding: Mask = 0) -> Square | None:
    """The square within these points that is nearest the goal, if any is nearer than where it stands."""
    grid, (x, y) = reach.battle.grid, reach.origin
    within = reach.ends & ~avoiding & sum(reach.flood.rings[: max(0, points) + 1])
    if not within:
        return None
    if isinstance(field, Rings):
        least, nearest = field.nearest(within)
    else:
        squares = np.flatnonzero(unpack(within, grid.width, grid.height))
        left = np.asarray(field)[squares]
        least = left.min()
        nearest = sum([1 << index for index in squares[left == least].tolist()])
    if least >= field[y * grid.width + x]:
        return None
    _, cheapest = reach.flood.nearest(nearest)
    return min(grid.squares(cheapest), key=lambda at: (abs(at[0] - x) + abs(at[1] - y), at[1], at[0]))
