"""Where a body fits (GR-2)."""

from arena.engine.map.distances import FAR
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square
from arena.engine.map.terrain import DOOR
from arena.engine.state.components import Prop, PropKind, Unit
from arena.engine.state.placement import Placement


def props(battle: Placement, kind: PropKind) -> dict[str, Prop]:
    return {entity: prop for entity, prop in battle.stores[Prop].items() if prop.kind is kind}


def prop_squares(battle: Placement, kind: PropKind) -> Mask:
    if not battle.stores[Prop]:
        return 0
    return battle.grid.mask(square for prop in props(battle, kind).values() for square in prop.squares)


def taken(battle: Placement, who: str | None = None) -> Mask:
    """The squares filled by fixtures and by standing creatures other than this one."""
    return battle.bodies(who) | prop_squares(battle, PropKind.FIXTURE)


def fits(battle: Placement, unit: Unit, square: Square) -> bool:
    """Whether it could be put there without walking: open ground that nobody else fills."""
    grid = battle.grid
    ground = grid.grounds[unit.ground_key]
    if not ground.cost(square) or (size := ground.size_at(square)) < unit.size:
        return False
    return not grid.near[square, size, 0] & (taken(battle, unit.id) | grid.where[DOOR])


def nearest_room(battle: Placement, unit: Unit, square: Square) -> Square | None:
    """The free square that is the shortest walk from this one."""
    if fits(battle, unit, square):
        return square
    grid = battle.grid
    steps = grid.grounds[1, unit.flying].towards[grid.bit(square)]
    for radius in (2, 6, max(grid.width, grid.height)):
        around = sorted((steps[y * grid.width + x], (x, y)) for x, y in grid.squares(grid.near[square, 1, radius]))
        for walk, spot in around:
            if walk < FAR and fits(battle, unit, spot):
                return spot
    return None
