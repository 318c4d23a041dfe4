"""What follows from a blow or a flame on the ground: fire, blasts, collapses and collisions (GR-8 to GR-10).

The same code plays a chain and forecasts it. The ground rolls no dice, so all that moves and breaks is settled
first. Only then are the hazards rolled, or their odds worked out.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce

import attrs

from arena.engine.actions.forecast import Alter, Effect, Endanger, Heal, Remove, Shift
from arena.engine.actions.movement import relocate, reshape_all, slide
from arena.engine.features.combining import both, forecast_status, share_of_health, with_chance
from arena.engine.features.feature import GROUND
from arena.engine.features.fields import add_field, remove_squares, update_smoke
from arena.engine.features.rockfalls import FALLING_ROCKS
from arena.engine.map.grid import Grid
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Direction, Square, distance, heading
from arena.engine.map.terrain import BY_GLYPH, CHASM, FLOOR, ICE, KEG, OIL, SHALLOWS, UNDERGROWTH, Terrain
from arena.engine.state.battle import Battle
from arena.engine.state.components import Component, Fate, Out, Prop, PropKind, Status
from arena.engine.state.events import GroundChanged, Shoved
from arena.engine.state.hazard import Hazard
from arena.engine.state.health import retire
from arena.engine.state.knowledge import emit_at
from arena.engine.state.occupancy import prop_squares, props, taken
from arena.engine.state.relics import Relic
from arena.engine.vocabulary import vocabulary_of

FLAMES = Hazard("the flames", "light", "fire", avoidable=False, rule="GR-8")
BLAST = Hazard("the blast", "heavy", "fire", rule="GR-10")
COLLISION = Hazard("the collision", "light", "impact", avoidable=False, rule="GR-10")
BLAST_BLOWS = 2
"""What a blast counts for against something that breaks."""


@attrs.frozen
class Covered(Component, tag="engine.Covered"):
    """The terrain under each keg or crate that was pushed onto something other than floor."""

    glyphs: tuple[tuple[Square, str], ...] = ()


def flammable(battle: Battle) -> Mask:
    """The squares that can catch fire."""
    return fuel(battle.grid, battle.all(Prop).values())


def fuel(grid: Grid, lying: Iterable[Prop]) -> Mask:
    webs = (square for prop in lying if prop.burns for square in prop.squares)
    return (grid.flammable | grid.mask(webs)) & ~grid.where[SHALLOWS]


def with_pools(grid: Grid, squares: Mask) -> Mask:
    """These squares, and all the oil that is joined to any of them that is oil."""
    oil, pool = grid.where[OIL], 0
    edge = squares & oil
    while edge:
        pool |= edge
        edge = grid.beside(edge) & oil & ~pool
    return squares | pool


class Chain:
    """One cause and all that comes of it. Use `play` or `foresee`."""

    def __init__(self, battle: Battle, source: str | None, real: bool) -> None:
        self.battle, self.source, self.real = battle, source, real
        self.until = battle.round + 1
        """The round at whose end the fire and smoke that it makes are over."""
        self.hazards: list[tuple[str, Hazard]] = []
        self.heals: list[tuple[str, int]] = []
        """Each a creature, and a percentage of its full health."""
        self.statuses: list[tuple[str, Status, int]] = []
        self.relics: list[Relic] = []
        """Those that have had a part in it."""
        self.altered: dict[str, Mask] = {}
        self.plunged: list[str] = []
        self._kegs: Mask = 0

    def on(self, squares: Mask) -> list[str]:
        """Everyone with a square there, standing or down."""
        near, units = self.battle.grid.near, self.battle.units
        return [who for who, square in self.battle.squares.items() if squares & near[square, units[who].size, 0]]

    def tell(self, what: str, squares: Mask, text: str, rule: str) -> None:
        """Note a change to some squares, for the log or the forecast."""
        if squares and self.real:
            emit_at(self.battle, squares, lambda seen: GroundChanged(what, seen, text, rule))
        elif squares:
            self.altered[what] = self.altered.get(what, 0) | squares

    def reshape(self, changes: Mapping[Square, Terrain]) -> None:
        """Change terrain. Nothing solid appears under a creature, and whoever is left over a chasm falls in."""
        battle = self.battle
        filled = battle.grid.mask(square for who in battle.squares for square in battle.body(who))
        changes = {
            square: terrain
            for square, terrain in changes.items()
            if terrain is not battle.grid[square]
            and (terrain.cost or terrain is CHASM or not filled & battle.grid.bit(square))
        }
        if not changes:
            return
        if self.real:
            reshape_all(battle, changes)
        else:
            battle.set_grid(battle.grid.with_terrain(changes))
            for square, terrain in changes.items():
                self.tell(terrain.glyph, battle.grid.bit(square), "", "")
        gone = battle.grid.mask(square for square, terrain in changes.items() if terrain in (CHASM, SHALLOWS))
        for entity in props(battle, PropKind.FIRE) if gone else ():
            remove_squares(battle, entity, gone)
        for who in self.on(gone & battle.grid.where[CHASM]):
            if not battle.units[who].flying:
                self._plunge(who)

    def clear(self, squares: Mask) -> None:
        """What is on these squares is burnt, broken or moved away, and leaves what was under it."""
        covered, grid = dict(self.battle.get(GROUND, Covered).glyphs), self.battle.grid
        changes = {square: BY_GLYPH[covered.pop(square, grid[square].leaves)] for square in grid.squares(squares)}
        if self.battle.find(GROUND, Covered):
            self.battle.put(GROUND, Covered(tuple(covered.items())))
        for entity in props(self.battle, PropKind.CRACKS):
            remove_squares(self.battle, entity, squares)
        self.reshape(changes)

    def set_down(self, terrain: Terrain, square: Square) -> None:
        """Put a keg or a crate on a square, over what is there."""
        if (under := self.battle.grid[square]) is not FLOOR:
            self.battle.put(GROUND, Covered((*self.battle.get(GROUND, Covered).glyphs, (square, under.glyph))))
        self.reshape({square: terrain})
        self._kegs |= prop_squares(self.battle, PropKind.FIRE) & self.battle.grid.where[KEG]

    def ignite(self, squares: Mask, bare_too: bool = False) -> None:
        """Fire reaches these squares. With `bare_too`, even those that have nothing to burn are set alight."""
        battle, grid = self.battle, self.battle.grid
        kindling = flammable(battle)
        if bare_too:
            kindling |= grid.grounds[1, False].open & ~(grid.where[SHALLOWS] | grid.where[ICE])
        lit = with_pools(grid, squares & kindling) & ~prop_squares(battle, PropKind.FIRE)
        self._kegs |= squares & grid.where[KEG]
        if lit:
            self.tell("fire", lit, "Flames spring up.", "GR-8")
            add_field(battle, PropKind.FIRE, lit, self.until)
            for entity in [entity for entity, prop in battle.all(Prop).items() if prop.burns]:
                remove_squares(battle, entity, lit)
            self.smoke(lit & grid.where[UNDERGROWTH])
        if melted := squares & grid.where[ICE]:
            self.tell("melt", melted, "Ice melts.", "GR-8")
            self.reshape(dict.fromkeys(grid.squares(melted), SHALLOWS))

    def hit(self, squares: Mask, blows: int = 1) -> None:
        """Damage reaches whatever can break on these squares."""
        battle, grid = self.battle, self.battle.grid
        self._kegs |= squares & grid.where[KEG]
        struck = squares & grid.breakable & ~grid.where[KEG]
        cracked = prop_squares(battle, PropKind.CRACKS)
        broken = grid.mask(at for at in grid.squares(struck) if grid[at].toughness <= blows) | struck & cracked
        if dented := struck & ~broken:
            self.tell("crack", dented, "Wood cracks.", "GR-10")
            cracks = tuple(grid.squares(cracked | dented))
            battle.put("cracks", Prop(PropKind.CRACKS, "cracks", "'", cracks, note="One more blow breaks it."))
        if broken:
            self.tell("break", broken, "Wood splinters and gives way.", "GR-10")
            self.clear(broken)
        for entity, prop in battle.all(Prop).items():
            if prop.health and squares & (body := grid.mask(prop.squares)):
                if prop.health > blows:
                    self.tell("crack", body, f"The {prop.name} is damaged.", "GR-10")
                    battle.put(entity, attrs.evolve(prop, health=prop.health - blows))
                else:
                    self.tell("break", body, f"The {prop.name} is destroyed.", "GR-10")
                    battle.erase(entity)

    def throw(self, who: str, direction: Direction, squares: int, rule: str = "GR-10") -> None:
        """Force a standing creature along, with the slide, fall or collision that it ends in."""
        battle = self.battle
        if not battle.standing(who):
            return
        route = slide(battle, who, direction, squares)
        if route.path and self.real:
            battle.emit(Shoved(who, len(route.path), rule=rule))
            relocate(battle, who, route.path[-1])
        elif route.path:
            battle.place(who, route.path[-1])
            if not battle.units[who].flying and who in self.on(prop_squares(battle, PropKind.TRAP)):
                self.hazards.append((who, FALLING_ROCKS))
        if route.plunges:
            self._plunge(who)
        elif route.blocked:
            self.collide(who, route.blocked)

    def collide(self, who: str, square: Square) -> None:
        """A creature was stopped short of having its top left on this square."""
        battle = self.battle
        into = battle.grid.near[square, battle.units[who].size, 0]
        others = [other for other in self.on(into) if other != who and battle.standing(other)]
        self.hazards += [(one, COLLISION) for one in (who, *others)]
        self._kegs |= into & battle.grid.where[KEG]

    def _plunge(self, who: str) -> None:
        self.plunged.append(who)
        if self.real:
            retire(self.battle, who, Fate.PLUNGED, self.source, "GR-6")
        else:
            self.battle.put(who, Out(Fate.PLUNGED, self.battle.squares[who]))
            self.battle.place(who, None)

    def smoke(self, squares: Mask) -> None:
        if squares and self.real:
            add_field(self.battle, PropKind.SMOKE, squares, self.until)
        elif squares:
            self.tell("smoke", squares, "", "")

    def explode(self) -> None:
        """The kegs that are set off together blow at once, and then those that they set off."""
        battle = self.battle
        while kegs := self._kegs & battle.grid.where[KEG]:
            self._kegs, area, thrown = 0, 0, dict[str, Direction]()
            for keg in battle.grid.squares(kegs):
                area |= battle.grid.near[keg, 1, 1]
                for who in self.on(battle.grid.near[keg, 1, 1]):
                    self.hazards.append((who, BLAST))
                    thrown.setdefault(who, heading(keg, min(battle.body(who), key=lambda at: distance(at, keg))))
            blasts = "A powder keg explodes." if kegs.bit_count() == 1 else "Powder kegs explode."
            self.tell("blast", area, blasts, "GR-10")
            self.clear(kegs)
            for who, direction in thrown.items():
                self.throw(who, direction, 1)
            self.hit(area, BLAST_BLOWS)
            self.ignite(area)
            self.smoke(area & ~battle.grid.solid)

    def effects(self, before: Battle) -> Iterator[Effect]:
        battle, vocabulary = self.battle, vocabulary_of(self.battle)
        for who in dict.fromkeys(who for who, _ in self.hazards if who in battle.squares):
            harms = [vocabulary.hazard_harm(battle, who, hazard) for victim, hazard in self.hazards if victim == who]
            yield reduce(lambda first, second: both(battle, first, second), harms)
        for who, percent in self.heals:
            health = battle.health[who]
            yield Heal(
                who, min(share_of_health(battle, who, percent), health.maximum - health.hp), not battle.standing(who)
            )
        yield from (forecast_status(battle, *given) for given in self.statuses if battle.standing(given[0]))
        yield from (Remove(who, 1.0, "into the chasm") for who in self.plunged)
        yield from (Shift(who, square) for who, square in battle.squares.items() if square != before.squares[who])
        yield from (Alter(what, tuple(battle.grid.squares(squares))) for what, squares in self.altered.items())
        burning = prop_squares(battle, PropKind.FIRE)
        for who in self.on(burning):
            if who in self.on(self.altered.get("fire", 0)) or battle.squares[who] != before.squares[who]:
                yield self._in_fire(who, burning)

    def _in_fire(self, who: str, burning: Mask) -> Endanger:
        battle, unit, grid = self.battle, self.battle.units[who], self.battle.grid
        ground = grid.grounds[unit.ground_key]
        ways_out = grid.near[battle.squares[who], 1, 1] & ground.open & ~ground.covering(burning | taken(battle, who))
        falls = not unit.flying and any(
            grid[at].leaves == CHASM.glyph and burning & grid.bit(at) for at in battle.body(who)
        )
        return Endanger(who, vocabulary_of(battle).hazard_harm(battle, who, FLAMES).odds.mean, falls, not ways_out)


def play(battle: Battle, source: str | None, cause: Callable[[Chain], object]) -> None:
    """Set off a chain on the true battle."""
    chain = Chain(battle, source, real=True)
    cause(chain)
    chain.explode()
    for who, hazard in chain.hazards:
        if who in battle.squares:
            vocabulary_of(battle).suffer(battle, who, hazard, source)
    for who, percent in chain.heals:
        if who in battle.squares:
            vocabulary_of(battle).heal(battle, who, share_of_health(battle, who, percent), source)
    for who, status, rounds in chain.statuses:
        if battle.standing(who):
            vocabulary_of(battle).give_status(battle, who, status, rounds, source)
    update_smoke(battle)


def foresee(battle: Battle, cause: Callable[[Chain], object], chance: float = 1.0) -> tuple[Effect, ...]:
    """What `play` would do, if it happens with that chance."""
    chain = Chain(battle.clone(), None, real=False)
    cause(chain)
    chain.explode()
    return tuple(effect if chance == 1 else with_chance(effect, chance) for effect in chain.effects(battle))
