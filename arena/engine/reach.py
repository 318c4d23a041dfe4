"""Where a creature can go, as a map of costs, and the path to any square of it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from arena.engine.components import Prop, PropKind
from arena.engine.forecast import Risk
from arena.engine.room import prop_squares, props, taken
from arena.engine.ruleset import Movement
from arena.engine.squares import DIRECTIONS, Square, distance, gap

if TYPE_CHECKING:
    from arena.engine.battle import Battle

Path = tuple[Square, ...]
"""The squares stepped into, without the one started from."""

_LONGEST_REACH = 4
_DETOUR = 2
"""Points that a path may add to avoid a risk."""
_TRAP = Risk("springs a rockfall", "GR-6", stop=1.0, damage=3.0)


def step_cost(battle: Battle, who: str, to: Square, movement: Movement) -> int:
    """0 where it cannot go."""
    unit = battle.units[who]
    cost = battle.grid.grounds[unit.size, unit.flying].cost(to)
    if cost == 1 and movement.rough and movement.rough & battle.grid.bit(to):
        cost = 2
    if movement.barred and movement.barred & battle.grid.bit(to):
        return 0
    return cost and (cost + movement.toll) * movement.factor


class Reach(Collection[Square]):
    """The squares on which a creature can end a move."""

    def __init__(self, battle: Battle, who: str, movement: Movement | None = None) -> None:
        self.battle, self.who = battle, who
        self.movement = movement = movement or battle.rules.movement(battle, who)
        unit = battle.units[who]
        self.origin = origin = battle.squares[who]
        self._size = size = unit.size
        points = max(0, movement.points) // movement.factor
        nearby = [
            (apart, (battle.squares[enemy], battle.units[enemy].size))
            for enemy in battle.enemies(who)
            if (apart := gap(origin, size, battle.squares[enemy], battle.units[enemy].size)) < points + _LONGEST_REACH
        ]
        self._foes = [body for _, body in nearby]
        blockers = [body for apart, body in nearby if apart <= points]
        if battle.all(Prop):
            blockers += [(square, 1) for prop in props(battle, PropKind.FIXTURE).values() for square in prop.squares]
        self._traps = 0 if unit.flying else prop_squares(battle, PropKind.TRAP)
        self._taken = taken(battle, who)
        ground = battle.grid.grounds[size, unit.flying]
        costs = ground.floods[origin, points, tuple(blockers), movement.toll, movement.rough, movement.barred]
        self.costs = costs if movement.factor == 1 else {at: cost * movement.factor for at, cost in costs.items()}
        """Of every square that it can get to or pass through, its own too. Shared: do not change it."""
        self._paths: dict[Square, Path] = {}

    def __contains__(self, square: object) -> bool:
        if not isinstance(square, tuple) or square not in self.costs or square == self.origin:
            return False
        return not self.battle.grid.near[square, self._size, 0] & self._taken

    def __iter__(self) -> Iterator[Square]:
        near, size, filled, origin = self.battle.grid.near, self._size, self._taken, self.origin
        return (square for square in self.costs if square != origin and not near[square, size, 0] & filled)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def path(self, to: Square) -> Path:
        """The cheapest path, or one a little longer if that runs less risk and still leaves the action."""
        if to not in self._paths:
            path = self.cheapest(to)
            if len(path) > 1 and self.risks(path):
                path = self._safest(to)
            self._paths[to] = path
        return self._paths[to]

    def cheapest(self, to: Square) -> Path:
        """Of the cheapest paths, the straightest."""
        costs, (ox, oy) = self.costs, self.origin
        dx, dy = to[0] - ox, to[1] - oy
        path, here, cost_of = [], to, costs.get
        while here != self.origin:
            path.append(here)
            x, y = here
            straight = x - (x > ox) + (x < ox), y - (y > oy) + (y < oy)
            if straight == self.origin:
                break
            before = costs[here] - step_cost(self.battle, self.who, here, self.movement)
            drift, least = (x - ox) * dy - (y - oy) * dx, None
            for i, j in DIRECTIONS:
                if cost_of((x + i, y + j)) == before:
                    stray = abs(drift + i * dy - j * dx)
                    if least is None or stray < least:
                        least, here = stray, (x + i, y + j)
        return tuple(reversed(path))

    def cost(self, path: Sequence[Square]) -> int:
        return sum([step_cost(self.battle, self.who, square, self.movement) for square in path])

    def risks(self, path: Sequence[Square]) -> tuple[Risk, ...]:
        if not self._foes and not self._traps:
            return ()
        steps = zip((self.origin, *path), path, strict=False)
        return tuple([risk for origin, to in steps if (risk := self._risk(origin, to))])

    def hazards(self, to: Square) -> tuple[Risk, ...]:
        """The risks of the path to a square."""
        return self.risks(self.path(to)) if self._foes or self._traps else ()

    def _risk(self, origin: Square, to: Square) -> Risk | None:
        if self._traps and self._traps & self.battle.grid.near[to, self._size, 0]:
            return _TRAP
        for square, size in self._foes:
            if gap(origin, self._size, square, size) <= _LONGEST_REACH:
                return self.battle.rules.step_risk(self.battle, self.who, origin, to)
        return None

    def _safest(self, to: Square) -> Path:
        least, movement = self.costs[to], self.movement
        limit = min(least + _DETOUR, movement.keeping_action if least <= movement.keeping_action else movement.points)
        queue: list[tuple[float, int, int, Path]] = [(0.0, 0, 0, (self.origin,))]
        cheapest: dict[Square, int] = {}
        while True:
            danger, _, cost, path = heappop(queue)
            here = path[-1]
            if here == to:
                return path[1:]
            if cheapest.get(here, limit + 1) <= cost:
                continue
            cheapest[here] = cost
            for i, j in DIRECTIONS:
                there = here[0] + i, here[1] + j
                if there in self.costs and cost + (ahead := distance(there, to)) < limit:
                    total = cost + step_cost(self.battle, self.who, there, movement)
                    if total + ahead <= limit and total < cheapest.get(there, limit + 1):
                        risk = self._risk(here, there)
                        added = 0.01 + risk.damage + 4 * risk.stop if risk else 0.0
                        heappush(queue, (danger + added, total + ahead, total, (*path, there)))
