"""Temperament: character decides, on opposed d6."""

from arena.rulesets.temperament.rules import Temperament

__all__ = ["Temperament"]
