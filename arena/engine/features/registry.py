"""The map features, in the order in which they act."""

from collections.abc import Sequence

from arena.engine.actions.action import Action
from arena.engine.features.area_damage import AreaDamage
from arena.engine.features.feature import Feature, GroundDanger
from arena.engine.features.fire import Fire
from arena.engine.features.mechanisms import Mechanisms
from arena.engine.features.objects import Objects
from arena.engine.features.relics.feature import RelicPowers
from arena.engine.features.shoving import Shoving
from arena.engine.features.triggers import Triggers
from arena.engine.features.warned_attacks import Warnings
from arena.engine.state.battle import Battle

RELIC_POWERS = RelicPowers()
FEATURES = (Warnings(), Shoving(), RELIC_POWERS, AreaDamage(), Objects(), Fire(), Mechanisms(), Triggers())
ACTION_IDS = ("warned_attack", "shove", "break", "push_object", "ignite", "pull", "relic", "relic_step")
"""Of every action that they offer."""


def with_features(battle: Battle, actor: str, own: Sequence[Action]) -> list[Action]:
    """A creature's own actions as they are where the ground acts, and then those that the features add."""
    ids = {action.id for action in own}
    added = [action for feature in FEATURES for action in feature.actions(battle, actor) if action.id not in ids]
    actions = [*own, *added]
    for feature in FEATURES:
        if type(feature).wrap is not Feature.wrap:
            actions = [feature.wrap(battle, action) for action in actions]
    return actions


def ground_dangers(battle: Battle) -> list[GroundDanger]:
    """All that is known to threaten whoever stays where they are."""
    if not battle.terms.ground_acts:
        return []
    return [danger for feature in FEATURES for danger in feature.dangers(battle) if danger.squares]
