"""The `tactician` AI, and the wording of its reasons."""

import attrs

from arena.ai.picks import label_of
from arena.ai.player import Choice, Weighed
from arena.ai.tactics.planning import Plan, Planner
from arena.ai.tactics.temper import Temper, tempers
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.state.view import View

_SQUARES_SHOWN = 30
_REASONS = {
    "damage": "it does the most harm where it matters",
    "turns": "it costs the enemy turns",
    "removal": "it may take an enemy out of the fight",
    "healing": "a friend needs it",
    "damage averted": "it stops the most damage",
    "edge": "it makes the coming turns stronger",
    "hindrance": "it weakens the enemy",
    "allies": "more hands will tell",
    "fire": "it leaves an enemy in the fire",
    "ground": "the ground is safer there",
    "danger": "less can hit there",
    "distance": "it gets nearer the fight",
    "objective": "it serves the objective",
    "company": "it keeps the party together",
}


class Tactician:
    """Takes the plan that best weighs what it deals against what it will take."""

    def __init__(self, temper: Temper) -> None:
        self.temper = temper

    def choose(self, view: View, decision: Decision) -> Command:
        planner = Planner(decision, self.temper)
        return planner.command(planner.plans()[0])

    def explain(self, view: View, decision: Decision) -> Choice:
        planner = Planner(decision, self.temper)
        plans = _by_label(planner)
        weighed = [Weighed(label, plan.score, planner.parts(plan), plan.square) for label, plan in plans.items()]
        label, best = next(iter(plans.items()))
        return Choice(planner.command(best), weighed, f"{label}: {_reason(planner, best)}.")


@attrs.frozen
class ScoredOption(Weighed):
    """One of the tactician's options, with the way to play it."""

    commands: tuple[Command, ...] = ()
    """The first answers this decision. After a move, a second is what it would do on arriving."""


def tactician_options(decision: Decision) -> list[ScoredOption]:
    """What the tactician weighs, best first."""
    planner, options = Planner(decision, tempers()["steady"]), []
    for label, plan in _by_label(planner).items():
        then = [planner.command(plan._replace(square=planner.origin))] if plan.candidate else []
        commands = tuple(dict.fromkeys([planner.command(plan), *then]))
        options.append(ScoredOption(label, plan.score, planner.parts(plan), plan.square, commands))
    return options


def _by_label(planner: Planner) -> dict[str, Plan]:
    """The plan that it takes, and then the others, best first."""
    plans = planner.plans()
    best, planned = plans[0], {plan.square for plan in plans}
    squares = sorted(planner.shortlist.worth.items(), key=lambda item: -item[1])
    walks = [planner.walk(square) for square, _ in squares[:_SQUARES_SHOWN] if square not in planned]
    others = sorted((*plans[1:], *planner.alternatives(), *walks), key=lambda plan: -plan.score)
    options = {describe(planner, plan): plan for plan in (best, *others)[::-1]}
    return dict(sorted(options.items(), key=lambda item: (item[1] is not best, -item[1].score)))


def describe(planner: Planner, plan: Plan) -> str:
    candidate = plan.candidate and label_of(planner.known, plan.candidate.action, plan.candidate.picks)
    if plan.square == planner.origin:
        return candidate or ("Let it pass" if planner.decision.reaction else "Stay")
    return f"Move to {plan.square[0]},{plan.square[1]}" + (f", then {candidate}" if candidate else "")


def _reason(planner: Planner, plan: Plan) -> str:
    """The part of the score in which the plan gains most over doing nothing."""
    idle, parts = planner.parts(planner.walk(planner.origin)), planner.parts(plan)
    gain, part = max((parts.get(name, 0.0) - idle.get(name, 0.0), name) for name in _REASONS)
    return _REASONS[part] if gain > 0 else "nothing else is worth its risk"
