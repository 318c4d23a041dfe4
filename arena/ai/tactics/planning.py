"""The plans open to a creature in one decision: where to stand, and what to do from there."""

from heapq import nlargest

import attrs

from arena.ai.bearings import furthest_along
from arena.ai.picks import beside_props, fillings
from arena.ai.tactics.footing import Footing
from arena.ai.tactics.stakes import Parts, Stakes
from arena.ai.tactics.temper import Temper
from arena.engine.actions import Action, Command, Picks, Purpose
from arena.engine.basics import END, LEAVE, MOVE
from arena.engine.components import Prop
from arena.engine.decision import Decision
from arena.engine.forecast import Forecast, Hasten, Risk, Shift, Slip
from arena.engine.objectives import should_escape
from arena.engine.reach import Reach
from arena.engine.squares import Square, distance, gap, ring

_SAMPLED = 16
_FIRING_SQUARES = 2
_RISKS_CHECKED = 4
_ALTERNATIVES = 6
_TRIFLE = 0.04
"""Of a usual turn: an action worth less is not taken, so that free ones are not toggled for ever."""
_HOSTILE = (Purpose.ATTACK, Purpose.CONTROL)


@attrs.frozen
class Deed:
    worth: float
    action: Action
    picks: Picks
    forecast: Forecast


@attrs.frozen
class Plan:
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
        self.origin = known.squares[actor]
        self.spots: dict[Square, float] = {self.origin: self.footing.standing(self.origin, 0)}
        """What each square that was looked at is worth to end on, risks aside."""
        self._tolls: dict[Square, float] = {self.origin: 0.0}

    def command(self, plan: Plan) -> Command:
        if plan.square != self.origin:
            return Command("move", "", (plan.square,))
        deed = plan.deed
        return Command(deed.action.id, deed.action.variant, deed.picks) if deed else self.decision.default

    def plans(self, breadth: int = 1) -> list[Plan]:
        """Best first. `breadth` is how many deeds are kept for each square."""
        known, actor, origin = self.known, self.actor, self.origin
        if not self.decision.reaction and self._leaving():
            return [Plan(self.stakes.life(actor), origin, Deed(self.stakes.life(actor), LEAVE, (), Forecast()))]
        actions = self._open(self.decision)
        plans = [Plan(self.spots[origin], origin)]
        deeds = self._deeds(self.decision, actions, origin, breadth)
        movement = None if self.decision.reaction else known.rules.movement(known, actor)
        arrived = known.turn.spent and deeds and deeds[0].action.purpose is not Purpose.GUARD
        if movement and movement.points > 0 and not (arrived and not known.turn.acted and breadth == 1):
            self._survey(bool(actions))
            plans += self._walks(breadth)
            if actions:
                plans += self._sallies(actions, movement.keeping_action, breadth)
        plans += [self._plan(origin, deed) for deed in deeds]
        if movement:
            plans += self._manoeuvres(actions, max(plan.score for plan in plans if plan.deed is None))
        plans.sort(key=lambda plan: -plan.score)
        return plans

    def alternatives(self) -> list[Plan]:
        """The runners-up among the deeds open from where it stands."""
        deeds = self._deeds(self.decision, self._open(self.decision), self.origin, _ALTERNATIVES)
        return [self._plan(self.origin, deed) for deed in deeds]

    def worth_of(self, square: Square) -> float:
        """Of walking to a square that was looked at, and doing no more."""
        return self.spots[square] - self._toll(square)

    def parts(self, plan: Plan) -> Parts:
        parts: Parts = {}
        end = plan.rest or plan.square
        self.footing.standing(end, self._cost(end), parts)
        if plan.deed:
            self.stakes.weigh(plan.deed.action, plan.deed.forecast, self.footing.danger(plan.square), parts)
        parts["the way there"] = plan.score - sum(parts.values())
        return {name: worth for name, worth in parts.items() if abs(worth) >= 0.005}

    def _leaving(self) -> bool:
        wants_out = self.footing.fleeing or (self.known.terms.has_objectives and should_escape(self.known, self.actor))
        return wants_out and not LEAVE.blocked(self.known, self.actor)

    def _open(self, decision: Decision) -> list[Action]:
        known, actor = decision.view.known, self.actor
        skipped = (MOVE, END, LEAVE)
        return [action for action in decision.actions if action not in skipped and not action.blocked(known, actor)]

    def _cost(self, square: Square) -> int:
        if square == self.origin:
            return 0
        return self.known.reach(self.actor).costs.get(square) or distance(square, self.origin)

    # Where to stand

    def _survey(self, may_act: bool) -> None:
        """Score a shortlist of squares: the telling ones, a sample of the rest, and those around the best."""
        reach, footing, known = self.known.reach(self.actor), self.footing, self.known
        movement, costs = reach.movement, reach.costs
        squares: list[Square | None] = []
        for field in filter(None, (footing.way, footing.errand)):
            for points in dict.fromkeys((movement.points, movement.keeping_action)):
                squares.append(furthest_along(reach, field, points))
        if self.stakes.foes or self.stakes.lurkers:
            size = known.units[self.actor].size
            for foe, (x, y) in self.stakes.foes.items() if may_act else ():
                foe_size = known.units[foe].size
                if gap(self.origin, size, (x, y), foe_size) <= movement.keeping_action + 1:
                    squares += ring((x - size + 1, y - size + 1), foe_size + size - 1)
            everywhere = list(costs)
            stride = 1 + len(everywhere) // _SAMPLED
            squares += everywhere[known.round % stride :: stride]
        self._score(squares, reach)
        if self.stakes.foes:
            self._score([*ring(max(self.spots, key=self.spots.__getitem__))], reach)

    def _score(self, squares: list[Square | None], reach: Reach) -> None:
        spots, standing, costs = self.spots, self.footing.standing, reach.costs
        for square in squares:
            if square and square not in spots and square in reach:
                spots[square] = standing(square, costs[square])

    def _toll(self, square: Square) -> float:
        """What the risks on the way there cost."""
        if square not in self._tolls:
            self._tolls[square] = self._risk(self.known.reach(self.actor).hazards(square))
        return self._tolls[square]

    def _risk(self, risks: tuple[Risk, ...]) -> float:
        stakes = self.stakes
        price = stakes.price(self.actor) * max(0.5, stakes.temper.caution)
        return sum([risk.damage * price + risk.stop * 0.5 * stakes.usual for risk in risks])

    def _best_of(self, scores: dict[Square, float], most: int) -> list[tuple[float, Square]]:
        """The best squares once the way there is paid for, looking into as few paths as will do."""
        paid: list[tuple[float, Square]] = []
        for square in nlargest(most + _RISKS_CHECKED, scores, key=scores.__getitem__):
            if len(paid) >= most and paid[most - 1][0] >= scores[square]:
                break
            paid.append((scores[square] - self._toll(square), square))
            paid.sort(reverse=True)
        return paid[:most]

    def _walks(self, breadth: int) -> list[Plan]:
        return [Plan(score, square) for score, square in self._best_of(self.spots, breadth) if square != self.origin]

    # What to do

    def _sallies(self, actions: list[Action], points: int, breadth: int) -> list[Plan]:
        """Moves that leave it able to act, each with what it would do on arriving."""
        known, footing, costs = self.known, self.footing, self.known.reach(self.actor).costs
        near = {at: worth for at, worth in self.spots.items() if costs[at] <= points}
        firing = {at: worth + blow for at, worth in near.items() if (blow := footing.striking(at, costs[at]))}
        squares: list[Square | None] = [at for _, at in self._best_of(firing, _FIRING_SQUARES * breadth)]
        if breadth == 1 and len(squares) > 1 and squares[0] != self.origin:
            del squares[1:]
        if not firing or any(action.purpose is Purpose.SUPPORT for action in actions):
            squares += [at for _, at in self._best_of(near, 1)]
        if not firing and self.stakes.foes and any(action.purpose in _HOSTILE for action in actions):
            squares.append((footing.way and furthest_along(known.reach(self.actor), footing.way, points)) or None)
        if any(action.purpose is Purpose.SUPPORT for action in actions):
            squares.append(self._bedside(points))
        if known.all(Prop):
            squares += beside_props(known, self.actor, points)
        self._score(squares, known.reach(self.actor))
        plans = []
        for square in dict.fromkeys(squares):
            if square and square != self.origin:
                moved = self.decision.after_moving(square)
                plans += [self._plan(square, deed) for deed in self._deeds(moved, self._open(moved), square, breadth)]
        return plans

    def _bedside(self, points: int) -> Square | None:
        """Beside the friend who is worst hurt, for help that needs a touch."""
        known, reach = self.known, self.known.reach(self.actor)
        for who, square in known.squares.items():
            health = known.health[who]
            if who != self.actor and not known.hostile(self.actor, who) and 2 * health.hp <= health.maximum:
                beside = [at for at in ring(square, known.units[who].size) if at in reach and reach.costs[at] <= points]
                if beside:
                    return min(beside, key=reach.costs.__getitem__)
        return None

    def _deeds(self, decision: Decision, actions: list[Action], square: Square, most: int) -> list[Deed]:
        known, actor, stakes = decision.view.known, self.actor, self.stakes
        danger, engaged = self.footing.danger(square), bool(stakes.foes or stakes.lurkers or decision.reaction)
        deeds: list[Deed] = []
        marks: dict[str, float] = {}
        for action in actions:
            if action.purpose is Purpose.OTHER or (not engaged and action.purpose in (Purpose.GUARD, *_HOSTILE)):
                continue
            if action.purpose is Purpose.TRAVEL and square != self.origin:
                continue
            for picks in self._fillings(decision, action, marks):
                forecast = action.forecast(known, actor, picks)
                worth = stakes.weigh(action, forecast, danger)
                if action.purpose is Purpose.ATTACK and picks and type(picks[0]) is str:
                    marks[picks[0]] = max(worth, marks.get(picks[0], worth))
                elif action.purpose is Purpose.SEARCH and not stakes.foes and stakes.lurkers:
                    worth += 0.3 * stakes.usual
                worth += self._shift(forecast, square)
                if worth > _TRIFLE * stakes.usual or (worth > 0 and action.purpose is Purpose.ATTACK):
                    deeds.append(Deed(worth, action, picks, forecast))
        return nlargest(most, deeds, key=lambda deed: deed.worth)

    def _fillings(self, decision: Decision, action: Action, marks: dict[str, float]) -> list[Picks]:
        """Once one attack has ranked the targets, the others are tried only on the best of them."""
        options = fillings(action, decision.view.known, self.actor)
        if len(options) > 1 and marks and action.purpose is Purpose.ATTACK:
            ranked = [picks for picks in options if len(picks) == 1 and picks[0] in marks]
            if len(ranked) == len(options):
                return [max(ranked, key=lambda picks: marks[picks[0]])]
        return options

    def _shift(self, forecast: Forecast, square: Square) -> float:
        """What it gains by being carried elsewhere, as by a charge."""
        for effect in forecast.effects:
            if type(effect) is Shift and effect.target == self.actor:
                there = self.footing.standing(effect.square, distance(self.origin, effect.square))
                return effect.chance * (there - self.spots[square]) - self._risk(forecast.risks)
        return 0.0

    def _plan(self, square: Square, deed: Deed) -> Plan:
        score, rest = self.spots[square], None
        carried = any(type(effect) is Shift and effect.target == self.actor for effect in deed.forecast.effects)
        if len(self.spots) > 1 and not carried and not self.known.enemies_within(self.actor, 1, 1, square):
            left = self._points_after_acting() - self._cost(square)
            for there, worth in self.spots.items() if left > 0 else ():
                if (
                    worth > score
                    and (self._cost(there) if square == self.origin else distance(square, there) + 1) <= left
                ):
                    score, rest = worth, there
        return Plan(score + deed.worth - self._toll(square), square, deed, rest)

    def _points_after_acting(self) -> int:
        after = self.known.clone()
        after.act()
        return after.rules.movement(after, self.actor).points

    def _manoeuvres(self, actions: list[Action], walking: float) -> list[Plan]:
        """Actions that only make a better move possible: more of it, or free of risk."""
        known, actor, plans = self.known, self.actor, []
        for action in actions:
            if action.purpose not in (Purpose.TRAVEL, Purpose.GUARD) or action.slot(known, actor, ()) is not None:
                continue
            if action.purpose is Purpose.GUARD and not any(self._tolls.values()):
                continue
            forecast = action.forecast(known, actor, ())
            for effect in forecast.effects:
                ends = (
                    self._further(effect.points)
                    if type(effect) is Hasten
                    else self.spots
                    if type(effect) is Slip
                    else {}
                )
                if ends:
                    rest = max(ends, key=ends.__getitem__)
                    score = ends[rest] + self.stakes.weigh(action, forecast, self.footing.danger(rest))
                    if score > walking + _TRIFLE * self.stakes.usual:
                        plans.append(Plan(score, self.origin, Deed(score - walking, action, (), forecast), rest))
        return plans

    def _further(self, extra: int) -> dict[Square, float]:
        footing, movement = self.footing, self.known.rules.movement(self.known, self.actor)
        field, (x, y) = footing.errand or footing.way, self.origin
        if field is None or field[y * self.known.grid.width + x] <= movement.points:
            return {}
        reach = Reach(self.known, self.actor, attrs.evolve(movement, points=max(0, movement.points) + extra))
        square = furthest_along(reach, field, reach.movement.points)
        if square is None:
            return {}
        return {square: footing.standing(square, reach.costs[square]) - self._risk(reach.hazards(square))}
