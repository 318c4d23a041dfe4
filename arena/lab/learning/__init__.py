"""Fights as a PettingZoo environment. Only the modules below this one need that extra."""

from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from arena.engine.errors import ArenaError
from arena.engine.state.terms import OptionValue
from arena.lab.game import Game, load_match_setup

Reward = Callable[[Game, str], float]


def win_or_lose(game: Game, team: str) -> float:
    return 0.0 if game.winner is None else 1.0 if game.winner == team else -1.0


def env(
    scenario: str | Path = "mirror",
    ruleset: str | None = None,
    *,
    reward: Reward = win_or_lose,
    map_seed: int = 1,
    render_mode: str | None = None,
    sets: Sequence[str] = (),
    options: Mapping[str, OptionValue] | None = None,
    bestiaries: Sequence[str | Path] = (),
) -> Any:
    """An AEC environment whose agents are the teams. `reward` is asked for each team after every whole command."""
    if find_spec("pettingzoo") is None:
        raise ArenaError("the environment needs an extra: pip install 'tabletop-arena[pettingzoo]'")
    from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped]

    from arena.lab.learning.environment import Environment

    setup = load_match_setup(scenario, ruleset, sets, options, bestiaries).setup(map_seed)
    return OrderEnforcingWrapper(Environment(setup, reward, render_mode))
