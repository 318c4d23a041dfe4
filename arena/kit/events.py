"""Events that a ruleset emits itself, and the base of its own."""

from arena.engine.state.events import Downed, Gained, Lost, RuleEvent

__all__ = ["Downed", "Gained", "Lost", "RuleEvent"]
