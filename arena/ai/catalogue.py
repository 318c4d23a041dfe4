"""AIs by name. Only built-in and installed ones: these are the names that a file may give."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from arena.ai.chance import RandomPlayer
from arena.ai.greedy import Greedy
from arena.ai.player import Player
from arena.engine.errors import ArenaError, nearest

DEFAULT_AI = "greedy"
BUILT_IN = ("random", "greedy", "tactician", "search")


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="arena.ais") if point.name not in BUILT_IN}


def ai_names() -> list[str]:
    return [*BUILT_IN, *sorted(_installed())]


def is_built_in(name: str) -> bool:
    return name.partition(":")[0] in BUILT_IN


def make_player(name: str) -> Player:
    if name == "random":
        return RandomPlayer()
    if is_built_in(name):
        return Greedy()
    if name not in _installed():
        raise ArenaError(f"there is no AI {name!r}{nearest(name, ai_names())}")
    player: Player = _installed()[name].load()()
    return player
