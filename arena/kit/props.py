"""What lies on the map and is neither creature nor terrain: items, fixtures, zones and traps."""

from arena.engine.state.arrivals import add_prop
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.occupancy import prop_squares, props

__all__ = ["Prop", "PropKind", "add_prop", "prop_squares", "props"]
