"""Two commands played out side by side, on the same imagined battles."""

from math import sqrt
from statistics import fmean, stdev

import attrs

from arena.ai.playout import Playout
from arena.ai.registry import make_player
from arena.ai.tactician import Tactician
from arena.ai.tactics.candidates import Candidate
from arena.ai.tactics.planning import Plan, Planner
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.dice.rolling import derive_seed
from arena.engine.turns.imagine import imagine
from arena.engine.turns.playable import PlayableBattle

_MOST_TURNS = 9


@attrs.frozen
class Result:
    """How a side stands a round after a command."""

    win_chance: float
    own_health: int
    enemy_health: int
    own_standing: int
    enemy_standing: int


class Comparison:
    """What one command gains over another, for the side that must choose and from what it knows."""

    def __init__(self, decision: Decision, command: Command, other: Command) -> None:
        tactician = make_player("tactician")
        assert isinstance(tactician, Tactician)
        self._decision, self._commands = decision, (command, other)
        self._planner = Planner(decision, tactician.temper)
        self.pairs: list[tuple[Result, Result]] = []

    def play(self, pairs: int) -> None:
        """So many more times each."""
        for _ in range(pairs):
            seed = derive_seed(self._decision.seed, "review", len(self.pairs))
            world = imagine(self._decision.view, seed)
            first, second = (self._result(world.clone(), command, seed) for command in self._commands)
            self.pairs.append((first, second))

    def mean(self, field: str) -> float:
        """The first command's, less the second's."""
        return fmean(getattr(first, field) - getattr(second, field) for first, second in self.pairs)

    @property
    def gain(self) -> float:
        return self.mean("win_chance")

    @property
    def noise(self) -> float:
        """The standard error of `gain`."""
        return stdev(first.win_chance - second.win_chance for first, second in self.pairs) / sqrt(len(self.pairs))

    def _result(self, battle: PlayableBattle, command: Command, seed: int) -> Result:
        decision, planner, team = self._decision, self._planner, self._decision.team
        turns = min(_MOST_TURNS, sum(map(battle.standing, battle.squares)))
        if command.action == "move":
            battle.apply(command)
            plan = None if battle.over else Planner(battle.decision, planner.values.temper).plans()[0]
        elif command == decision.default:
            plan = Plan(0.0, planner.origin)
        else:
            action = decision.check(command)
            forecast = action.forecast(decision.view.known, decision.actor, command.picks)
            plan = Plan(0.0, planner.origin, Candidate(0.0, action, command.picks, forecast))
        if plan:
            playout = Playout(battle, Planner(battle.decision, planner.values.temper).values, seed)
            playout.run(plan, turns)
            battle = playout.battle
        standing = [who for who in battle.squares if battle.standing(who)]
        own, enemies = ([who for who in standing if battle.on_side(who, team) == ours] for ours in (True, False))
        own_health, enemy_health = (sum(max(0, battle.health[who].hp) for who in side) for side in (own, enemies))
        return Result(battle.win_chance(team), own_health, enemy_health, len(own), len(enemies))
