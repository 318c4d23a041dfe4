"""DragonCry: checks on 2d6, blows on a d12, and position is everything."""

from arena.rulesets.dragoncry.ruleset import Dragoncry

__all__ = ["Dragoncry"]
