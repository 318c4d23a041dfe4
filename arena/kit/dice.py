"""Distributions, and every outcome of a rule."""

from arena.engine.dice.distributions import Distribution, best_of_two, worst_of_two
from arena.engine.dice.odds import add, outcomes, spread
from arena.engine.dice.rolling import Roll

__all__ = ["Distribution", "Roll", "add", "best_of_two", "outcomes", "spread", "worst_of_two"]
