"""Routes that go round enemies and fire, and through what can be broken or opened."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from arena.ai.navigation import covering, ground_for, last_sighting
from arena.ai.rings import Rings, Tolls
from arena.engine.actions.forecast import Alter, Effect
from arena.engine.features.chain import foresee
from arena.engine.features.mechanisms import Mechanism
from arena.engine.features.objects import breakable
from arena.engine.map.distances import FAR
from arena.engine.map.grid import Grid
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square
from arena.engine.map.terrain import FLOOR, TERRAINS
from arena.engine.state.battle import Battle
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.occupancy import prop_squares

BLOCKED = 40
"""The toll of a square that cannot be passed for now. Where there is no way round, the route still leads up to it."""
_FIRE, _BREAKING = 6, 6
_MOST_GATES = 4
_PATIENCE = 3
"""Rounds of finding nobody, after which it opens what it can."""
_OPENINGS = ("crack", "break", *(terrain.glyph for terrain in TERRAINS if terrain.cost))


class Route(NamedTuple):
    """The way to some squares, or to the lever that opens it."""

    field: Rings
    barrier: Mask = 0
    """What has to be broken, moved or opened first."""


def route_to(known: Battle, who: str, goals: Mask, tolls: Tolls = ()) -> Route | None:
    """None if there is no way."""
    if not goals:
        return None
    if known.all(Prop):
        tolls += (prop_squares(known, PropKind.FIRE), _FIRE), (prop_squares(known, PropKind.FIXTURE), BLOCKED)
    here, field = _index(known, known.squares[who]), Rings(ground_for(known, who), goals, tolls)
    if known.terms.ground_acts and field[here] > _BREAKING:
        gates = list(_gates(known))
        if shorter := _past_barriers(known, who, goals, tolls, field[here], gates, _MOST_GATES):
            return shorter
    return Route(field) if field[here] < FAR else None


def _index(known: Battle, square: Square) -> int:
    return square[1] * known.grid.width + square[0]


def _gates(known: Battle) -> Iterator[tuple[Prop, Mask]]:
    """Each lever or plate that would open something now, with the squares that it would open."""
    shut = ~known.grid.grounds[1, False].open
    for entity, mechanism in known.all(Mechanism).items():
        if opened := _opened(known, foresee(known, mechanism.work)) & shut:
            yield known.all(Prop)[entity], opened


def _opened(known: Battle, effects: tuple[Effect, ...]) -> Mask:
    changes = (effect for effect in effects if type(effect) is Alter and effect.what in _OPENINGS)
    return known.grid.mask(square for change in changes for square in change.squares)


def clears(known: Battle, effects: tuple[Effect, ...], barrier: Mask) -> bool:
    """Whether these effects open, remove or at least weaken a barrier."""
    return bool(barrier and barrier & _opened(known, effects))


def _past_barriers(
    known: Battle, who: str, goals: Mask, tolls: Tolls, to_beat: int, gates: list[tuple[Prop, Mask]], tries: int
) -> Route | None:
    """A route that is shorter than `to_beat`, if the things that break and these gates are got past."""
    grid, unit, here = known.grid, known.units[who], _index(known, known.squares[who])
    fixtures = prop_squares(known, PropKind.FIXTURE)
    things = (breakable(known) | grid.movable) & (~grid.grounds[1, unit.flying].open | fixtures)
    barriers = things
    for _, opened in gates:
        barriers |= opened
    if not barriers:
        return None
    ground = _without(grid, barriers).grounds[unit.ground_key]
    lighter = (*((squares & ~things, toll) for squares, toll in tolls), (things, _BREAKING))
    field = Rings(ground, goals, lighter)
    if field[here] >= to_beat:
        return None
    bodies = (grid.near[square, unit.size, 0] for square in field.path_from(known.squares[who]))
    barrier = next((body & barriers for body in bodies if body & barriers), 0)
    if not barrier or barrier & things:
        return Route(field, barrier)
    others = [gate for gate in gates if not gate[1] & barrier]
    for prop, opened in gates if tries else ():
        if opened & barrier:
            beside = covering(known, who, grid.near[prop.squares[0], 1, int(prop.kind is PropKind.LEVER)])
            left = to_beat - min([field[_index(known, square)] for square in grid.squares(beside)], default=FAR)
            direct = Rings(ground_for(known, who), beside, tolls)
            if route := _past_barriers(known, who, beside, tolls, min(left, direct[here]), others, tries - 1):
                return Route(route.field, route.barrier or opened)
            if direct[here] < left:
                return Route(direct, opened)
    return _past_barriers(known, who, goals, tolls, to_beat, others, tries - 1) if tries else None


@lru_cache(maxsize=8)
def _without(grid: Grid, barriers: Mask) -> Grid:
    return grid.with_terrain(dict.fromkeys(grid.squares(barriers), FLOOR))


def route_beyond(known: Battle, who: str) -> Route | None:
    """With no enemy in sight: past a barrier to where one was last seen, or in time to ground that is shut off."""
    if not known.terms.ground_acts:
        return None
    team, ground = known.units[who].team, ground_for(known, who)
    if last := last_sighting(known, team):
        route = route_to(known, who, covering(known, who, known.grid.bit(last)))
        if route and route.barrier:
            return route
    if known.round - known.stirred[team] < _PATIENCE:
        return None
    return route_to(known, who, ground.open & ~ground.regions[known.squares[who]] & ~known.swept[team])
