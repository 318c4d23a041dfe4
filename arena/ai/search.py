"""The `search` AI: it plays out the tactician's best few plans on battles rebuilt from its view."""

from math import sqrt
from statistics import fmean, pvariance

import attrs

from arena.ai.player import Choice, Weighed
from arena.ai.tactician import Tactician, describe
from arena.ai.tactics.planning import Plan, Planner
from arena.ai.tactics.stakes import Stakes
from arena.ai.tactics.temper import tempers
from arena.engine.actions import Command
from arena.engine.battle import Battle
from arena.engine.components import Fate, Out
from arena.engine.decision import Decision
from arena.engine.dice import SeededDice, derive_seed
from arena.engine.events import TurnBegan
from arena.engine.imagine import imagine
from arena.engine.view import View

DEFAULT_BUDGET = 400
_CANDIDATES = 4
_LONGEST_LOOK = 12
_PRIOR = 0.5
"""How much the tactician's own score counts beside what the play-outs found."""


@attrs.define
class _Line:
    """One first command, and how it fared in each imagined battle."""

    plan: Plan
    command: Command
    results: list[float] = attrs.field(factory=list)


class Search:
    def __init__(self, budget: int = DEFAULT_BUDGET) -> None:
        self.budget = budget
        """Creatures' turns played out for one turn of its own. A count, so that one seed gives one result."""
        self.tactician = Tactician(tempers()["steady"])

    def choose(self, view: View, decision: Decision) -> Command:
        lines = self._lines(Planner(decision, self.tactician.temper))
        return (
            max(lines, key=lambda line: sum(_parts(line, lines[0]).values())).command
            if lines
            else self._plain(decision)
        )

    def explain(self, view: View, decision: Decision) -> Choice:
        planner = Planner(decision, self.tactician.temper)
        lines = self._lines(planner)
        if not lines:
            return self.tactician.explain(view, decision)
        scored = sorted(((line, _parts(line, lines[0])) for line in lines), key=lambda pair: -sum(pair[1].values()))
        options = [
            Weighed(describe(planner, line.plan), sum(parts.values()), parts, line.plan.square)
            for line, parts in scored
        ]
        played = sum(len(line.results) for line in lines)
        return Choice(scored[0][0].command, options, f"{options[0].label}: the best of {played} play-outs.")

    def _plain(self, decision: Decision) -> Command:
        return self.tactician.choose(decision.view, decision)

    def _lines(self, planner: Planner) -> list[_Line]:
        """The tactician's own choice first. Empty where there is nothing to look into."""
        decision, known = planner.decision, planner.known
        budget = self.budget >> known.turn.commands + 1 if known.turn.commands else self.budget * 2 // 3
        depth = min(_LONGEST_LOOK, len(known.squares) + 1)
        if decision.reaction or not planner.stakes.foes or budget < 4 * depth:
            return []
        lines = _candidates(planner, self._plain(decision))
        alive, sample = list(lines), 0
        while len(alive) > 1 and budget >= len(alive) * depth:
            seed = derive_seed(decision.seed, sample)
            world = imagine(decision.view, seed)
            for line in alive:
                line.results.append(self._play_out(world.clone(), line.command, seed, depth, planner.stakes))
            budget -= len(alive) * depth
            sample += 1
            if sample >= 2 and len(alive) > 2:
                alive.remove(min(alive[1:], key=lambda line: sum(_parts(line, lines[0]).values())))
        return lines if sample else []

    def _play_out(self, battle: Battle, command: Command, seed: int, turns: int, stakes: Stakes) -> float:
        """Each creature's turn gets the same dice in every line, so that lines differ by skill and not by luck."""
        dice = battle.dice = SeededDice(seed)
        while True:
            began = [entry.event.who for entry in battle.apply(command) if type(entry.event) is TurnBegan]
            turns -= len(began)
            if battle.over or turns <= 0:
                return _standing(battle, stakes)
            if began:
                dice.state = derive_seed(seed, battle.round, began[-1])
            command = self._plain(battle.decision)


def _candidates(planner: Planner, own: Command) -> list[_Line]:
    plans = planner.plans(breadth=3)
    lines = {own: _Line(plans[0], own)}
    for plan in plans:
        command = planner.command(plan)
        if command == own and lines[own].plan is plans[0] and planner.command(plans[0]) != own:
            lines[own].plan = plan
        lines.setdefault(command, _Line(plan, command))
    close = [line for line in lines.values() if line.plan.score > plans[0].score - 1.5 * planner.stakes.usual]
    return list({id(line): line for line in (lines[own], *close)}.values())[:_CANDIDATES]


def _parts(line: _Line, first: _Line) -> dict[str, float]:
    """A line's gain over the tactician's choice, believed as far as the play-outs agree on it."""
    gains = [mine - theirs for mine, theirs in zip(line.results, first.results, strict=False)]
    mean, count = fmean(gains), len(gains)
    doubt = 0.5 * sqrt((pvariance(gains) + mean**2 / count) / count)
    return {"plan": _PRIOR * (line.plan.score - first.plan.score), "play-outs": mean, "doubt": -doubt}


def _standing(battle: Battle, stakes: Stakes) -> float:
    """The side's strength less its enemies', at the prices of the moment that the search began."""
    total = 0.0
    for who, unit in battle.units.items():
        out = battle.find(who, Out)
        if battle.standing(who) or (out and out.fate is Fate.ESCAPED):
            hp = max(0, battle.health[who].hp) + 1
            known = who in stakes.known.units
            worth = hp * stakes.price(who) + 2 * stakes.temper.kill * stakes.output(who) if known else 0.5 * hp
            total += worth if unit.team == stakes.team else -worth
    if battle.outcome and battle.outcome.winner:
        total += 3 * stakes.usual * (1 if battle.outcome.winner == stakes.team else -1)
    return total
