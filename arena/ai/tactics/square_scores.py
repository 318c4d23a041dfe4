"""What it is worth to end a turn on a square, and to attack from it."""

from collections.abc import Iterable
from math import inf

from arena.ai.navigation import Field, covering, ground_for, objective_field, pursuit_field, search_field
from arena.ai.tactics.danger import Peril
from arena.ai.tactics.values import LONG_FIGHT, Parts, Stakes
from arena.engine.actions.forecast import Edge
from arena.engine.map.squares import Square, distance, gap
from arena.engine.map.terrain import EXIT, Cover
from arena.engine.state.objectives import objectives_of, should_escape
from arena.engine.state.setup import Goal
from arena.engine.state.summaries import Menace

_CLOSE_ORDER = 3
_BOLD = 0.1
"""What is left of its caution when it has to close."""
_LONGEST_WAIT = 3
_OUT_OF_REACH = 1000


class Footing:
    def __init__(self, stakes: Stakes) -> None:
        self.stakes = stakes
        known, actor, temper = stakes.known, stakes.actor, stakes.temper
        self.known, self.actor = known, actor
        self._size, self._width = known.units[actor].size, known.grid.width
        self.peril = Peril(stakes)
        self.menace = menace = stakes.menace(actor)
        self.brawler = menace.farthest <= 2 or any(map(self.closes_with, list(stakes.foes)[:1]))
        """Whether it belongs in close combat, whatever it could throw on the way."""
        movement = known.rules.movement(known, actor)
        self._stride = max(1, self.menace.pace, movement.points + known.turn.spent)
        health = known.health[actor]
        self.fleeing = health.hp < temper.flight * health.maximum and known.round < LONG_FIGHT
        self._caution = temper.caution * stakes.wariness
        if self._must_close():
            self._caution *= _BOLD
        self._eagerness = temper.advance * max(stakes.output(actor), 0.5 * stakes.usual)
        self._cohesion = temper.cohesion * stakes.usual * stakes.wariness
        self._company = 0
        for square in stakes.friends.values() if self._cohesion else ():
            self._company |= known.grid.near[square, 1, _CLOSE_ORDER]
        self.objective_field: Field | None = None
        self._urge = 0.0
        self._runner: tuple[Field, Field, int] | None = None
        self._slack = self.menace.pace
        self.way = (
            pursuit_field(known, actor, Menace(menace.pace) if self.brawler and menace.farthest > 2 else menace)
            if stakes.foes
            else None
        )
        if known.terms.has_objectives or self.fleeing:
            self._heed_objectives()
        if self.way is None and stakes.foes and self.objective_field is None:
            self.way = pursuit_field(known, actor, menace)
        if self.way is None and self.objective_field is None and self._eagerness:
            self.way, self._slack = search_field(known, actor), 0

    def _must_close(self) -> bool:
        """Waiting for the first blow pays only while its side is not outshot, and never for long.

        Every third round, all who are still waiting go in together.
        """
        stakes, known = self.stakes, self.known
        if not self.brawler:
            return False
        if any(known.ranges(self.actor)[foe] <= self.menace.pace + 1 for foe in stakes.foes):
            return False

        def volley(side: Iterable[str]) -> float:
            return sum([stakes.output(who) for who in side if stakes.menace(who).farthest > 2])

        outshot = volley(stakes.foes) > 1.5 * volley((self.actor, *stakes.friends))
        return outshot or known.round % _LONGEST_WAIT == 0

    def _heed_objectives(self) -> None:
        known, actor, stakes = self.known, self.actor, self.stakes
        own = objectives_of(known, stakes.team)
        self.objective_field, self._urge = objective_field(known, actor), 0.8 * stakes.usual
        if self.brawler:
            self._runner = self._first_runner()
        if should_escape(known, actor):
            self.way, self._urge = None, (2.5 if stakes.key(actor) else 1.5) * stakes.usual
            self._urge *= 1 + known.round / 8
        elif self.fleeing:
            exits = covering(known, actor, known.grid.where[EXIT])
            self.objective_field = ground_for(known, actor).towards[exits] if exits else None
            self._eagerness, self._caution, self._urge = 0.0, 2 * stakes.temper.caution, 3 * stakes.usual
        elif any(objective.goal is Goal.SURVIVE for objective in own):
            self._eagerness *= 0.4 if stakes.foes else 0.0
            self._caution = stakes.temper.caution
        elif any(objective.goal is Goal.PROTECT and actor in objective.units for objective in own):
            self._eagerness *= 0.3 if stakes.friends else 1.0

    def _first_runner(self) -> tuple[Field, Field, int] | None:
        """For the enemy nearest to escaping: the walk from it, the walk to the exits, and the length of its way out."""
        known, runners = self.known, []
        for foe in self.peril.foes:
            if should_escape(known, foe.id) and not known.units[foe.id].flying:
                out = known.grid.grounds[1, False].towards[known.grid.where[EXIT]]
                runners.append((foe.walk, out, out[foe.square[1] * self._width + foe.square[0]]))
        return min(runners, key=lambda runner: runner[2], default=None)

    def _barring(self, square: Square, index: int) -> float:
        """How well a square stands in a runner's way: on its path, and where the path is narrow."""
        if self._runner is None:
            return 0.0
        walk, out, length = self._runner
        detour, grid = walk[index] + out[index] - length, self.known.grid
        if detour > 2 or out[index] >= length:
            return 0.0
        gaps = grid.near[square, 1, 1] & grid.grounds[1, False].open & ~self.peril.others
        return self.stakes.usual * (1 - detour / 4) * (0.5 + 0.3 * (9 - gaps.bit_count()))

    def hope(self, square: Square) -> float:
        """The most that a square could be worth if it were safe, for passing over hopeless ones."""
        if self.way is None or self._runner is not None:
            return inf
        left = self.way[square[1] * self._width + square[0]]
        return -self._eagerness * max(0, left - self._slack) / self._stride if left < _OUT_OF_REACH else 0.0

    def closes_with(self, foe: str) -> bool:
        """Whether it fights that foe better hand to hand than from a distance."""
        threat, farthest = self.stakes.threat, self.menace.farthest
        return farthest <= 2 or threat(self.actor, foe, 1) > 1.1 * threat(self.actor, foe, min(farthest, 5))

    def danger(self, square: Square) -> float:
        return self.peril.at(square)[0]

    def moving(self, square: Square, cost: int) -> tuple[float, float]:
        """What the move itself adds to its attack, and the share of damage that it stops."""
        forecast = self.known.rules.move_forecast(self.known, self.actor, square, cost)
        attack = defence = 0.0
        for effect in forecast.effects if forecast else ():
            if type(effect) is Edge:
                attack, defence = attack + effect.attack, defence + effect.defence
        return attack, defence

    def standing(self, square: Square, cost: int, parts: Parts | None = None) -> float:
        index = square[1] * self._width + square[0]
        danger = -self._caution * self.peril.at(square)[1]
        if danger:
            danger *= 1 - self.moving(square, cost)[1]
        progress = objective = cohesion = 0.0
        if self.way is not None:
            left = min(self.way[index], _OUT_OF_REACH)
            beyond = left - self._slack
            progress = -self._eagerness * ((beyond if beyond > 0 else 0) + 0.1 * left) / self._stride
        if self.objective_field is not None:
            left = min(self.objective_field[index], _OUT_OF_REACH)
            objective = -self._urge * (left / self._stride + (0.5 if left else 0.0))
        if self._runner is not None:
            objective += self._barring(square, index)
        if self._company and not self._company >> index & 1:
            nearest = min([distance(square, there) for there in self.stakes.friends.values()])
            cohesion = -self._cohesion * min(6, nearest - _CLOSE_ORDER)
        if parts is not None:
            parts.update(danger=danger, distance=progress, objective=objective, company=cohesion)
        return danger + progress + objective + cohesion - 0.002 * self.stakes.usual * cost

    def striking(self, square: Square, cost: int) -> float:
        """A rough worth of its plain attack from there, to shortlist squares by."""
        stakes, menace, best = self.stakes, self.menace, 0.0
        index = square[1] * self._width + square[0]
        for foe in self.peril.foes:
            apart = gap(square, self._size, foe.square, foe.size)
            if (
                menace.nearest <= apart <= menace.farthest
                and foe.id in stakes.foes
                and (apart == 1 or foe.field >> index & 1)
            ):
                cover = self.known.grid.cover(square, foe.square, self.peril.others) if apart > 1 else Cover.NONE
                worth = stakes.threat(self.actor, foe.id, apart, cover) * stakes.price(foe.id)
                best = worth if worth > best else best
        return best and max(0.1 * best, best + self.moving(square, cost)[0])
