"""Giving a timed condition, and what that is worth. `data` says what each one does."""

import attrs

from arena.kit import Battle, Condition, Edge, afflict, condition, edge_of
from arena.rulesets.stride.attack_rolls import chance_to_beat
from arena.rulesets.stride.data import InflictedCondition
from arena.rulesets.stride.state import stats_of

_MIDDLING_SCORE = 4


def _outranked(battle: Battle, who: str, new: Condition) -> bool:
    old = condition(battle, who, new.name)
    return old is not None and (old.power, old.turns or 0) > (new.power, new.turns or 0)


def inflict(battle: Battle, who: str, new: Condition) -> None:
    """Two of a name do not add up: the stronger holds, or else the longer."""
    if not _outranked(battle, who, new):
        afflict(battle, who, new)


def forecast_condition(battle: Battle, source: str, target: str, leaves: InflictedCondition, chance: float) -> Edge:
    """What it does to the target's blows, and to the defence that it gets from walking."""
    new, before = leaves.condition(source, ""), stats_of(battle, target).posture
    if _outranked(battle, target, new):
        return Edge(target, label=f"already {new.name}")
    edge = edge_of(battle, target, lambda after: afflict(after, target, new), leaves.turns, chance, str(leaves))
    after = before._replace(conditions=(*(one for one in before.conditions if one.name != new.name), new))
    exposed = chance_to_beat(_MIDDLING_SCORE + after.walk // 2) / chance_to_beat(_MIDDLING_SCORE + before.walk // 2)
    return attrs.evolve(edge, defence=max(-2.0, 1 - exposed))
