"""Ubiquity: pools of dice, and a manoeuvre every turn."""

from arena.rulesets.ubiquity.ruleset import Ubiquity

__all__ = ["Ubiquity"]
