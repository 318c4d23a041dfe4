"""Help with slots, and with pricing an action for its forecast."""

from arena.engine.actions.edges import closing, firepower, gains, nearest_foe, stopped
from arena.engine.actions.forecast import Effect
from arena.engine.actions.slots import NOBODY, one_of

__all__ = ["NOBODY", "Effect", "closing", "firepower", "gains", "nearest_foe", "one_of", "stopped"]
