"""Fifth edition, with one table's house rules."""

from arena.rulesets.srd5.ruleset import Srd5

__all__ = ["Srd5"]
