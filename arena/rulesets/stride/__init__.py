"""Stride: whoever keeps moving is hard to hit, and hits badly."""

from arena.rulesets.stride.ruleset import Stride

__all__ = ["Stride"]
