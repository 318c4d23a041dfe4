"""What a timed condition is worth. `data` says what each one does."""

import attrs

from arena.kit import Battle, Edge, afflict, edge_of
from arena.rulesets.stride.attack_rolls import chance_to_beat
from arena.rulesets.stride.data import InflictedCondition
from arena.rulesets.stride.state import stats_of

_MIDDLING_SCORE = 4


def forecast_condition(battle: Battle, source: str, target: str, leaves: InflictedCondition, chance: float) -> Edge:
    """What it does to the target's blows, and to the defence that it gets from walking."""
    new, before = leaves.condition(source, ""), stats_of(battle, target).posture
    edge = edge_of(battle, target, lambda after: afflict(after, target, new), leaves.turns, chance, str(leaves))
    after = before._replace(conditions=(*(one for one in before.conditions if one.name != new.name), new))
    exposed = chance_to_beat(_MIDDLING_SCORE + after.walk // 2) / chance_to_beat(_MIDDLING_SCORE + before.walk // 2)
    return attrs.evolve(edge, defence=max(-2.0, 1 - exposed))
