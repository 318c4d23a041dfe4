"""The Gymnasium environment: one team against fixed opponents."""

from collections.abc import Callable, Sequence
from operator import index
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from arena.ai.bots.forfeit import Forfeit
from arena.ai.bots.seats import PlainSeat, Seat
from arena.ai.player import Player, command_of
from arena.engine.errors import ArenaError, nearest
from arena.engine.rules.registry import load_ruleset
from arena.engine.turns.start import start
from arena.lab.game import Game
from arena.lab.learning.action_space import CentredActionSpace, CommandBuilder
from arena.lab.learning.observations import Array, Observer
from arena.lab.match import MatchRunner
from arena.lab.match_setup import MatchSetup

_MOST_STARTS = 100


class GymEnvironment(gymnasium.Env[Array, np.int64]):
    """Each reset draws one of the setups, and a new map if that is generated."""

    def __init__(
        self,
        match_setups: Sequence[MatchSetup],
        team: str | None,
        opponent: Player | str,
        reward: Callable[[Game, str], float],
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ArenaError(f"render_mode is ansi or None, not {render_mode!r}")
        for setup in match_setups:
            if team is not None and team not in setup.teams:
                raise ArenaError(f"{setup.scenario.name} has no team {team!r}{nearest(team, setup.teams)}")
        self.metadata = {"render_modes": ["ansi"], "render_fps": 4}
        self.render_mode, self._setups, self._team, self._reward = render_mode, match_setups, team, reward
        self._opponent, self._runner = opponent, MatchRunner()
        self._seats(1)  # An opponent that cannot be loaded is reported at once.
        self._space = CentredActionSpace()
        self._observer = Observer(self._space, load_ruleset(match_setups[0].ruleset), ground=True)
        self._builder: CommandBuilder | None = None
        self.action_ranges = self._space.ranges
        self.action_space = spaces.Discrete(self._space.size)
        self.observation_space = spaces.Box(0, 1, (self._observer.size,), np.float32)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        """A seed gives the fight that `arena.load` does, unless that ends before the team has a decision."""
        super().reset(seed=seed)
        for attempt in range(_MOST_STARTS):
            setup = self._setups[int(self.np_random.integers(len(self._setups)))]
            fight = int(self.np_random.integers(2**32)) if seed is None or attempt else seed
            self._battle = start(setup.setup(fight), fight)
            self.game, self.team = Game(self._battle), self._team or setup.teams[0]
            others = [team for team in setup.teams if team != self.team]
            self._others = dict(zip(others, self._seats(len(others)), strict=True))
            for team, seat in self._others.items():
                seat.new_fight(f"seed {fight}, as {team}")
            self._play_others()
            if self._builder is not None:
                return self._observe(), self._info(masked=False)
        raise ArenaError(f"{self.team} had no decision to make in {_MOST_STARTS} fights")

    def step(self, action: np.int64 | int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """A masked action does nothing: it ends the turn, or lets a reaction pass."""
        builder, battle, reward = self._builder, self._battle, 0.0
        if builder is None:
            raise ArenaError("the fight is over: call reset()")
        masked = index(action) not in builder.legal
        if command := builder.decision.default if masked else builder.take(index(action)):
            battle.apply(command)
            self._play_others()
            reward = float(self._reward(self.game, self.team))
        drawn = battle.outcome is not None and battle.outcome.winner is None
        truncated = drawn and battle.round >= battle.terms.round_limit
        return self._observe(), reward, battle.over and not truncated, truncated, self._info(masked)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action, under the name that sb3-contrib looks for."""
        return self._mask().view(np.bool_)

    def split(self, observation: Array) -> dict[str, Array]:
        return self._observer.split(observation)

    def render(self) -> Any:
        return str(self.game) if self.render_mode else None

    def close(self) -> None:
        self._runner.close()

    def _seats(self, count: int) -> Sequence[Seat]:
        opponent = self._opponent
        return self._runner.seats([opponent] * count) if isinstance(opponent, str) else [PlainSeat(opponent)] * count

    def _play_others(self) -> None:
        battle = self._battle
        while battle.outcome is None and (team := battle.decision.team) != self.team:
            try:
                battle.apply(command_of(self._others[team], battle.decision))
            except Forfeit as forfeit:  # Conceding would reward the learner for a broken opponent.
                raise ArenaError(f"the opponent {forfeit.reason}") from forfeit
        self._builder = None if battle.over else CommandBuilder(battle.decision, self._space)

    def _observe(self) -> Array:
        if self._builder is not None:
            return self._observer.observe(self._builder.decision.view, self._builder.layout, self._builder)
        view = self._battle.view(self.team)
        return self._observer.observe(view, self._space.layout(view, None), None)

    def _mask(self) -> NDArray[np.int8]:
        """Once the fight is over, a vector environment still wants an action, which it ignores."""
        return self._builder.mask() if self._builder else np.eye(1, self._space.size, dtype=np.int8)[0]

    def _info(self, masked: bool) -> dict[str, Any]:
        return {"action_mask": self._mask(), "masked": masked}
