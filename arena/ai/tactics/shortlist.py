"""The few squares that are worth scoring in full."""

from collections.abc import Iterable
from itertools import islice
from math import fsum

from arena.ai.navigation import covering, furthest_along
from arena.ai.tactics.square_scores import SquareScorer
from arena.engine.map.squares import Square, distance, gap, ring
from arena.engine.state.summaries import Risk

_SAMPLED = 12
_RISKS_CHECKED = 4
_TIE_SEEDS = 1009
_SHUFFLE_COST = 0.05
"""Of a usual turn: what a move must gain when it could attack from where it stands."""
_SECOND_MOVE_COST = 0.08
"""Of a usual turn, for each command so far: what a second move must gain, so that it does not shuffle about."""


class Shortlist:
    """Squares to stand on, each with its score and the cost of the risks on the way."""

    def __init__(self, scorer: SquareScorer, tie_seed: int) -> None:
        """`tie_seed` settles ties and picks the sample. The squares' own order would favour one side of a map."""
        self._tie_seed = tie_seed % _TIE_SEEDS or 1
        self.scorer, self.known, self.actor = scorer, scorer.known, scorer.actor
        self.origin = self.known.squares[self.actor]
        self.worth: dict[Square, float] = {self.origin: scorer.score(self.origin, 0)}
        """Of ending the turn on each square that was looked at, risks aside."""
        self.risk_costs: dict[Square, float] = {self.origin: 0.0}
        turn = self.known.turn
        self._move_cost = _SECOND_MOVE_COST * scorer.values.usual * turn.commands if turn.spent else 0.0

    def cost(self, square: Square) -> int:
        if square == self.origin:
            return 0
        return self.known.reach(self.actor).costs.get(square) or distance(square, self.origin)

    def fill(self, may_attack: bool, attacks_here: bool, thorough: bool) -> None:
        """Add the obvious squares and, where there is something to gain or fear, a sample and the best's neighbours."""
        known, scorer, values = self.known, self.scorer, self.scorer.values
        self._move_cost = max(self._move_cost, _SHUFFLE_COST * values.usual if attacks_here else 0.0)
        settled = self.worth[self.origin] > -max(self._move_cost, _SECOND_MOVE_COST * values.usual)
        if settled and known.turn.acted and not (may_attack and values.foes) and not known.terms.has_objectives:
            return
        reach, size = known.reach(self.actor), known.units[self.actor].size
        points = reach.movement.keeping_action
        for foe, (x, y) in values.foes.items() if may_attack and scorer.menace.nearest == 1 else ():
            foe_size = known.units[foe].size
            if gap(self.origin, size, (x, y), foe_size) <= points + 1 and scorer.closes_with(foe):
                self.add(ring((x - size + 1, y - size + 1), foe_size + size - 1))
        can_strike = any(self.cost(at) <= points for at in self.worth if at != self.origin)
        careful = thorough or scorer.fleeing or scorer.ground_costs or scorer.objective_field
        if can_strike and scorer.melee and not careful:
            return
        self._add_progress()
        if any(map(scorer.danger, self.worth)) or (may_attack and values.foes and scorer.menace.farthest > 1):
            everywhere = list(reach.costs)
            stride, bar = 1 + len(everywhere) // _SAMPLED, max(self.worth.values())
            sample = everywhere[(known.round + self._tie_seed) % stride :: stride]
            self.add([at for at in sample if scorer.upper_bound(at) - self._move_cost > bar])
            best = max(self.worth, key=self.worth.__getitem__)
            self.add(ring(best) if may_attack or self.worth[best] < -2 * self._move_cost else ())

    def _add_progress(self) -> None:
        """As far as it can get towards its goals, and the same keeping off bad ground and out of reach of blades."""
        known, scorer, reach = self.known, self.scorer, self.known.reach(self.actor)
        movement, (x, y), hazards = reach.movement, self.origin, 0
        for squares, _ in scorer.ground_costs:
            hazards |= covering(known, self.actor, squares)
        struck = covering(known, self.actor, scorer.danger_map.struck(movement.points)) | hazards
        avoided = [squares for squares in dict.fromkeys((hazards, struck)) if squares & reach.flood.reached]
        for squares in avoided:
            if squares & reach.flood.rings[0]:
                self.add(islice(known.grid.squares(reach.flood.nearest(reach.ends & ~squares)[1]), 3))
        for field in filter(None, (scorer.foe_field, scorer.objective_field)):
            if field[y * known.grid.width + x]:
                budgets = dict.fromkeys((movement.points, movement.keeping_action))
                self.add(furthest_along(reach, field, points) for points in budgets if points)
                self.add(furthest_along(reach, field, movement.points, squares) for squares in avoided)

    def add(self, squares: Iterable[Square | None]) -> None:
        worth, score, reach = self.worth, self.scorer.score, self.known.reach(self.actor)
        costs, width = reach.costs, self.known.grid.width
        for square in squares:
            if square and square not in worth and square in costs:
                index = square[1] * width + square[0]
                if reach.ends >> index & 1:
                    tie_break = index * self._tie_seed % _TIE_SEEDS * 1e-9
                    worth[square] = score(square, costs[square]) - self._move_cost - tie_break

    def risk_cost(self, square: Square) -> float:
        """What the risks on the way there cost."""
        if square not in self.risk_costs:
            reach = self.known.reach(self.actor)
            self.risk_costs[square] = self.price(reach.risks(reach.cheapest(square))) if reach.risky else 0.0
        return self.risk_costs[square]

    def price(self, risks: tuple[Risk, ...]) -> float:
        values = self.scorer.values
        hurt = values.temper.risk * values.loss(self.actor, fsum([risk.damage for risk in risks]))
        return hurt + 0.5 * values.usual * fsum([risk.stop for risk in risks])

    def best(self, scores: dict[Square, float], most: int) -> list[tuple[float, Square]]:
        """The best squares once the way there is paid for, looking into as few paths as will do."""
        paid: list[tuple[float, Square]] = []
        for square in sorted(scores, key=scores.__getitem__, reverse=True)[: most + _RISKS_CHECKED]:
            if len(paid) >= most and paid[most - 1][0] >= scores[square]:
                break
            paid.append((scores[square] - self.risk_cost(square), square))
            paid.sort(reverse=True)
        if self.origin in scores and all(square != self.origin for _, square in paid):
            paid = sorted([*paid, (scores[self.origin], self.origin)], reverse=True)
        return paid[:most]

    def beside_wounded_friend(self, points: int) -> Square | None:
        """Beside a friend who is badly hurt, for help that needs a touch."""
        known, reach = self.known, self.known.reach(self.actor)
        for who, square in known.squares.items():
            health = known.health[who]
            if 2 * health.hp <= health.maximum and who != self.actor and not known.hostile(self.actor, who):
                beside = [at for at in ring(square, known.units[who].size) if at in reach and reach.costs[at] <= points]
                if beside:
                    return min(beside, key=reach.costs.__getitem__)
        return None
