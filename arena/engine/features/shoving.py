"""The direction and the forecast of forced movement."""

from arena.engine.actions.forecast import Effect, Remove, Shift
from arena.engine.actions.movement import slide
from arena.engine.map.squares import Direction, distance, heading
from arena.engine.state.battle import Battle


def away_from(battle: Battle, source: str, target: str) -> Direction:
    """The direction between the nearest squares of two creatures."""
    pairs = ((a, b) for a in battle.body(source) for b in battle.body(target))
    return heading(
        *min(pairs, key=lambda pair: (distance(*pair), abs(pair[0][0] - pair[1][0]) + abs(pair[0][1] - pair[1][1])))
    )


def forecast_shove(battle: Battle, who: str, direction: Direction, squares: int, chance: float) -> tuple[Effect, ...]:
    """The effects of `shove`, if it happens with that chance."""
    route = slide(battle, who, direction, squares)
    if route.plunges:
        return (Remove(who, chance, "into the chasm"),)
    return (Shift(who, route.path[-1], chance),) if route.path else ()
