"""Rockfalls: hidden traps that fall on whoever steps there (GR-6)."""

from arena.engine.vocabulary import Hazard

FALLING_ROCKS = Hazard("falling rocks", "light", "impact", noun="the rocks")
