"""The plans open to a creature in one decision: where to stand, and what to do from there."""

from functools import cached_property
from typing import NamedTuple

import attrs

from arena.ai.navigation import furthest_along
from arena.ai.picks import beside_props
from arena.ai.tactics.candidates import TRIFLE, Deed, best_deeds
from arena.ai.tactics.shortlist import Spots
from arena.ai.tactics.square_scores import Footing
from arena.ai.tactics.temper import Temper
from arena.ai.tactics.values import Parts, Stakes
from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.basic import LEAVE
from arena.engine.actions.decision import Decision
from arena.engine.actions.forecast import Forecast, Hasten, Slip
from arena.engine.actions.slots import Command
from arena.engine.map.squares import Square, distance
from arena.engine.state.components import Prop
from arena.engine.state.objectives import should_escape
from arena.engine.state.reach import Reach

_ALTERNATIVES = 6


class Plan(NamedTuple):
    score: float
    square: Square
    """Where it goes first."""
    deed: Deed | None = None
    rest: Square | None = None
    """Where it means to end the turn, if not there."""


class Planner:
    def __init__(self, decision: Decision, temper: Temper) -> None:
        self.decision = decision
        self.known, self.actor = known, actor = decision.view.known, decision.actor
        self.stakes = Stakes(known, actor, temper)
        self.footing = Footing(self.stakes)
        self.spots = Spots(self.footing, decision.side_seed)
        self.origin = self.spots.origin
        self.actions = _open(decision)

    def command(self, plan: Plan) -> Command:
        if plan.square != self.origin:
            return Command("move", "", (plan.square,))
        deed = plan.deed
        return Command(deed.action.id, deed.action.variant, deed.picks) if deed else self.decision.default

    def idle(self) -> Plan:
        return self.walk(self.origin)

    def walk(self, square: Square) -> Plan:
        return Plan(self.spots.worth[square] - self.spots.toll(square), square)

    def plans(self, breadth: int = 1) -> list[Plan]:
        """Best first. `breadth` is how many squares, and deeds from each, are kept."""
        known, actor, origin, reacting = self.known, self.actor, self.origin, self.decision.reaction
        if not reacting and self._leaving():
            return [Plan(self.stakes.life(actor), origin, Deed(self.stakes.life(actor), LEAVE, (), Forecast()))]
        plans, deeds = [self.idle()], best_deeds(self.spots, known, self.actions, breadth, reacting)
        movement = None if reacting else known.rules.movement(known, actor)
        arrived = known.turn.spent and not known.turn.acted and deeds and self._as_planned(deeds[0])
        if movement and movement.points > 0 and not (arrived and breadth == 1):
            may_attack = any(action.purpose is Purpose.ATTACK for action in self.actions)
            self.spots.survey(may_attack)
            plans += [self.walk(at) for _, at in self.spots.best(self.spots.worth, breadth) if at != origin]
            at_once = deeds and deeds[0].action.purpose is Purpose.PREPARE and self._points_after_acting > 0
            if movement.keeping_action > 0 and (may_attack or deeds) and (may_attack or not at_once):
                plans += self._sallies(deeds, movement.keeping_action, breadth)
        walking = max([plan.score for plan in plans if plan.deed is None])
        plans += [self._plan(origin, deed) for deed in deeds]
        if movement:
            plans += self._manoeuvres(walking, any(p.deed and p.deed.action.purpose is Purpose.ATTACK for p in plans))
        plans.sort(key=lambda plan: -plan.score)
        return plans

    def alternatives(self) -> list[Plan]:
        """The runners-up among the deeds open from where it stands."""
        deeds = best_deeds(self.spots, self.known, self.actions, _ALTERNATIVES, self.decision.reaction)
        return [self._plan(self.origin, deed) for deed in deeds]

    def parts(self, plan: Plan) -> Parts:
        parts: Parts = {}
        end = plan.rest or plan.square
        self.footing.standing(end, self.spots.cost(end), parts)
        if plan.deed:
            self.stakes.weigh(plan.deed.action, plan.deed.forecast, self.footing.danger(plan.square), parts)
        parts["the way there"] = plan.score - sum(parts.values())
        return {name: worth for name, worth in parts.items() if abs(worth) >= 0.005}

    def _as_planned(self, deed: Deed) -> bool:
        """Whether this looks like what it moved here for, rather than what is left after a move cut short."""
        if deed.action.purpose is Purpose.ATTACK and self.footing.brawler:
            return bool(self.known.enemies_within(self.actor, 1, 1))
        return deed.action.purpose is not Purpose.GUARD

    def _leaving(self) -> bool:
        wants_out = self.footing.fleeing or (self.known.terms.has_objectives and should_escape(self.known, self.actor))
        return wants_out and not LEAVE.blocked(self.known, self.actor)

    def _sallies(self, deeds: list[Deed], points: int, breadth: int) -> list[Plan]:
        """Moves that leave it able to act, each with what it would do on arriving."""
        known, footing, spots, costs = self.known, self.footing, self.spots, self.known.reach(self.actor).costs
        purposes = {action.purpose for action in self.actions}
        near = {at: worth for at, worth in spots.worth.items() if costs[at] <= points}
        firing = {}
        if Purpose.ATTACK in purposes and self.stakes.foes:
            firing = {at: worth + blow for at, worth in near.items() if (blow := footing.striking(at, costs[at]))}
        squares: list[Square | None] = [at for _, at in spots.best(firing, 2 * breadth - 1)]
        if not firing or (deeds and deeds[0].action is not self.actions[0] and not deeds[0].carried):
            squares += [at for _, at in spots.best(near, 1)]
        if not firing and self.stakes.foes and footing.way and purposes & {Purpose.ATTACK, Purpose.CONTROL}:
            squares.append(furthest_along(known.reach(self.actor), footing.way, points))
        errands = [spots.bedside(points)] if Purpose.SUPPORT in purposes else []
        errands += beside_props(known, self.actor, points) if known.all(Prop) else []
        spots.add([*squares, *errands])
        # With something to do from here, the question is only where else that, or a plain attack, goes better.
        familiar = {self.actions[0], *(deed.action for deed in deeds)} if deeds and not deeds[0].carried else None
        if footing.brawler and not known.enemies_within(self.actor, 1, 1):
            familiar = None
        if deeds and deeds[0].action.purpose is not Purpose.ATTACK and self.origin not in firing and firing:
            familiar = None
        plans = []
        for square in dict.fromkeys([*squares, *errands]):
            if square and square != self.origin:
                moved = self.decision.after_moving(square)
                actions = _open(moved, None if square in errands else familiar)
                plans += [self._plan(square, deed) for deed in best_deeds(spots, moved.view.known, actions, breadth)]
        return plans

    def _plan(self, square: Square, deed: Deed) -> Plan:
        spots = self.spots
        score, rest = spots.worth[square], None
        if len(spots.worth) > 1 and not deed.carried and (left := self._points_after_acting - spots.cost(square)) > 0:
            engaged = self.known.enemies_within(self.actor, 1, 1, square)
            for there, worth in () if engaged else spots.worth.items():
                if (
                    worth > score
                    and (spots.cost(there) if square == self.origin else distance(square, there) + 1) <= left
                ):
                    score, rest = worth, there
        return Plan(score + deed.worth - spots.toll(square), square, deed, rest)

    @cached_property
    def _points_after_acting(self) -> int:
        after = self.known.clone()
        after.act()
        return after.rules.movement(after, self.actor).points

    def _manoeuvres(self, walking: float, can_attack: bool) -> list[Plan]:
        """Actions that only make a better move possible: more of it, or free of risk."""
        known, actor, spots, plans = self.known, self.actor, self.spots, []
        hampered, hurried = any(spots.tolls.values()), not can_attack or self.footing.objective_field is not None
        for action in self.actions if hampered or hurried else ():
            if action.purpose is not Purpose.TRAVEL and not (hampered and action.purpose is Purpose.GUARD):
                continue
            if action.slot(known, actor, ()) is not None:
                continue
            forecast = action.forecast(known, actor, ())
            for effect in forecast.effects:
                ends = spots.worth if type(effect) is Slip else {}
                if type(effect) is Hasten and hurried:
                    ends = self._further(effect.points)
                if ends:
                    rest = max(ends, key=ends.__getitem__)
                    score = ends[rest] + self.stakes.weigh(action, forecast, self.footing.danger(rest))
                    if score > walking + TRIFLE * self.stakes.usual:
                        plans.append(Plan(score, self.origin, Deed(score - walking, action, (), forecast), rest))
        return plans

    def _further(self, extra: int) -> dict[Square, float]:
        footing, movement = self.footing, self.known.rules.movement(self.known, self.actor)
        field, (x, y) = footing.objective_field or footing.way, self.origin
        if field is None or field[y * self.known.grid.width + x] <= movement.points:
            return {}
        reach = Reach(self.known, self.actor, attrs.evolve(movement, points=max(0, movement.points) + extra))
        square = furthest_along(reach, field, reach.movement.points)
        if square is None:
            return {}
        toll = self.spots.price(reach.risks(reach.cheapest(square))) if reach.risky else 0.0
        return {square: footing.standing(square, reach.flood.nearest(self.known.grid.bit(square))[0]) - toll}


def _open(decision: Decision, like: set[Action] | None = None) -> list[Action]:
    """The actions that can be taken and have a purpose; or only those named like some others."""
    known, actor = decision.view.known, decision.actor
    names = {(action.id, action.variant) for action in like} if like else None
    return [
        action
        for action in decision.actions
        if action.purpose is not Purpose.OTHER and (not names or (action.id, action.variant) in names)
        if not action.blocked(known, actor)
    ]
