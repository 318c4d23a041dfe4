"""The plans open to a creature in one decision: where to stand, and what to do from there."""

from math import fsum
from typing import NamedTuple

import attrs

from arena.ai.finishing import finishing_move
from arena.ai.navigation import furthest_along
from arena.ai.picks import beside_props
from arena.ai.tactics.candidates import MIN_WORTH, Candidate, best_candidates
from arena.ai.tactics.ground import ground_squares
from arena.ai.tactics.shortlist import Shortlist
from arena.ai.tactics.square_scores import SquareScorer
from arena.ai.tactics.temper import Temper
from arena.ai.tactics.values import Parts, Values
from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.basic import LEAVE
from arena.engine.actions.decision import Decision
from arena.engine.actions.forecast import Forecast, Hasten, Slip
from arena.engine.actions.slots import Command
from arena.engine.features.registry import ACTION_IDS
from arena.engine.map.squares import Square, distance
from arena.engine.map.terrain import CHASM
from arena.engine.state.components import Down, Prop
from arena.engine.state.objectives import should_escape
from arena.engine.state.reach import Reach

_ALTERNATIVES = 6


class Plan(NamedTuple):
    """A square to move to, and an action to take there."""

    score: float
    square: Square
    """Where it goes first."""
    candidate: Candidate | None = None
    end: Square | None = None
    """Where it means to end the turn, if not there."""


class Planner:
    """Lists and scores the plans of one decision."""

    def __init__(self, decision: Decision, temper: Temper) -> None:
        self.decision = decision
        self.known, self.actor = known, actor = decision.view.known, decision.actor
        self.values = Values(known, actor, temper)
        self.scorer = SquareScorer(self.values)
        self.shortlist = Shortlist(self.scorer, decision.side_seed)
        self.origin = self.shortlist.origin
        self.actions = _open(decision)

    def command(self, plan: Plan) -> Command:
        if plan.square != self.origin:
            return Command("move", "", (plan.square,))
        taken = plan.candidate
        return Command(taken.action.id, taken.action.variant, taken.picks) if taken else self.decision.default

    def walk(self, square: Square) -> Plan:
        return Plan(self.shortlist.worth[square] - self.shortlist.risk_cost(square), square)

    def plans(self, breadth: int = 1) -> list[Plan]:
        """Best first. `breadth` is how many squares, and candidates from each, are kept."""
        known, actor, origin, reacting = self.known, self.actor, self.origin, self.decision.reaction
        if not reacting and self._leaving():
            worth = self.values.kill_value(actor)
            return [Plan(worth, origin, Candidate(worth, LEAVE, (), Forecast()))]
        if known.stores[Down] and (finish := finishing_move(self.decision)):
            worth, (square, action, picks) = self.values.usual, finish
            self.shortlist.add([square])
            candidate = Candidate(worth, action, picks, action.forecast(known, actor, picks)) if action else None
            return [Plan(worth, square, candidate)]
        plans, candidates = [self.walk(origin)], best_candidates(self.shortlist, known, self.actions, breadth, reacting)
        movement = None if reacting else known.movement_left(actor)
        arrived = known.turn.spent and not known.turn.acted and candidates and self._as_planned(candidates[0])
        arrived = arrived and not self._on_bad_ground()
        if movement and movement.points > 0 and not (arrived and breadth == 1):
            may_attack = any(action.purpose is Purpose.ATTACK for action in self.actions)
            attacks_here = bool(candidates) and candidates[0].action.purpose is Purpose.ATTACK
            self.shortlist.fill(may_attack, attacks_here and not candidates[0].moves_actor, thorough=breadth > 1)
            plans += [self.walk(at) for _, at in self.shortlist.best(self.shortlist.worth, breadth) if at != origin]
            at_once = candidates and candidates[0].action.purpose is Purpose.PREPARE and self._points_after_acting() > 0
            may_act = may_attack or self.scorer.barrier or (candidates and not at_once)
            if movement.keeping_action > 0 and may_act:
                plans += self._moves_then_actions(candidates, movement.keeping_action, breadth)
        walking = max([plan.score for plan in plans if plan.candidate is None])
        plans += [self._plan(origin, candidate) for candidate in candidates]
        if movement:
            can_attack = any(plan.candidate and plan.candidate.action.purpose is Purpose.ATTACK for plan in plans)
            plans += self._movement_actions(walking, can_attack)
        plans.sort(key=lambda plan: -plan.score)
        return plans

    def alternatives(self) -> list[Plan]:
        """The runners-up among the actions open from where it stands."""
        candidates = best_candidates(self.shortlist, self.known, self.actions, _ALTERNATIVES, self.decision.reaction)
        return [self._plan(self.origin, candidate) for candidate in candidates]

    def parts(self, plan: Plan) -> Parts:
        parts: Parts = {}
        end = plan.end or plan.square
        self.scorer.score(end, self.shortlist.cost(end), parts)
        if plan.candidate:
            self.values.weigh(plan.candidate.action, plan.candidate.forecast, self.scorer.danger(plan.square), parts)
            parts["pressing"] = plan.candidate.pressing
        parts["the way there"] = plan.score - fsum(parts.values())
        return {name: worth for name, worth in parts.items() if abs(worth) >= 0.005}

    def _as_planned(self, candidate: Candidate) -> bool:
        """Whether this looks like what it moved here for, rather than what is left after a move cut short."""
        if candidate.action.purpose is Purpose.ATTACK and self.scorer.melee:
            return bool(self.known.enemies_within(self.actor, 1, 1))
        return candidate.action.purpose is not Purpose.GUARD

    def _on_bad_ground(self) -> bool:
        body = self.known.grid.near[self.origin, self.known.units[self.actor].size, 0]
        return any(squares & body for squares, _ in self.scorer.ground_costs)

    def _leaving(self) -> bool:
        wants_out = self.scorer.fleeing or (self.known.terms.has_objectives and should_escape(self.known, self.actor))
        return wants_out and not LEAVE.blocked(self.known, self.actor)

    def _moves_then_actions(self, candidates: list[Candidate], points: int, breadth: int) -> list[Plan]:
        """Moves that leave it able to act, each with what it would do on arriving."""
        known, scorer, shortlist, costs = self.known, self.scorer, self.shortlist, self.known.reach(self.actor).costs
        purposes = {action.purpose for action in self.actions}
        near = {at: worth for at, worth in shortlist.worth.items() if costs[at] <= points}
        firing = {}
        if Purpose.ATTACK in purposes and self.values.foes:
            firing = {at: worth + blow for at, worth in near.items() if (blow := scorer.attack_score(at, costs[at]))}
        squares: list[Square | None] = [at for _, at in shortlist.best(firing, 2 * breadth - 1)]
        if not firing or (candidates and candidates[0].action is not self.actions[0] and not candidates[0].moves_actor):
            squares += [at for _, at in shortlist.best(near, 1)]
        if not firing and self.values.foes and scorer.foe_field and purposes & {Purpose.ATTACK, Purpose.CONTROL}:
            squares.append(furthest_along(known.reach(self.actor), scorer.foe_field, points))
        extra_squares = [shortlist.beside_wounded_friend(points)] if Purpose.SUPPORT in purposes else []
        extra_squares += beside_props(known, self.actor, points) if known.all(Prop) else []
        if known.terms.ground_acts or (Purpose.CONTROL in purposes and known.grid.where[CHASM]):
            extra_squares += ground_squares(self.values, points) if self.values.foes else []
        for field in filter(None, (scorer.objective_field, scorer.foe_field)) if scorer.barrier else ():
            extra_squares.append(furthest_along(known.reach(self.actor), field, points))
        shortlist.add([*squares, *extra_squares])
        # With something to do from here, the question is only where else that, or a plain attack, goes better.
        familiar = {self.actions[0], *(one.action for one in candidates)} if candidates else None
        if (candidates and candidates[0].moves_actor) or (scorer.melee and not known.enemies_within(self.actor, 1, 1)):
            familiar = None
        if candidates and candidates[0].action.purpose is not Purpose.ATTACK and self.origin not in firing and firing:
            familiar = None
        plans = []
        for square in dict.fromkeys([*squares, *extra_squares]):
            if square and square != self.origin:
                moved = self.decision.after_moving(square)
                actions = _open(moved, None if square in extra_squares else familiar)
                best = best_candidates(shortlist, moved.view.known, actions, breadth)
                plans += [self._plan(square, candidate) for candidate in best]
        return plans

    def _plan(self, square: Square, candidate: Candidate) -> Plan:
        shortlist = self.shortlist
        score, end, staying = shortlist.worth[square], None, square == self.origin
        may_move_on = len(shortlist.worth) > 1 and not candidate.moves_actor and candidate.action.id != "warned_attack"
        if may_move_on and (left := self._points_after_acting(shortlist.cost(square))) > 0:
            engaged = self.known.enemies_within(self.actor, 1, 1, square) and not (staying and self._on_bad_ground())
            for there, worth in () if engaged else shortlist.worth.items():
                if worth > score and (shortlist.cost(there) if staying else distance(square, there) + 1) <= left:
                    score, end = worth, there
        return Plan(score + candidate.worth + candidate.pressing - shortlist.risk_cost(square), square, candidate, end)

    def _points_after_acting(self, walked: int = 0) -> int:
        after = self.known.clone()
        after.spend(walked)
        after.act()
        return after.movement_left(self.actor).points

    def _movement_actions(self, walking: float, can_attack: bool) -> list[Plan]:
        """Actions that only make a better move possible: more of it, or free of risk."""
        known, actor, shortlist, plans = self.known, self.actor, self.shortlist, []
        hampered = any(shortlist.risk_costs.values())
        hurried = not can_attack or self.scorer.objective_field is not None
        for action in self.actions if hampered or hurried else ():
            if action.purpose is not Purpose.TRAVEL and not (hampered and action.purpose is Purpose.GUARD):
                continue
            if action.slot(known, actor, ()) is not None:
                continue
            forecast = action.forecast(known, actor, ())
            for effect in forecast.effects:
                ends = shortlist.worth if type(effect) is Slip else {}
                if type(effect) is Hasten and hurried:
                    ends = self._further(effect.points)
                if ends:
                    end = max(ends, key=ends.__getitem__)
                    score = ends[end] + self.values.weigh(action, forecast, self.scorer.danger(end))
                    if score > walking + MIN_WORTH * self.values.usual:
                        plans.append(Plan(score, self.origin, Candidate(score - walking, action, (), forecast), end))
        return plans

    def _further(self, extra: int) -> dict[Square, float]:
        scorer, movement = self.scorer, self.known.movement_left(self.actor)
        field, (x, y) = scorer.objective_field or scorer.foe_field, self.origin
        if field is None or field[y * self.known.grid.width + x] <= movement.points:
            return {}
        reach = Reach(self.known, self.actor, attrs.evolve(movement, points=max(0, movement.points) + extra))
        square = furthest_along(reach, field, reach.movement.points)
        if square is None:
            return {}
        risk_cost = self.shortlist.price(reach.risks(reach.cheapest(square))) if reach.risky else 0.0
        return {square: scorer.score(square, reach.flood.nearest(self.known.grid.bit(square))[0]) - risk_cost}


def _open(decision: Decision, like: set[Action] | None = None) -> list[Action]:
    """The actions that can be taken, and have a purpose or work on the ground; or only those named like some others."""
    known, actor = decision.view.known, decision.actor
    names = {(action.id, action.variant) for action in like} if like else None
    return [
        action
        for action in decision.actions
        if action.purpose is not Purpose.OTHER or (known.terms.ground_acts and action.id in ACTION_IDS)
        if not names or (action.id, action.variant) in names
        if not action.blocked(known, actor)
    ]
