"""Walking square by square, and being moved."""

from collections.abc import Mapping

import attrs

from arena.engine.map.flood import Path
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Direction, Square, distance, footprint, shifted
from arena.engine.map.terrain import CHASM, DOOR, ICE, OPEN_DOOR, Terrain
from arena.engine.state.battle import Battle, Step
from arena.engine.state.components import Fate, PropKind
from arena.engine.state.events import Collided, Did, Entry, Moved, Reshaped, Shoved, Spotted
from arena.engine.state.health import retire
from arena.engine.state.knowledge import look, look_after_move, reveal
from arena.engine.state.occupancy import fits, nearest_room, prop_squares, props, taken
from arena.engine.state.reach import step_cost


def reshape(battle: Battle, square: Square, terrain: Terrain) -> None:
    """Change one square of the map."""
    reshape_all(battle, {square: terrain})


def reshape_all(battle: Battle, changes: Mapping[Square, Terrain]) -> None:
    """Change several squares at once."""
    battle.set_grid(battle.grid.with_terrain(changes))
    look(battle)
    for square, terrain in changes.items():
        witnesses = tuple(team for team in battle.teams if battle.fields[team][0] & battle.grid.bit(square))
        battle.news.append(Entry(Reshaped(square, terrain.glyph), witnesses))


def _enter(battle: Battle, who: str, to: Square) -> None:
    origin, unit = battle.squares[who], battle.units[who]
    size = battle.grid.grounds[unit.ground_key].size_at(to) if unit.full_size and to != origin else unit.size
    if size != unit.size:
        battle.set_creature(attrs.evolve(unit, size=size), battle.sheets[who])
    if doors := battle.grid.where[DOOR] & battle.grid.near[to, size, 0]:
        for door in battle.grid.squares(doors):
            reshape(battle, door, OPEN_DOOR)
    battle.place(who, to)
    look_after_move(battle, who, origin)
    battle.emit(Moved(who, to))


def _spring_trap(battle: Battle, who: str) -> bool:
    if battle.units[who].flying:
        return False
    body = battle.body(who)
    for entity, trap in props(battle, PropKind.TRAP).items():
        if trap.squares[0] in body:
            battle.erase(entity)
            battle.emit(Did(who, "sets off a rockfall", rule="GR-6"))
            battle.rules.rockfall(battle, who)
            return True
    return False


def relocate(battle: Battle, who: str, to: Square) -> None:
    """Put a creature somewhere without walking: on the nearest free square, if someone unseen is there."""
    _enter(battle, who, nearest_room(battle, battle.units[who], to) or battle.squares[who])
    battle.rules.displaced(battle, who)
    if who in battle.squares:
        _spring_trap(battle, who)


@attrs.frozen
class Slide:
    """Where forced movement ends."""

    path: Path
    plunges: bool = False
    """Its next square is a chasm."""
    blocked: Square | None = None
    """Its next square, if something solid or someone stopped it."""


def slide(battle: Battle, who: str, direction: Direction, squares: int) -> Slide:
    """How far a push would carry a creature before something stops it. It changes nothing."""
    unit, here = battle.units[who], battle.squares[who]
    path: list[Square] = []
    while direction != (0, 0) and (len(path) < squares or (path and battle.grid[here] is ICE and not unit.flying)):
        here = shifted(here, direction)
        if not fits(battle, unit, here):
            under = [battle.grid[square] for square in footprint(here, unit.size)]
            open_drop = CHASM in under and all(terrain is CHASM or terrain.cost for terrain in under)
            return Slide(tuple(path), open_drop and not unit.flying, None if open_drop else here)
        path.append(here)
    return Slide(tuple(path))


def shove(battle: Battle, who: str, direction: Direction, squares: int, source: str | None, rule: str = "") -> Slide:
    """Force a creature along. It provokes nothing, but a chasm or a rockfall does its work."""
    route = slide(battle, who, direction, squares)
    if route.path:
        battle.emit(Shoved(who, len(route.path), rule=rule))
        relocate(battle, who, route.path[-1])
    if route.plunges:
        retire(battle, who, Fate.PLUNGED, source, "GR-6")
    elif route.blocked and battle.terms.ground_acts and who in battle.squares:
        battle.emit(Collided(who, route.blocked, source, rule="GR-10"))
    return route


@attrs.frozen
class Walk(Step, tag="engine.Walk"):
    """The rest of a move. It ends early when the walker reveals or runs into an enemy, or is stopped."""

    who: str
    path: Path
    paid: bool = True
    """Whether it spends the turn's movement, as opposed to being part of an action."""
    heedless: bool = False
    """Whether it goes on past a newly seen enemy, as a charge does."""
    haven: Square | None = None
    """The last free square, to fall back to if the walk ends on an ally."""
    provoked: bool = False
    """Whatever interrupts the next step has already had its chance."""

    @property
    def walking(self) -> bool:
        return True

    def run(self, battle: Battle) -> None:
        who, rules = self.who, battle.rules
        if not battle.standing(who):
            return
        unit = battle.units[who]
        ground = battle.grid.grounds[unit.ground_key]
        haven, spotted = self.haven or battle.squares[who], None
        movement = battle.movement_left(who) if self.paid else None
        points = movement.points if movement else 0
        filled, traps = taken(battle, who), prop_squares(battle, PropKind.TRAP)
        for index, to in enumerate(self.path):
            origin = battle.squares[who]
            cost = step_cost(battle, who, to, movement) if movement else 0
            body = battle.grid.near[to, ground.size_at(to), 0]
            walkable = cost if movement else ground.cost(to)
            if (
                not walkable
                or distance(origin, to) != 1
                or cost > points
                or (body & filled and self._bumps(battle, body))
            ):
                break
            if not (self.provoked and index == 0) and (interruptions := rules.before_step(battle, who, to)):
                battle.push(*interruptions, attrs.evolve(self, path=self.path[index:], haven=haven, provoked=True))
                return
            if not rules.permit_step(battle, who, to):
                break
            seen = battle.seen[unit.team]
            if cost:
                points -= cost
                battle.spend(cost)
            _enter(battle, who, to)
            if not body & filled:
                haven = to
            consequences = rules.after_step(battle, who, origin)
            if not self.heedless and battle.seen[unit.team] is not seen:
                spotted = spotted or min(battle.seen[unit.team] - seen, default=None)
            rest = () if spotted and haven == to else self.path[index + 1 :]
            if spotted and haven == to:
                battle.emit(Spotted(who, spotted))
            if consequences or body & traps or battle.terms.ground_acts:
                trap = [SpringTrap(who)] if body & traps and not unit.flying else []
                later = attrs.evolve(self, path=() if trap else rest, haven=haven, provoked=False)
                battle.push(*trap, *consequences, later)
                return
            if not rest or not battle.standing(who):
                break
        if battle.standing(who) and battle.grid.near[battle.squares[who], battle.units[who].size, 0] & filled:
            relocate(battle, who, haven)

    def _bumps(self, battle: Battle, body: Mask) -> bool:
        """Whether an enemy or a fixture is in the way. An enemy that was hiding there is found."""
        for enemy in battle.enemies(self.who):
            if body & battle.grid.near[battle.squares[enemy], battle.units[enemy].size, 0]:
                reveal(battle, enemy, battle.units[self.who].team)
                battle.emit(Did(self.who, "runs into", enemy, rule="GR-2"))
                return True
        return bool(body & prop_squares(battle, PropKind.FIXTURE))


@attrs.frozen
class SpringTrap(Step, tag="engine.Underfoot"):
    who: str

    def run(self, battle: Battle) -> None:
        if self.who in battle.squares:
            _spring_trap(battle, self.who)
