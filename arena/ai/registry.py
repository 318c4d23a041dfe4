"""AIs by name. Only built-in and installed ones: these are the names that a file may give."""

import re
from collections.abc import Callable
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from arena.ai.greedy import Greedy
from arena.ai.parameters import check_parameters, parameters_of, split_parameters
from arena.ai.player import Player
from arena.ai.random_player import RandomPlayer
from arena.ai.search import DEFAULT_BUDGET, Search
from arena.ai.tactician import Tactician
from arena.ai.tactics.temper import tempers, with_weights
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
    """After a colon, `tactician` takes a temper and `search` a budget, and both take `weight=number`s, by commas."""
    match name.split(":"):
        case ["random"]:
            return RandomPlayer()
        case ["greedy"]:
            return Greedy()
        case ["tactician", *rest] if len(rest) < 2:
            temper, weights = _settings(rest, "steady")
            if temper not in tempers():
                raise ArenaError(f"the tactician has no temper {temper!r}{nearest(temper, tempers())}")
            return Tactician(with_weights(tempers()[temper], weights))
        case ["search", *rest] if len(rest) < 2:
            budget, weights = _settings(rest, str(DEFAULT_BUDGET))
            if not re.fullmatch(r"[1-9][0-9]{0,4}", budget := weights.pop("budget", budget)):
                raise ArenaError(f"the budget of search is a count of turns from 1 to 99999, not {budget!r}")
            return Search(int(budget), with_weights(tempers()["steady"], weights))
    name, parameters = split_parameters(name)
    if name in BUILT_IN:
        raise ArenaError(f"{name} takes no such parameters; tactician and search take theirs after one colon")
    kind = installed_class(name)
    check_parameters(name, parameters, parameters_of(kind))
    return kind(**parameters)


def installed_class(name: str) -> Callable[..., Player]:
    if name not in _installed():
        raise ArenaError(f"there is no AI {name!r}{nearest(name, ai_names())}")
    kind: Callable[..., Player] = _installed()[name].load()
    return kind


def _settings(texts: list[str], default: str) -> tuple[str, dict[str, str]]:
    """From `cautious,kill=2`: the one without a name, and the rest by their names."""
    settings: dict[str, str] = {}
    for setting in (one for text in texts for one in text.split(",")):
        name, _, value = (part.strip() for part in setting.rpartition("="))
        if name in settings:
            raise ArenaError(f"{texts[0]!r:.80} sets {name or 'the same thing'} twice")
        settings[name] = value
    return settings.pop("", default), settings
