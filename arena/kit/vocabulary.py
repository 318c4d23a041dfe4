"""The neutral terms that a ruleset translates into its own dice, and what is written once on top of them."""

from arena.engine.features.main_action import MainAction
from arena.engine.features.regeneration import regenerate
from arena.engine.state.components import Status
from arena.engine.state.hazard import Hazard
from arena.engine.vocabulary import Ability, CheckRoll, Difficulty, HazardRoll, Vocabulary

__all__ = [
    "Ability",
    "CheckRoll",
    "Difficulty",
    "Hazard",
    "HazardRoll",
    "MainAction",
    "Status",
    "Vocabulary",
    "regenerate",
]
