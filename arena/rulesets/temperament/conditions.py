"""The conditions that wounds and arguments leave."""

from arena.kit import Battle, Condition, Did, condition, cure

WOUND_CONDITIONS = {"pinned": Condition("pinned", 1), "shaken": Condition("shaken", 2)}
FALTERING = Condition("faltering", rule="TE-16", quiet=True)


def loses_turn_to_argument(battle: Battle, who: str) -> bool:
    """At the start of its turn: whether an argument costs it that turn."""
    if condition(battle, who, FALTERING.name) is None:
        return False
    battle.emit(Did(who, "hesitates, and loses the turn", rule=FALTERING.rule))
    cure(battle, who, FALTERING.name)
    return True
