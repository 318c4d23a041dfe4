"""Temperament: character decides, on opposed d6."""

from arena.rulesets.temperament.ruleset import Temperament

__all__ = ["Temperament"]
