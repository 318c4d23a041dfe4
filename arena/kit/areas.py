"""The squares that a spell or a breath covers, and who is on them."""

from collections.abc import Iterable

from arena.engine.map.areas import cone, in_sight, line, sphere
from arena.engine.map.squares import Square
from arena.engine.state.battle import Battle

__all__ = ["caught", "cone", "in_sight", "line", "sphere"]


def caught(battle: Battle, area: Iterable[Square]) -> list[str]:
    """Everyone with a square in the area, of any side, standing or down."""
    grid = battle.grid
    mask = grid.mask(area)
    return [who for who, square in battle.squares.items() if mask & grid.near[square, battle.units[who].size, 0]]
