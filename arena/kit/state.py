"""The engine's own components, what the sides see, and caches."""

from arena.engine.state.caches import per_creature, per_state
from arena.engine.state.components import Blind, Conditions, Down, Health, Hidden, Out
from arena.engine.state.conditions import conditions_of
from arena.engine.state.knowledge import look, reveal

__all__ = [
    "Blind",
    "Conditions",
    "Down",
    "Health",
    "Hidden",
    "Out",
    "conditions_of",
    "look",
    "per_creature",
    "per_state",
    "reveal",
]
