"""The conditions that wounds, arguments and statuses leave."""

from arena.kit import Battle, Condition, Did, condition, cure

PINNED = Condition("pinned", 1)
SHAKEN = Condition("shaken", 2)
GUARDED = Condition("guarded", tone="good")
HASTENED = Condition("hastened", tone="good")
WOUND_CONDITIONS = {"pinned": PINNED, "shaken": SHAKEN}
STATUS_CONDITIONS = {"held": PINNED, "weakened": SHAKEN, "guarded": GUARDED, "hastened": HASTENED}
FALTERING = Condition("faltering", rule="TE-16", quiet=True)


def loses_turn_to_argument(battle: Battle, who: str) -> bool:
    """At the start of its turn: whether an argument costs it that turn."""
    if condition(battle, who, FALTERING.name) is None:
        return False
    battle.emit(Did(who, "hesitates, and loses the turn", rule=FALTERING.rule))
    cure(battle, who, FALTERING.name)
    return True
