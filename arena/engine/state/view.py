"""What one side sees and remembers: all that a player, human or AI, is given."""

from collections.abc import Mapping
from types import MappingProxyType

import attrs

from arena.engine.errors import ArenaError, nearest
from arena.engine.map.distances import FAR
from arena.engine.map.squares import Square, gap, ring
from arena.engine.map.terrain import Cover
from arena.engine.state.battle import Battle
from arena.engine.state.components import Condition, Down, Out, Prop
from arena.engine.state.conditions import conditions_of
from arena.engine.state.objectives import objectives_of
from arena.engine.state.picture import tags_of
from arena.engine.state.summaries import Gauge, Menace
from arena.engine.state.terms import Objective


@attrs.frozen
class Creature:
    id: str
    name: str
    team: str
    square: Square | None
    """For an enemy out of sight, where it was last seen, if it ever was."""
    size: int
    hp: int
    max_hp: int
    visible: bool
    down: bool


@attrs.frozen
class TeamView:
    """What every side knows of a team."""

    name: str
    allied: bool
    objectives: tuple[Objective, ...]
    held: int
    """The rounds for which it has held its ground."""
    waves: tuple[int, ...]
    """The rounds in which its reinforcements arrive."""


class View:
    __slots__ = ("known", "team")

    def __init__(self, known: Battle, team: str) -> None:
        self.known = known
        """The battle with all that the side cannot know taken out. It has no dice, and is not to be changed."""
        self.team = team

    @property
    def round(self) -> int:
        return self.known.round

    @property
    def ruleset(self) -> str:
        return self.known.terms.ruleset

    @property
    def map(self) -> tuple[str, ...]:
        """Rows of terrain glyphs."""
        return self.known.grid.rows

    @property
    def objectives(self) -> tuple[Objective, ...]:
        return objectives_of(self.known, self.team)

    @property
    def teams(self) -> dict[str, TeamView]:
        known = self.known
        return {
            name: TeamView(
                name,
                name in known.terms.alliances[self.team],
                objectives_of(known, name),
                known.held[name],
                tuple(arrives for team, arrives in known.waves if team == name),
            )
            for name in known.teams
        }

    @property
    def round_limit(self) -> int:
        return self.known.terms.round_limit

    @property
    def props(self) -> Mapping[str, Prop]:
        return MappingProxyType(self.known.all(Prop))

    @property
    def in_sight(self) -> list[Square]:
        return list(self.known.grid.squares(self.known.fields[self.team][0]))

    @property
    def creatures(self) -> tuple[Creature, ...]:
        """Everyone not known to be out of the fight, in initiative order."""
        return tuple(self.creature(who) for who in self.known.order if who not in self.known.all(Out))

    @property
    def allies(self) -> tuple[Creature, ...]:
        """The standing creatures of the team, and of those allied with it."""
        return tuple(one for one in self.creatures if self.known.on_side(one.id, self.team) and not one.down)

    @property
    def enemies(self) -> tuple[Creature, ...]:
        """Those standing in sight."""
        in_sight = (one for one in self.creatures if one.visible and not one.down)
        return tuple(one for one in in_sight if not self.known.on_side(one.id, self.team))

    def creature(self, who: str) -> Creature:
        known = self.known
        if who not in known.units:
            raise self._unknown(who)
        unit, health, square = known.units[who], known.health[who], known.squares.get(who)
        visible, down = square is not None, who in known.all(Down)
        if not visible and (sighting := known.memory[self.team].get(who)):
            square, down = sighting.square, sighting.down
        return Creature(who, unit.name, unit.team, square, unit.size, health.hp, health.maximum, visible, down)

    def conditions(self, who: str) -> tuple[Condition, ...]:
        return conditions_of(self.known, who) if self.creature(who).visible else ()

    def gauges(self, who: str) -> tuple[Gauge, ...]:
        return tuple(self.known.rules.gauges(self.known, who)) if self.creature(who).visible else ()

    def tags(self, who: str) -> tuple[str, ...]:
        return tuple(tag.text for tag in tags_of(self.known, who)) if self.creature(who).visible else ()

    def menace(self, who: str) -> Menace:
        return self.known.rules.menace(self.known, self.creature(who).id)

    def cover(self, attacker: str, target: str, origin: Square | None = None, at: Square | None = None) -> int:
        """0 for none, 1 for half and 2 for three-quarters."""
        here, there = self.creature(attacker).square, self.creature(target).square
        here, there = origin or here, at or there
        return int(self.known.cover(attacker, target, here, there)) if here and there else 0

    def path(self, who: str, square: Square) -> tuple[Square, ...] | None:
        """The steps of a cheapest walk there over any number of turns, as if nobody were in the way."""
        grid, at, goal = self.known.grid, self.creature(who).square, (square[0], square[1])
        ground = grid.grounds[self.known.units[who].ground_key]
        if at is None or goal not in grid or (at != goal and not ground.cost(goal)):
            return None
        field, steps = ground.towards[grid.mask([goal])], []
        while at != goal:
            # Each square's figure counts its own cost and not the goal's, so the lowest is the cheapest way on.
            ways = [
                (field[y * grid.width + x], abs(x - goal[0]) + abs(y - goal[1]), (x, y))
                for x, y in ring(at)
                if (x, y) in grid
            ]
            left, _, at = min(ways)
            if left >= FAR:
                return None
            steps.append(at)
        return tuple(steps)

    def walking_distance(self, who: str, square: Square) -> int | None:
        """The movement points of that path."""
        path = self.path(who, square)
        return None if path is None else sum(map(self.known.grid.grounds[self.known.units[who].ground_key].cost, path))

    def _unknown(self, who: object) -> ArenaError:
        if isinstance(who, Creature):
            return ArenaError(f"expected a creature's id, such as {who.id!r}, not the Creature itself")
        return ArenaError(f"there is no creature {who!r:.60}{nearest(str(who), self.known.units)}")

    def win_chance(self) -> float:
        """The side's chance to win from what it knows, if the tactician played on for everyone. A draw counts half."""
        return self.known.win_chance(self.team)

    def sees(self, a: Square, b: Square) -> bool:
        grid = self.known.grid
        return a in grid and b in grid and grid.sees(a, b)

    def threat(self, attacker: str, target: str, origin: Square | None = None, at: Square | None = None) -> float:
        """The damage that one can expect to deal another in a turn, from their squares or from others."""
        known = self.known
        if attacker not in known.units or target not in known.units:
            raise self._unknown(target if attacker in known.units else attacker)
        here = origin or known.squares.get(attacker) or (origin := self.creature(attacker).square)
        there = at or known.squares.get(target) or (at := self.creature(target).square)
        if here is None or there is None:
            return 0.0
        size, target_size = known.units[attacker].size, known.units[target].size
        apart = gap(here, size, there, target_size)
        if apart <= 1:
            return known.rules.threat(known, attacker, target, 1, Cover.NONE)
        if not known.grid.sees(here, there, size, target_size):
            return 0.0
        return known.rules.threat(known, attacker, target, apart, known.cover(attacker, target, origin, at))
