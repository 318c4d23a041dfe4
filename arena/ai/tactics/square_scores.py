"""What it is worth to end a turn on a square, and to attack from it."""

from collections.abc import Iterable
from math import fsum, inf

from arena.ai.navigation import DistanceField, covering, objective_squares, pursued, search_field, squares_to_attack
from arena.ai.rings import Rings
from arena.ai.routes import BLOCKED, Route, route_beyond, route_to
from arena.ai.tactics.danger import DangerMap
from arena.ai.tactics.ground import square_costs
from arena.ai.tactics.values import LONG_FIGHT, Parts, Values
from arena.engine.actions.forecast import Edge
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square, distance, gap
from arena.engine.map.terrain import EXIT, PLANKS, Cover
from arena.engine.state.objectives import objectives_of, should_escape
from arena.engine.state.summaries import Menace
from arena.engine.state.terms import Goal

_FRIEND_RADIUS = 3
_PAST_A_FOE = 8
"""The detour that it takes to get at an enemy from another side, when the near ones are taken."""
_LONGEST_WAIT = 3
_OUT_OF_PATIENCE = 0.1
_IN_THE_WAY = 16
"""Enemies further off will have moved before it gets there."""
_OUT_OF_REACH = 1000


class SquareScorer:
    """Scores squares for one creature by danger, distance to its goal and distance to its friends."""

    def __init__(self, values: Values) -> None:
        self.values = values
        known, actor, temper = values.known, values.actor, values.temper
        self.known, self.actor = known, actor
        self._size, self._width = known.units[actor].size, known.grid.width
        self.danger_map = DangerMap(values)
        self.menace = menace = values.menace(actor)
        self.melee = menace.farthest <= 2 or any(map(self.closes_with, list(values.foes)[:1]))
        """Whether it belongs in close combat, whatever it could throw on the way."""
        movement = known.movement_left(actor)
        self._speed = max(1, self.menace.pace, movement.points + known.turn.spent)
        health = known.health[actor]
        self.fleeing = health.hp < temper.flee_below * health.maximum and known.round < LONG_FIGHT
        self.fleeing = self.fleeing and bool(values.friends or known.grid.where[EXIT])
        self.ground_costs = square_costs(values, self.danger_map.foes) if known.terms.ground_acts else []
        self.barrier: Mask = 0
        """What it must break or open to get where it is going."""
        self.needs_bridge = False
        self._waits = False
        """Whether its objective is served by keeping away."""
        self._caution = temper.caution * values.wariness
        self._advance = temper.advance * max(values.output(actor), 0.5 * values.usual)
        self._cohesion = temper.cohesion * values.usual * values.wariness
        self._near_friends = 0
        for square in values.friends.values() if self._cohesion else ():
            self._near_friends |= known.grid.near[square, 1, _FRIEND_RADIUS]
        self.objective_field: DistanceField | None = None
        self._urgency = 0.0
        self._runner: tuple[DistanceField, DistanceField, int] | None = None
        self._slack = self.menace.pace if values.wariness > _OUT_OF_PATIENCE else 0
        """From this far off it can attack next turn, so it loses little by waiting there."""
        self.foe_field: DistanceField | None = None
        if known.terms.has_objectives or self.fleeing:
            self._apply_objectives()
        if values.foes and not should_escape(known, actor):
            self.foe_field = self._pursuit(Menace(menace.pace) if self.melee and menace.farthest > 2 else menace)
            if self.foe_field is None and self.objective_field is None:
                self.foe_field = self._pursuit(menace)
        if self._must_close():
            self._caution, self._slack = self._caution * temper.closing, 0
        if self.foe_field is None and self.objective_field is None and self._advance:
            self.foe_field, self._slack = self._follow(route_beyond(known, actor)) or search_field(known, actor), 0

    def _follow(self, route: Route | None) -> Rings | None:
        if route and route.barrier and not self.barrier:
            self.barrier, self._slack = route.barrier, 0
        return route.field if route else None

    def _pursuit(self, menace: Menace) -> DistanceField | None:
        """To a free square from which it could attack, and for choice one who decides the fight."""
        known, actor, values = self.known, self.actor, self.values
        keys = [foe for foe in values.foes if values.is_key(foe)] if known.terms.has_objectives else []
        taken, tolls = covering(known, actor, self.danger_map.others), ((known.opposed(actor), _PAST_A_FOE),)
        for enemies in filter(None, (keys, pursued(known, actor))):
            goals = squares_to_attack(known, actor, enemies, menace)
            if route := route_to(known, actor, goals & ~taken, tolls) or route_to(known, actor, goals):
                return self._follow(route)
        return None

    def _must_close(self) -> bool:
        """Waiting for the first blow pays only while its side is not outshot, and never for long.

        Every third round, all who are still waiting go in together.
        """
        values, known = self.values, self.known
        if not self.melee or self.foe_field is None or self.fleeing or self._waits:
            return False
        x, y = known.squares[self.actor]
        left = self.foe_field[y * self._width + x]
        if not left or left + known.turn.spent <= self.menace.pace:
            return False

        def ranged_damage(side: Iterable[str]) -> float:
            return fsum([values.output(who) for who in side if values.menace(who).farthest > 2])

        outshot = ranged_damage(values.foes) > 1.5 * ranged_damage((self.actor, *values.friends))
        return outshot or known.round % _LONGEST_WAIT == 0

    def _apply_objectives(self) -> None:
        known, actor, values = self.known, self.actor, self.values
        own = objectives_of(known, values.team)
        temper, goals, escaping = values.temper, objective_squares(known, actor), should_escape(known, actor)
        if self.fleeing and not escaping:
            goals = covering(known, actor, known.grid.where[EXIT])
        foes = known.opposed(actor) & known.grid.near[known.squares[actor], self._size, _IN_THE_WAY]
        toll = BLOCKED if escaping or self.fleeing else _PAST_A_FOE
        self.objective_field = field = self._follow(route_to(known, actor, goals, ((foes & ~goals, toll),)))
        self._urgency = temper.hold * values.usual
        if field is not None and known.grid.where[PLANKS] and not known.units[actor].flying:
            self.needs_bridge = any(known.grid[square] is PLANKS for square in field.path_from(known.squares[actor]))
        if self.melee:
            self._runner = self._first_runner()
        if escaping:
            self._urgency = (temper.escape + values.is_key(actor)) * values.usual * (1 + known.round / 8)
            values.press = 0.0
        elif self.fleeing:
            self._advance, self._caution, self._urgency, values.press = 0.0, 2 * temper.caution, 3 * values.usual, 0.0
        elif any(objective.goal is Goal.SURVIVE for objective in own):
            self._advance, self._waits = self._advance * (0.4 if values.foes else 0.0), True
            self._caution, values.press = temper.caution, min(values.press, temper.press)
        elif any(objective.goal is Goal.PROTECT and actor in objective.units for objective in own):
            self._advance, self._waits = self._advance * (0.3 if values.friends else 1.0), bool(values.friends)

    def _first_runner(self) -> tuple[DistanceField, DistanceField, int] | None:
        """For the enemy nearest to escaping: the walk from it, the walk to the exits, and the length of its way out."""
        known, runners = self.known, []
        for foe in self.danger_map.foes:
            if should_escape(known, foe.id) and not known.units[foe.id].flying:
                towards = known.grid.grounds[1, False].towards
                walk, out = towards[known.grid.near[foe.square, foe.size, 0]], towards[known.grid.where[EXIT]]
                runners.append((walk, out, out[foe.square[1] * self._width + foe.square[0]]))
        return min(runners, key=lambda runner: runner[2], default=None)

    def _blocking_score(self, square: Square, index: int) -> float:
        """How well a square stands in a runner's way: on its path, and where the path is narrow."""
        if self._runner is None:
            return 0.0
        walk, out, length = self._runner
        detour, grid = walk[index] + out[index] - length, self.known.grid
        if detour > 2 or out[index] >= length:
            return 0.0
        gaps = grid.near[square, 1, 1] & grid.grounds[1, False].open & ~self.danger_map.others
        return self.values.usual * (1 - detour / 4) * (0.5 + 0.3 * (9 - gaps.bit_count()))

    def upper_bound(self, square: Square) -> float:
        """The most that a square could be worth if it were safe, for passing over hopeless ones."""
        if self.foe_field is None or self._runner is not None or self.ground_costs:
            return inf
        left = self.foe_field[square[1] * self._width + square[0]]
        return -self._advance * max(0, left - self._slack) / self._speed if left < _OUT_OF_REACH else 0.0

    def closes_with(self, foe: str) -> bool:
        """Whether it fights that foe better hand to hand than from a distance."""
        threat, actor, far = self.values.threat, self.actor, min(self.menace.farthest, 5)
        return far <= 2 or threat(actor, foe, 1, Cover.NONE) > 1.1 * threat(actor, foe, far, Cover.NONE)

    def danger(self, square: Square) -> float:
        return self.danger_map.at(square)[0]

    def move_bonus(self, square: Square, cost: int) -> tuple[float, float]:
        """What the move itself adds to its attack, and the share of damage that it stops."""
        forecast = self.known.rules.move_forecast(self.known, self.actor, square, cost)
        attack = defence = 0.0
        for effect in forecast.effects if forecast else ():
            if type(effect) is Edge:
                attack, defence = attack + effect.attack, defence + effect.defence
        return attack, defence

    def score(self, square: Square, cost: int, parts: Parts | None = None) -> float:
        index = square[1] * self._width + square[0]
        danger = -self._caution * self.danger_map.at(square)[1]
        if danger:
            danger *= 1 - self.move_bonus(square, cost)[1]
        progress = objective = cohesion = ground = 0.0
        for squares, price in self.ground_costs:
            if squares & self.known.grid.near[square, self._size, 0]:
                ground -= price
        if self.foe_field is not None:
            left = min(self.foe_field[index], _OUT_OF_REACH)
            beyond = left - self._slack
            progress = -self._advance * ((beyond if beyond > 0 else 0) + 0.1 * left) / self._speed
        if self.objective_field is not None:
            left = min(self.objective_field[index], _OUT_OF_REACH)
            objective = -self._urgency * (left / self._speed + (0.5 if left else 0.0))
        if self._runner is not None:
            objective += self._blocking_score(square, index)
        if self._near_friends and not self._near_friends >> index & 1:
            nearest = min([distance(square, there) for there in self.values.friends.values()])
            cohesion = -self._cohesion * min(6, nearest - _FRIEND_RADIUS)
        if parts is not None:
            parts.update(danger=danger, distance=progress, objective=objective, company=cohesion, ground=ground)
        return danger + progress + objective + cohesion + ground - 0.002 * self.values.usual * cost

    def attack_score(self, square: Square, cost: int) -> float:
        """A rough worth of its plain attack from there, to shortlist squares by."""
        values, menace, best = self.values, self.menace, 0.0
        index = square[1] * self._width + square[0]
        for foe in self.danger_map.foes:
            apart = gap(square, self._size, foe.square, foe.size)
            in_range = menace.nearest <= apart <= menace.farthest
            if in_range and foe.id in values.foes and (apart == 1 or foe.field >> index & 1):
                cover = self.known.grid.cover(square, foe.square, self.danger_map.others) if apart > 1 else Cover.NONE
                worth = values.loss(foe.id, values.threat(self.actor, foe.id, apart, cover))
                best = worth if worth > best else best
        return best and max(0.1 * best, best + self.move_bonus(square, cost)[0])
