"""The `search` AI."""

from collections import Counter
from math import fsum, inf
from statistics import fmean

import attrs

from arena.ai.player import Choice, Weighed
from arena.ai.playout import Playout
from arena.ai.tactician import Tactician, describe
from arena.ai.tactics.planning import Plan, Planner
from arena.ai.tactics.temper import Temper
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.dice.rolling import derive_seed
from arena.engine.state.view import View
from arena.engine.turns.imagine import imagine

DEFAULT_BUDGET = 80
_MOST_BRANCHES = 8
_MAX_DEPTH = 9
_DECIDED = 0.04
"""With a win chance this near to 0 or 1, it saves its time."""
_LEAF = 0.2
"""How far the win chance at the end of a play-out is trusted for what health and numbers do not explain."""
_STAKES = 5.0
"""All that both sides have standing is worth about this many units of the win chance's log odds."""
_ALIKE = 0.25
_MAX_DEFICIT = 1.5
"""How far behind the tactician's choice a plan may be, in ordinary turns' damage."""
_PRIOR = 0.8
"""How many play-outs the tactician's own score counts as."""
_MIN_GAIN = 0.1
"""What one play-out must show, in ordinary turns' damage, to overrule the tactician."""


@attrs.define
class _Branch:
    """One first command, and how it fared in each imagined battle."""

    plan: Plan
    command: Command
    progress: float = 0.0
    """Towards the enemy and the objective, which tells only after a play-out has ended."""
    results: list[float] = attrs.field(factory=list)
    parts: dict[str, float] = attrs.field(factory=dict)

    @property
    def score(self) -> float:
        return fsum(self.parts.values())

    def compare(self, first: "_Branch", usual: float) -> None:
        """Score it by its gain over the tactician's own choice, on the same imagined battles."""
        gains = [mine - theirs for mine, theirs in zip(self.results, first.results, strict=False)]
        trust = len(gains) / (len(gains) + _PRIOR)
        self.parts = {
            "play-outs": trust * fmean(gains),
            "progress": trust * (self.progress - first.progress),
            "plan": (1 - trust) * min(0.0, self.plan.score - first.plan.score),
            "doubt": 0.0 if self is first else -_MIN_GAIN * usual / len(gains),
        }


class Search:
    """Plays out the tactician's best few plans on battles rebuilt from its view, and takes the one that gains most."""

    def __init__(self, budget: int, temper: Temper) -> None:
        self.budget = budget
        """The most turns played out for one turn of its own. A count, so that one seed gives one result."""
        self.tactician = Tactician(temper)

    def choose(self, view: View, decision: Decision) -> Command:
        return self._ranked(Planner(decision, self.tactician.temper))[0].command

    def explain(self, view: View, decision: Decision) -> Choice:
        planner = Planner(decision, self.tactician.temper)
        branches = self._ranked(planner)
        if len(branches) == 1:
            return self.tactician.explain(view, decision)
        options = [Weighed(describe(planner, one.plan), one.score, one.parts, one.plan.square) for one in branches]
        played = sum(len(branch.results) for branch in branches)
        return Choice(branches[0].command, options, f"{options[0].label}: the best of {played} play-outs.")

    def _ranked(self, planner: Planner) -> list[_Branch]:
        """Best first. Half of the branches are dropped after each imagined battle, down to two."""
        decision, known, values = planner.decision, planner.known, planner.values
        own = planner.plans()[0]
        first = _Branch(own, planner.command(own))
        # Most goes to the turn's first command, which settles where it fights. What follows its action gets least.
        budget = self.budget * 7 // 8 ** (min(known.turn.commands, 9) + 1)
        depth = min(_MAX_DEPTH, sum(map(known.standing, known.squares)) + len(values.unseen_foes) + 1)
        room = min(_MOST_BRANCHES, budget // depth, max(3, budget // depth // 2))
        # Play-outs expect the enemy to come on. Against one that does not, they would advise waiting for ever.
        stalled = known.round - known.stirred[values.team] > values.temper.patience
        if decision.reaction or not values.foes or planner.scorer.barrier or stalled or room < 2:
            return [first]
        chance = decision.view.win_chance()
        if not _DECIDED < chance < 1 - _DECIDED:
            return [first]
        stakes = fsum([values.kill_value(who) for who in known.units if known.standing(who)])
        scale = stakes / _STAKES / (chance * (1 - chance))
        branches = _candidates(planner, first)[:room]
        for branch in branches:
            parts = planner.parts(branch.plan)
            branch.progress = parts.get("distance", 0.0) + parts.get("objective", 0.0) + parts.get("ground", 0.0)
        alive, sample = branches, 0
        while len(alive) > 1 and budget >= len(alive) * depth:
            seed = derive_seed(decision.seed, sample)
            world = imagine(decision.view, seed)
            for branch in alive:
                playout = Playout(world.clone(), values, seed)
                before = playout.material()
                playout.run(branch.plan, depth)
                leaf = scale * (playout.battle.win_chance(values.team) - chance) - (playout.material() - before)
                branch.results.append(playout.gain + _LEAF * leaf)
                branch.compare(first, values.usual)
            budget, sample = budget - len(alive) * depth, sample + 1
            rivals = sorted(alive[1:], key=lambda branch: -branch.score)[: max(1, len(alive) // 2)]
            alive = [first, *(branch for branch in rivals if branch.score > -0.5 * values.usual / sample)]
        return sorted(branches, key=lambda branch: -branch.score)


def _candidates(planner: Planner, first: _Branch) -> list[_Branch]:
    """The tactician's own choice, then each other first command that comes close to it.

    A plan comes later the more plans before it do the same thing from another square.
    """
    branches, alike, usual = {first.command: (inf, first)}, Counter[object](), planner.values.usual
    for plan in planner.plans(breadth=3):
        deed = plan.candidate and (plan.candidate.action.id, plan.candidate.picks)
        score = plan.score - (plan.candidate.pressing if plan.candidate else 0.0) / 2
        if (command := planner.command(plan)) not in branches and plan.score > first.plan.score - _MAX_DEFICIT * usual:
            branches[command] = score - _ALIKE * usual * alike[deed], _Branch(plan, command)
        alike[deed] += 1
    return [branch for _, branch in sorted(branches.values(), key=lambda one: -one[0])]
