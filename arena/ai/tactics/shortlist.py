"""A shortlist of squares to stand on, each with its worth and the price of getting there."""

from collections.abc import Iterable

from arena.ai.navigation import furthest_along
from arena.ai.tactics.square_scores import Footing
from arena.engine.map.squares import Square, distance, gap, ring
from arena.engine.state.summaries import Risk

_SAMPLED = 12
_RISKS_CHECKED = 4
_WHIMS = 1009
_FIDGET = 0.08
"""Of a usual turn, for each command so far: what a second move must gain, so that it does not shuffle about."""


class Spots:
    def __init__(self, footing: Footing, whim: int) -> None:
        """`whim` settles ties and picks the sample. The squares' own order would favour one side of a map."""
        self._whim = whim % _WHIMS or 1
        self.footing, self.known, self.actor = footing, footing.known, footing.actor
        self.origin = self.known.squares[self.actor]
        self.worth: dict[Square, float] = {self.origin: footing.standing(self.origin, 0)}
        """Of ending the turn on each square that was looked at, risks aside."""
        self.tolls: dict[Square, float] = {self.origin: 0.0}
        turn = self.known.turn
        self._fidget = _FIDGET * footing.stakes.usual * turn.commands if turn.spent else 0.0

    def cost(self, square: Square) -> int:
        if square == self.origin:
            return 0
        return self.known.reach(self.actor).costs.get(square) or distance(square, self.origin)

    def survey(self, may_attack: bool) -> None:
        """The telling squares; and where there is anything to gain or fear, a sample and the best one's neighbours."""
        known, footing, stakes = self.known, self.footing, self.footing.stakes
        settled = self.worth[self.origin] > -max(self._fidget, _FIDGET * stakes.usual)
        if settled and known.turn.acted and not (may_attack and stakes.foes) and not known.terms.has_objectives:
            return
        reach, size = known.reach(self.actor), known.units[self.actor].size
        movement, (x, y) = reach.movement, self.origin
        for field in filter(None, (footing.way, footing.objective_field)):
            if field[y * known.grid.width + x]:
                budgets = dict.fromkeys((movement.points, movement.keeping_action))
                self.add(furthest_along(reach, field, points) for points in budgets if points)
        for foe, (x, y) in stakes.foes.items() if may_attack and footing.menace.nearest == 1 else ():
            foe_size = known.units[foe].size
            if gap(self.origin, size, (x, y), foe_size) <= movement.keeping_action + 1 and footing.closes_with(foe):
                self.add(ring((x - size + 1, y - size + 1), foe_size + size - 1))
        if any(map(footing.danger, self.worth)) or (may_attack and stakes.foes and footing.menace.farthest > 1):
            everywhere = list(reach.costs)
            stride, bar = 1 + len(everywhere) // _SAMPLED, max(self.worth.values())
            self.add([at for at in everywhere[(known.round + self._whim) % stride :: stride] if footing.hope(at) > bar])
            self.add(ring(max(self.worth, key=self.worth.__getitem__)))

    def add(self, squares: Iterable[Square | None]) -> None:
        worth, standing, reach = self.worth, self.footing.standing, self.known.reach(self.actor)
        costs, width = reach.costs, self.known.grid.width
        for square in squares:
            if square and square not in worth and square in costs:
                index = square[1] * width + square[0]
                if reach.ends >> index & 1:
                    worth[square] = standing(square, costs[square]) - self._fidget - index * self._whim % _WHIMS * 1e-9

    def toll(self, square: Square) -> float:
        """What the risks on the way there cost."""
        if square not in self.tolls:
            reach = self.known.reach(self.actor)
            self.tolls[square] = self.price(reach.risks(reach.cheapest(square))) if reach.risky else 0.0
        return self.tolls[square]

    def price(self, risks: tuple[Risk, ...]) -> float:
        stakes = self.footing.stakes
        dear = stakes.price(self.actor) * max(0.5, stakes.temper.caution)
        return sum([risk.damage * dear + risk.stop * 0.5 * stakes.usual for risk in risks])

    def best(self, scores: dict[Square, float], most: int) -> list[tuple[float, Square]]:
        """The best squares once the way there is paid for, looking into as few paths as will do."""
        paid: list[tuple[float, Square]] = []
        for square in sorted(scores, key=scores.__getitem__, reverse=True)[: most + _RISKS_CHECKED]:
            if len(paid) >= most and paid[most - 1][0] >= scores[square]:
                break
            paid.append((scores[square] - self.toll(square), square))
            paid.sort(reverse=True)
        if self.origin in scores and all(square != self.origin for _, square in paid):
            paid = sorted([*paid, (scores[self.origin], self.origin)], reverse=True)
        return paid[:most]

    def bedside(self, points: int) -> Square | None:
        """Beside a friend who is badly hurt, for help that needs a touch."""
        known, reach = self.known, self.known.reach(self.actor)
        for who, square in known.squares.items():
            health = known.health[who]
            if who != self.actor and 2 * health.hp <= health.maximum and not known.hostile(self.actor, who):
                beside = [at for at in ring(square, known.units[who].size) if at in reach and reach.costs[at] <= points]
                if beside:
                    return min(beside, key=reach.costs.__getitem__)
        return None
