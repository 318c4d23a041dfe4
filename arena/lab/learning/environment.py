"""The PettingZoo environment."""

from collections.abc import Callable
from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.setup import Setup
from arena.engine.turns.start import start
from arena.lab.game import Game
from arena.lab.learning.action_space import CommandBuilder, MapActionSpace
from arena.lab.learning.observations import Array, Observer

_RENDER_MODES = ["ansi", "human"]


class Environment(AECEnv):  # type: ignore[misc]
    """One setup as a PettingZoo AEC environment, whose agents are the teams."""

    def __init__(self, setup: Setup, reward: Callable[[Game, str], float], render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise ArenaError(f"render_mode is {' or '.join(_RENDER_MODES)}, not {render_mode!r}")
        self.metadata = {"name": "tabletop_arena_v1", "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.render_mode, self._setup, self._reward = render_mode, setup, reward
        self._space = MapActionSpace(setup)
        self._observer = Observer(self._space, load_ruleset(setup.terms.ruleset), setup.terms.ground_acts)
        self._seeds = Random()
        self._builder: CommandBuilder | None = None
        self.action_ranges = self._space.ranges
        self.possible_agents = [team.name for team in setup.terms.teams]
        self.action_spaces = {team: spaces.Discrete(self._space.size) for team in self.possible_agents}
        self.observation_spaces = {team: self._observation_space() for team in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the fight that `arena.load` does, and fixes the seeds of the resets that follow."""
        if seed is not None:
            self._seeds.seed(index(seed))
        self._battle = start(self._setup, self._seeds.getrandbits(32) if seed is None else index(seed))
        self.game = Game(self._battle)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {team: {} for team in self.agents}
        self._turn_to_next()

    def observe(self, agent: str) -> dict[str, Any]:
        if (builder := self._builder) is not None and builder.decision.team == agent:
            seen, mask = self._observer.observe(builder.decision.view, builder.layout, builder), builder.mask()
        else:
            view = self.game.view(agent)
            seen, mask = (
                self._observer.observe(view, self._space.layout(view, None), None),
                np.zeros(self._space.size, np.int8),
            )
        return {"observation": seen, "action_mask": mask}

    def split(self, observation: Array) -> dict[str, Array]:
        return self._observer.split(observation)

    def step(self, action: Any) -> None:
        if self._builder is None:
            self._was_dead_step(action)
            return
        command = self._builder.take(index(action))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._clear_rewards()
        if command is not None:
            self.game.apply(command)
            self.rewards = {team: float(self._reward(self.game, team)) for team in self.agents}
            self._accumulate_rewards()
            self._turn_to_next()
            if self.render_mode == "human":
                self.render()

    def render(self) -> str | None:
        if self.render_mode != "human":
            return str(self.game)
        print(self.game)
        return None

    def close(self) -> None:
        """PettingZoo asks for it wherever there is a `render`."""

    def _observation_space(self) -> spaces.Dict:
        seen = spaces.Box(0, 1, (self._observer.size,), np.float32)
        return spaces.Dict({"observation": seen, "action_mask": spaces.Box(0, 1, (self._space.size,), np.int8)})

    def _turn_to_next(self) -> None:
        battle = self._battle
        if battle.outcome is None:
            self._builder = CommandBuilder(battle.decision, self._space)
            self.agent_selection = battle.decision.team
            return
        self._builder = None
        out_of_rounds = battle.outcome.winner is None and battle.round >= battle.terms.round_limit
        (self.truncations if out_of_rounds else self.terminations).update(dict.fromkeys(self.agents, True))
