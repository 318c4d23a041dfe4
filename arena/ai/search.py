"""The `search` AI: it plays out the tactician's best few plans on battles rebuilt from its view."""

from statistics import fmean

import attrs

from arena.ai.player import Choice, Weighed
from arena.ai.playout import play_out
from arena.ai.tactician import Tactician, describe
from arena.ai.tactics.planning import Plan, Planner
from arena.ai.tactics.temper import tempers
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.dice.rolling import derive_seed
from arena.engine.state.view import View
from arena.engine.turns.imagine import imagine

DEFAULT_BUDGET = 240
_MOST_LINES = 8
_LONGEST_LOOK = 12
_WORTH_A_LOOK = 1.2
"""How far behind the tactician's choice a plan may be, in ordinary turns' damage."""
_PRIOR = 0.8
"""How many play-outs the tactician's own score counts as."""
_PROOF = 0.1
"""What one play-out must show, in ordinary turns' damage, to overrule the tactician."""


@attrs.define
class _Line:
    """One first command, and how it fared in each imagined battle."""

    plan: Plan
    command: Command
    progress: float = 0.0
    """Towards the enemy and the objective, which tells only after a play-out has ended."""
    results: list[float] = attrs.field(factory=list)
    parts: dict[str, float] = attrs.field(factory=dict)

    @property
    def score(self) -> float:
        return sum(self.parts.values())

    def compare(self, first: "_Line", usual: float) -> None:
        """Score it by its gain over the tactician's own choice, on the same imagined battles."""
        gains = [mine - theirs for mine, theirs in zip(self.results, first.results, strict=False)]
        trust = len(gains) / (len(gains) + _PRIOR)
        self.parts = {
            "play-outs": trust * fmean(gains),
            "progress": trust * (self.progress - first.progress),
            "plan": (1 - trust) * min(0.0, self.plan.score - first.plan.score),
            "doubt": 0.0 if self is first else -_PROOF * usual / len(gains),
        }


class Search:
    def __init__(self, budget: int = DEFAULT_BUDGET) -> None:
        self.budget = budget
        """The most turns played out for one turn of its own. A count, so that one seed gives one result."""
        self.tactician = Tactician(tempers()["steady"])

    def choose(self, view: View, decision: Decision) -> Command:
        return self._ranked(Planner(decision, self.tactician.temper))[0].command

    def explain(self, view: View, decision: Decision) -> Choice:
        planner = Planner(decision, self.tactician.temper)
        lines = self._ranked(planner)
        if len(lines) == 1:
            return self.tactician.explain(view, decision)
        options = [Weighed(describe(planner, line.plan), line.score, line.parts, line.plan.square) for line in lines]
        played = sum(len(line.results) for line in lines)
        return Choice(lines[0].command, options, f"{options[0].label}: the best of {played} play-outs.")

    def _ranked(self, planner: Planner) -> list[_Line]:
        """Best first. Half of the lines are dropped after each imagined battle, down to two."""
        decision, known, stakes = planner.decision, planner.known, planner.stakes
        own = planner.plans()[0]
        first = _Line(own, planner.command(own))
        budget = self.budget * 2 // 3 ** (min(known.turn.commands, 9) + 1)
        depth = min(_LONGEST_LOOK, len(known.squares) + 1)
        room = min(_MOST_LINES, budget // depth, max(3, budget // depth // 2))
        if decision.reaction or not stakes.foes or room < 2:
            return [first]
        lines = _candidates(planner, first)[:room]
        for line in lines:
            parts = planner.parts(line.plan)
            line.progress = parts.get("distance", 0.0) + parts.get("objective", 0.0)
        alive, sample = lines, 0
        while len(alive) > 1 and budget >= len(alive) * depth:
            seed = derive_seed(decision.seed, sample)
            world = imagine(decision.view, seed)
            for line in alive:
                line.results.append(play_out(world.clone(), line.plan, line.command, seed, depth, stakes))
                line.compare(first, stakes.usual)
            budget, sample = budget - len(alive) * depth, sample + 1
            rivals = sorted(alive[1:], key=lambda line: -line.score)[: max(1, len(alive) // 2)]
            alive = [first, *(line for line in rivals if line.score > -0.5 * stakes.usual / sample)]
        return sorted(lines, key=lambda line: -line.score)


def _candidates(planner: Planner, first: _Line) -> list[_Line]:
    """The tactician's own choice, then each other first command that comes close to it."""
    lines = {first.command: first}
    for plan in planner.plans(breadth=3):
        if plan.score > first.plan.score - _WORTH_A_LOOK * planner.stakes.usual:
            lines.setdefault(planner.command(plan), _Line(plan, planner.command(plan)))
    return list(lines.values())
