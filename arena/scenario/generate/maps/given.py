"""Places two sides on a map that was not generated for them."""

from collections.abc import Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

from arena.engine.errors import ArenaError
from arena.engine.map.distances import FAR, from_goals
from arena.engine.map.grid import Grid, grid_of
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square, footprint
from arena.engine.map.terrain import DOOR, EXIT, OPEN_DOOR, ROCKFALL
from arena.engine.state.terms import Terms
from arena.engine.state.triggers import Trigger
from arena.scenario.generate.maps.layout import MapLayout
from arena.scenario.limits import MAX_ROUNDS
from arena.scenario.model.specs import ScenarioSpec

_SMALLEST_ROOM = 12


@attrs.frozen
class GivenMap:
    """The ground of a scenario or an imported map, and the square that each side gathers round."""

    rows: tuple[str, ...]
    starts: tuple[Square, Square]
    theme: str = ""
    round_limit: int = 100
    sight: int | None = None
    ground_acts: bool = False
    triggers: tuple[Trigger, ...] = ()

    @classmethod
    def far_apart(cls, rows: tuple[str, ...], first: Square | None = None, theme: str = "") -> "GivenMap":
        """With the sides at the two ends of its longest walk, or of the longest from `first`."""
        grid = grid_of(rows)
        if first is None or len(_nearest_first(grid, first)) < _SMALLEST_ROOM:
            first = _nearest_first(grid, next(iter(grid.squares(_main_region(grid)))))[-1]
        second = _nearest_first(grid, first)[-1]
        steps = int(_steps(grid, first)[second[1], second[0]])
        return cls(rows, (first, second), theme, min(MAX_ROUNDS, max(100, steps)))

    @classmethod
    def of(cls, spec: ScenarioSpec) -> "GivenMap":
        """A scenario's, with the sides where its first unit and that one's first enemy start.

        Of its triggers, what stays is what works on the ground and names nobody, such as a lever and its gate.
        """
        first, *others = sorted(
            spec.units, key=lambda unit: (unit.reserve, unit.arrives, unit.team != spec.teams[0].name)
        )
        allies = Terms("", "", spec.teams).alliances[first.team]
        second = next(unit for unit in others if unit.team not in allies)
        triggers = tuple(
            Trigger(
                one.when,
                "",
                one.terrain,
                one.gate,
                one.ignite,
                warn=tuple(warn for warn in one.warn if not warn.around),
            )
            for one in spec.triggers
            if not (one.when.who or one.when.falls or one.when.below)
        )
        starts, table = (first.square or (0, 0), second.square or (0, 0)), spec.table
        return cls(spec.rows, starts, table.theme or "", table.round_limit, table.sight, table.format > 1, triggers)

    def lay_out(self, left: Sequence[int], right: Sequence[int]) -> MapLayout:
        """The sides are given as their creatures' sizes. The first listed stand farthest out."""
        grid, sides = grid_of(self.rows), list[tuple[Square, ...]]()
        free = set(grid.squares(_standing_room(grid)))
        for start, sizes in zip(self.starts, (left, right), strict=True):
            near, placed = _nearest_first(grid, start), list[Square]()
            for size in reversed(sizes):
                square = next((at for at in near if at in free and free.issuperset(footprint(at, size))), None)
                if square is None:
                    raise ArenaError(f"the map has no room for a side of {len(sizes)}, of sizes up to {max(sizes)}")
                free.difference_update(footprint(square, size))
                placed.insert(0, square)
            sides.append(tuple(placed))
        return MapLayout(self.rows, *sides)


def _standing_room(grid: Grid) -> Mask:
    return grid.grounds[1, False].open & ~sum(grid.where[one] for one in (DOOR, OPEN_DOOR, EXIT, ROCKFALL))


def _steps(grid: Grid, start: Square) -> NDArray[np.int32]:
    costs = np.minimum(grid.grounds[1, False].costs, 1).astype(np.int32)
    goal = np.zeros(costs.shape, np.bool_)
    goal[start[1], start[0]] = True
    return from_goals(costs, goal, True)


def _nearest_first(grid: Grid, start: Square) -> list[Square]:
    """The squares to stand on that can be walked to."""
    steps = _steps(grid, start).tolist()
    return sorted(
        ((x, y) for x, y in grid.squares(_standing_room(grid)) if steps[y][x] < FAR), key=lambda at: steps[at[1]][at[0]]
    )


def _main_region(grid: Grid) -> Mask:
    """Where the fight belongs. Not always the largest, which can be the empty outside of a dungeon."""
    ground, room = grid.grounds[1, False], _standing_room(grid)
    rim = ~grid.mask((x, y) for x in range(2, grid.width - 2) for y in range(2, grid.height - 2))
    regions, left = [], room & grid.beside(room) or room
    while left:
        regions.append(ground.regions[next(iter(grid.squares(left & -left)))])
        left &= ~regions[-1]
    if not regions:
        raise ArenaError("the map has no floor")

    def promise(region: Mask) -> tuple[int, ...]:
        doors = region & (grid.where[DOOR] | grid.where[OPEN_DOOR])
        inside = (region & rim).bit_count() < grid.width + grid.height
        return region.bit_count() >= _SMALLEST_ROOM, doors.bit_count(), inside, region.bit_count()

    return max(regions, key=promise) & room
