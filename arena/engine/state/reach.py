"""Where a creature can go, as a map of costs, and the path to any square of it."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush

from arena.engine.map.flood import Path
from arena.engine.map.masks import Mask
from arena.engine.map.squares import DIRECTIONS, Square, distance
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.occupancy import prop_squares, taken
from arena.engine.state.placement import Placement
from arena.engine.state.summaries import Movement, Risk

_LONGEST_REACH = 4
_DETOUR = 2
"""Points that a path may add to avoid a risk."""
_TRAP = Risk("springs a rockfall", "GR-6", stop=1.0, damage=3.0)


def step_cost(battle: Placement, who: str, to: Square, movement: Movement) -> int:
    """0 where it cannot go."""
    unit = battle.units[who]
    cost = battle.grid.grounds[unit.ground_key].cost(to)
    if cost == 1 and movement.rough and movement.rough & battle.grid.bit(to):
        cost = 2
    if movement.barred and movement.barred & battle.grid.bit(to):
        return 0
    return cost and (cost + movement.toll) * movement.factor


class Walkable(Placement):
    """What a `Reach` needs of a battle: who stands where, and what its ruleset says of walking."""

    __slots__ = ()

    @property
    def has_step_risks(self) -> bool:
        raise NotImplementedError

    def movement_left(self, who: str) -> Movement:
        raise NotImplementedError

    def step_risk(self, who: str, origin: Square, to: Square) -> Risk | None:
        raise NotImplementedError

    def fire_risk(self, who: str) -> tuple[Mask, Risk] | None:
        """The squares that would burn it for entering them now, and what that costs."""
        return None


class Reach(Collection[Square]):
    """The squares on which a creature can end a move."""

    __slots__ = ("_fire", "_foes", "_paths", "_size", "_traps", "battle", "ends", "flood", "movement", "origin", "who")

    def __init__(self, battle: Walkable, who: str, movement: Movement | None = None) -> None:
        self.battle, self.who = battle, who
        self.movement = movement = movement or battle.movement_left(who)
        unit, near = battle.units[who], battle.grid.near
        self.origin = origin = battle.squares[who]
        self._size = size = unit.full_size or unit.size
        points, foes, self._traps = max(0, movement.points), battle.opposed(who), 0
        self._foes = foes & near[origin, size, points + _LONGEST_REACH] if battle.has_step_risks else 0
        self._fire: tuple[Mask, Risk] | None = None
        self._foes |= movement.risky & near[origin, size, points]
        if battle.stores[Prop]:
            self._fire = battle.fire_risk(who)
            foes |= prop_squares(battle, PropKind.FIXTURE)
            self._traps = 0 if unit.flying else prop_squares(battle, PropKind.TRAP)
        ground = battle.grid.grounds[unit.ground_key]
        # Whoever is too far off to be in the way is left out, so that more floods are the same one.
        barred = ground.covering(foes & near[origin, size, points]) | movement.barred & near[origin, 1, points]
        self.flood = flood = ground.floods[origin, points, barred, movement.rough, movement.toll, movement.factor]
        """Every square that it can get to or pass through, its own too."""
        self.ends: Mask = flood.reached & ~(ground.covering(taken(battle, who)) | flood.rings[0])
        self._paths: dict[Square, Path] = {}

    @property
    def costs(self) -> dict[Square, int]:
        """Of each square of the flood. Shared: do not change it."""
        return self.flood.costs

    def __contains__(self, square: object) -> bool:
        if not isinstance(square, tuple):
            return False
        try:
            x, y = square
            width = self.battle.grid.width
            return bool(0 <= x < width and y >= 0 and self.ends >> (y * width + x) & 1)
        except (TypeError, ValueError, OverflowError):
            return False

    def __iter__(self) -> Iterator[Square]:
        return iter(self.battle.grid.squares(self.ends))

    def __len__(self) -> int:
        return self.ends.bit_count()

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
        return self.flood.path(to)

    def cost(self, path: Sequence[Square]) -> int:
        return sum(map(self.flood.step_cost, path))

    def risks(self, path: Sequence[Square]) -> tuple[Risk, ...]:
        risks, origin = [], self.origin
        for to in path if self.risky else ():
            if risk := self._risk(origin, to):
                risks.append(risk)
            if (burn := self._burn(to)) and burn not in risks:
                risks.append(burn)
            origin = to
        return tuple(risks)

    @property
    def risky(self) -> bool:
        """Whether any path could run a risk. If not, none need be traced to find out."""
        return bool(self._foes or self._traps or self._fire)

    def _burn(self, to: Square) -> Risk | None:
        return self._fire[1] if self._fire and self._fire[0] & self.battle.grid.near[to, self._size, 0] else None

    def _risk(self, origin: Square, to: Square) -> Risk | None:
        if self._traps and self._traps & self.battle.grid.near[to, self._size, 0]:
            return _TRAP
        if self._foes & self.battle.grid.near[origin, self._size, _LONGEST_REACH]:
            return self.battle.step_risk(self.who, origin, to)
        return None

    def _safest(self, to: Square) -> Path:
        costs, movement = self.costs, self.movement
        least = costs[to]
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
                if there in costs and cost + (ahead := distance(there, to)) < limit:
                    total = cost + self.flood.step_cost(there)
                    if total + ahead <= limit and total < cheapest.get(there, limit + 1):
                        risk = self._risk(here, there)
                        added = 0.01 + risk.damage + 4 * risk.stop if risk else 0.0
                        if burn := self._burn(there):
                            added += 0.01 + burn.damage
                        heappush(queue, (danger + added, total + ahead, total, (*path, there)))
