"""The engine's own components, and what the sides see."""

from arena.engine.state.components import Blind, Conditions, Down, Health, Hidden, Out
from arena.engine.state.conditions import conditions_of
from arena.engine.state.knowledge import look, reveal

__all__ = ["Blind", "Conditions", "Down", "Health", "Hidden", "Out", "conditions_of", "look", "reveal"]
