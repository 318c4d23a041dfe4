"""Fire and smoke as they lie on the map: one prop for all the squares that end in the same round (GR-8, GR-9)."""

import attrs

from arena.engine.map.masks import Mask
from arena.engine.state.battle import Battle
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.knowledge import look
from arena.engine.state.occupancy import prop_squares, props

_LOOKS = {
    PropKind.FIRE: ("&", "Burns whoever enters it or ends a turn in it, and spreads as the round ends."),
    PropKind.SMOKE: ("?", "Blocks sight. Only the next square sees into it."),
}


def add_field(battle: Battle, kind: PropKind, squares: Mask, until: int) -> None:
    """Put fire or smoke on squares until the end of a round."""
    entity, (glyph, note) = f"{kind}@{until}", _LOOKS[kind]
    if earlier := battle.find(entity, Prop):
        squares |= battle.grid.mask(earlier.squares)
    battle.put(entity, Prop(kind, kind.value, glyph, tuple(battle.grid.squares(squares)), note=note, until=until))


def ending(battle: Battle, kind: PropKind) -> Mask:
    """The squares on which it ends with this round."""
    over = [prop for prop in props(battle, kind).values() if prop.until <= battle.round]
    return battle.grid.mask(square for prop in over for square in prop.squares)


def remove_squares(battle: Battle, entity: str, squares: Mask) -> None:
    """Take squares away from a prop, which goes with its last."""
    prop, grid = battle.all(Prop)[entity], battle.grid
    left = tuple(square for square in prop.squares if not squares & grid.bit(square))
    if not left:
        battle.erase(entity)
    elif left != prop.squares:
        battle.put(entity, attrs.evolve(prop, squares=left))


def update_smoke(battle: Battle) -> None:
    """Have sight follow the smoke props. Smoke rises, so every side knows where it is."""
    smoke = prop_squares(battle, PropKind.SMOKE)
    if smoke != battle.grid.smoke:
        battle.set_grid(battle.grid.with_smoke(smoke))
        for team, chart in battle.charts.items():
            battle.charts[team] = chart.with_smoke(smoke)
        look(battle)
