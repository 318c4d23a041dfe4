"""Plans played out side by side, on the same imagined battles."""

from collections.abc import Sequence
from contextlib import suppress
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
from arena.engine.errors import IllegalCommand
from arena.engine.turns.imagine import imagine
from arena.engine.turns.playable import PlayableBattle

_MOST_TURNS = 9


@attrs.frozen
class Result:
    """How a side stands a round after a plan."""

    win_chance: float
    own_health: int
    enemy_health: int
    own_standing: int
    enemy_standing: int


class Comparison:
    """What plans gain over a baseline, for the side that must choose and from what it knows.

    A plan is the first commands of a turn. The tactician finishes it if it ends in a move, and plays everyone else.
    """

    def __init__(self, decision: Decision, baseline: Sequence[Command], *plans: Sequence[Command]) -> None:
        tactician = make_player("tactician")
        assert isinstance(tactician, Tactician)
        self._decision, self._plans, self._temper = decision, (*plans, baseline), tactician.temper
        self._samples: list[list[Result]] = []

    def play(self, times: int) -> "Comparison":
        """So many more times each."""
        for _ in range(times):
            seed = derive_seed(self._decision.seed, "review", len(self._samples))
            world = imagine(self._decision.view, seed)
            self._samples.append([self._result(world.clone(), plan, seed) for plan in self._plans])
        return self

    def _gains(self, plan: int, field: str) -> list[float]:
        return [getattr(sample[plan], field) - getattr(sample[-1], field) for sample in self._samples]

    def gain(self, plan: int = 0, field: str = "win_chance") -> float:
        return fmean(self._gains(plan, field))

    def noise(self, plan: int = 0) -> float:
        """The standard error of its gain in win chance."""
        return stdev(self._gains(plan, "win_chance")) / sqrt(len(self._samples))

    def why(self, plan: int = 0) -> str:
        """What it did better than the baseline, as a sentence."""
        spared, felled = self.gain(plan, "own_standing"), -self.gain(plan, "enemy_standing")
        saved, dealt = round(self.gain(plan, "own_health")), round(-self.gain(plan, "enemy_health"))
        reasons = [
            *([f"fells {_more('enemy', 'enemies', felled)}"] if felled >= 0.3 else []),
            *([f"keeps {_more('friend', 'friends', spared, ' standing')}"] if spared >= 0.3 else []),
            *([f"deals {dealt} more damage"] if dealt > 0 else []),
            *([f"leaves your side {saved} more health"] if saved > 0 else []),
        ]
        return f"Within a round it {', and '.join(reasons[:2] or ['leaves your side better placed for what comes'])}."

    def _result(self, battle: PlayableBattle, commands: Sequence[Command], seed: int) -> Result:
        team, turns = self._decision.team, min(_MOST_TURNS, sum(map(battle.standing, battle.squares)))
        with suppress(IllegalCommand):  # An enemy that was only guessed at can upset a plan.
            for command in commands if commands[-1].action == "move" else commands[:-1]:
                battle.apply(command)
        if not battle.over:
            planner = Planner(battle.decision, self._temper)
            playout = Playout(battle, planner.values, seed)
            playout.run(_as_plan(planner, commands[-1]), turns)
            battle = playout.battle
        standing = [who for who in battle.squares if battle.standing(who)]
        own, enemies = ([who for who in standing if battle.on_side(who, team) == ours] for ours in (True, False))
        own_health, enemy_health = (sum(max(0, battle.health[who].hp) for who in side) for side in (own, enemies))
        return Result(battle.win_chance(team), own_health, enemy_health, len(own), len(enemies))


def _as_plan(planner: Planner, command: Command) -> Plan:
    """The tactician's own after a move, or where the command can no longer be given."""
    decision = planner.decision
    if command == decision.default:
        return Plan(0.0, planner.origin)
    with suppress(IllegalCommand):
        if command.action != "move":
            action = decision.check(command)
            forecast = action.forecast(planner.known, decision.actor, command.picks)
            return Plan(0.0, planner.origin, Candidate(0.0, action, command.picks, forecast))
    return planner.plans()[0]


def _more(one: str, several: str, count: float, state: str = "") -> str:
    if count >= 1.5:
        return f"{round(count)} more {several}{state}"
    return f"one more {one}{state}" + ("" if count >= 0.85 else f" {round(10 * count)} times in 10")
