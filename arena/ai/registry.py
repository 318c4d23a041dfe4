"""AIs by name. Only built-in and installed ones: these are the names that a file may give."""

import re
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from arena.ai.greedy import Greedy
from arena.ai.player import Player
from arena.ai.random_player import RandomPlayer
from arena.ai.search import Search
from arena.ai.tactician import Tactician
from arena.ai.tactics.temper import tempers
from arena.engine.errors import ArenaError, nearest

DEFAULT_AI = "tactician"
BUILT_IN = ("random", "greedy", "tactician", "search")


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="arena.ais") if point.name not in BUILT_IN}


def ai_names() -> list[str]:
    return [*BUILT_IN, *sorted(_installed())]


def is_built_in(name: str) -> bool:
    return name.partition(":")[0] in BUILT_IN


def make_player(name: str) -> Player:
    """`tactician:TEMPER` and `search:BUDGET` take a setting after the colon."""
    match name.split(":"):
        case ["random"]:
            return RandomPlayer()
        case ["greedy"]:
            return Greedy()
        case ["tactician"]:
            return Tactician(tempers()["steady"])
        case ["search"]:
            return Search()
        case ["search", budget]:
            if not re.fullmatch(r"[1-9][0-9]{0,4}", budget):
                raise ArenaError(f"the budget of search is a count of turns from 1 to 99999, not {budget!r}")
            return Search(int(budget))
        case ["tactician", temper]:
            if temper not in tempers():
                raise ArenaError(f"the tactician has no temper {temper!r}{nearest(temper, tempers())}")
            return Tactician(tempers()[temper])
    if name not in _installed():
        raise ArenaError(f"there is no AI {name!r}{nearest(name, ai_names())}")
    player: Player = _installed()[name].load()()
    return player
