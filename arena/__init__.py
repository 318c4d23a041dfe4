"""Tabletop Arena's Python API, described in docs/api.md. Each name is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arena.ai.player import Choice as Choice
    from arena.ai.player import Player as Player
    from arena.ai.player import Weighed as Weighed
    from arena.ai.registry import make_player as make_player
    from arena.ai.tactician import tactician_options as tactician_options
    from arena.engine.actions.decision import Decision as Decision
    from arena.engine.actions.decision import Offer as Offer
    from arena.engine.actions.forecast import Forecast as Forecast
    from arena.engine.actions.slots import Command as Command
    from arena.engine.actions.slots import Slot as Slot
    from arena.engine.errors import ArenaError as ArenaError
    from arena.engine.errors import IllegalCommand as IllegalCommand
    from arena.engine.map.squares import distance as distance
    from arena.engine.state.view import Creature as Creature
    from arena.engine.state.view import View as View
    from arena.lab.game import Game as Game
    from arena.lab.game import imagine as imagine
    from arena.lab.game import load as load
    from arena.lab.game import simulate as simulate
    from arena.lab.game import tournament as tournament
    from arena.lab.learning import env as env
    from arena.lab.learning import gym_env as gym_env
    from arena.lab.learning.policy_player import PolicyPlayer as PolicyPlayer
    from arena.lab.review.fight import review as review
    from arena.testing.position import load_position as load_position
    from arena.testing.position import position as position

_HOMES = {
    "ai.registry": ("make_player",),
    "ai.player": ("Choice", "Player", "Weighed"),
    "ai.tactician": ("tactician_options",),
    "engine.actions.slots": ("Command", "Slot"),
    "engine.actions.decision": ("Decision", "Offer"),
    "engine.errors": ("ArenaError", "IllegalCommand"),
    "engine.actions.forecast": ("Forecast",),
    "engine.map.squares": ("distance",),
    "engine.state.view": ("Creature", "View"),
    "lab.game": ("Game", "imagine", "load", "simulate", "tournament"),
    "lab.learning": ("env", "gym_env"),
    "lab.learning.policy_player": ("PolicyPlayer",),
    "lab.review.fight": ("review",),
    "testing.position": ("load_position", "position"),
}
__all__ = sorted(name for names in _HOMES.values() for name in names)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"arena.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'arena' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
