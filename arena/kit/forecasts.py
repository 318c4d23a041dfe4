"""Help with slots, and with pricing an action for its forecast."""

from arena.engine.actions.edges import closing, firepower, gains, nearest_foe, stopped
from arena.engine.actions.forecast import Effect
from arena.engine.actions.slots import NOBODY, one_of
from arena.engine.features.shoving import away_from, forecast_shove

__all__ = [
    "NOBODY",
    "Effect",
    "away_from",
    "closing",
    "firepower",
    "forecast_shove",
    "gains",
    "nearest_foe",
    "one_of",
    "stopped",
]
