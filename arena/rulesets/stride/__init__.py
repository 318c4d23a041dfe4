"""Stride: whoever keeps moving is hard to hit, and hits badly."""

from arena.rulesets.stride.rules import Stride

__all__ = ["Stride"]
