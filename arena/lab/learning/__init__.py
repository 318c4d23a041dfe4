"""Fights as PettingZoo and Gymnasium environments. Only the two modules of those need the extras."""

from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from arena.ai.player import Player
from arena.engine.errors import ArenaError
from arena.engine.state.terms import OptionValue
from arena.lab.game import Game, load_match_setup

Reward = Callable[[Game, str], float]


def win_or_lose(game: Game, team: str) -> float:
    return 0.0 if game.winner is None else 1.0 if game.won(team) else -1.0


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


def gym_env(
    scenario: str | Path | Sequence[str | Path] = "mirror",
    ruleset: str | None = None,
    *,
    team: str | None = None,
    opponent: Player | str = "greedy",
    reward: Reward = win_or_lose,
    render_mode: str | None = None,
    sets: Sequence[str] = (),
    options: Mapping[str, OptionValue] | None = None,
    bestiaries: Sequence[str | Path] = (),
) -> Any:
    """One team, by default the first, against an AI that plays all the others. Of several scenarios it draws one."""
    if find_spec("gymnasium") is None:
        raise ArenaError("the environment needs an extra: pip install 'tabletop-arena[gymnasium]'")
    from arena.lab.learning.gym_environment import GymEnvironment

    first, *others = [scenario] if isinstance(scenario, str | Path) else scenario or ["mirror"]
    setups = [load_match_setup(first, ruleset, sets, options, bestiaries)]
    setups += [load_match_setup(other, setups[0].ruleset, sets, options, bestiaries) for other in others]
    return GymEnvironment(setups, team, opponent, reward, render_mode)
