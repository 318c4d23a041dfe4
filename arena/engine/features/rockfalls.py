"""Rockfalls: hidden traps that fall on whoever steps there (GR-6)."""

from collections.abc import Sequence

from arena.engine.map.terrain import ROCKFALL
from arena.engine.state.arrivals import add_prop
from arena.engine.state.battle import Battle
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.hazard import Hazard

FALLING_ROCKS = Hazard("falling rocks", "light", "impact", noun="the rocks")


def place_rockfalls(battle: Battle, rows: Sequence[str]) -> None:
    """Hide a trap on each square that a scenario's map draws as one."""
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row) if ROCKFALL.glyph in row else ():
            if glyph == ROCKFALL.glyph:
                add_prop(battle, Prop(PropKind.TRAP, ROCKFALL.name, glyph, ((x, y),)))
