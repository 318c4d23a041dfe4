"""What the tactician tries where the ground acts, and which squares it keeps off. Forecasts judge each try."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from arena.ai.tactics.danger import Foe
from arena.ai.tactics.values import Values
from arena.engine.actions.action import Action
from arena.engine.actions.slots import Picks, SlotKind
from arena.engine.features.chain import BLAST, FLAMES, flammable, with_pools
from arena.engine.features.fire import THROW, catching
from arena.engine.features.registry import ground_dangers
from arena.engine.map.masks import Mask
from arena.engine.map.squares import DIRECTIONS, Square, distance, shifted
from arena.engine.map.terrain import BRAZIER, CHASM, ICE, KEG, OIL, PLANKS
from arena.engine.state.battle import Battle
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.hazard import Hazard
from arena.engine.state.occupancy import prop_squares, props
from arena.engine.vocabulary import vocabulary_of

_MOST_TARGETS = 4
_MOST_SQUARES = 5
_MIGHT_HAPPEN = 0.3
"""How much it counts that a square is about to catch, or lies beside a keg that an enemy could set off."""


def square_costs(values: Values, foes: Sequence[Foe]) -> list[tuple[Mask, float]]:
    """Squares, and what it costs the actor to end its turn with any of its body on one."""
    known, actor, grid = values.known, values.actor, values.known.grid

    def cost(hazard: Hazard | None) -> float:
        if hazard is None:
            return 0.0 if known.units[actor].flying else 2 * values.kill_value(actor)
        return values.harm(vocabulary_of(known).hazard_harm(known, actor, hazard)) * values.temper.hazard

    costs = [(danger.squares, cost(danger.hazard)) for danger in ground_dangers(known)]
    if soon := catching(known):
        costs += [(soon, _MIGHT_HAPPEN * cost(FLAMES)), (soon & grid.where[PLANKS], _MIGHT_HAPPEN * cost(None) / 2)]
    if values.foes and grid.where[KEG]:
        costs.append((grid.grounds[1, False].spread(grid.where[KEG]), _MIGHT_HAPPEN * values.wariness * cost(BLAST)))
    if grid.where[CHASM] and not known.units[actor].flying:
        costs += _shoving_costs(values, foes)
    return costs


def _shoving_costs(values: Values, foes: Sequence[Foe]) -> Iterator[tuple[Mask, float]]:
    """For each enemy, the squares from which it could shove the actor into a chasm next turn, over ice too."""
    known, actor = values.known, values.actor
    ground, ice = known.grid.grounds[1, False], known.grid.where[ICE]
    ledges = {}
    for x, y in DIRECTIONS:
        ledge = edge = ground.shift(known.grid.where[CHASM], (-x, -y))
        while edge := ground.shift(edge & ice, (-x, -y)):
            ledge |= edge
        ledges[x, y] = ledge & ground.open
    price = values.temper.ledge * values.wariness * values.kill_value(actor)
    for foe in foes:
        squares = reduce(or_, (ledge & ground.shift(foe.stands, way) for way, ledge in ledges.items()))
        if squares and foe.size >= known.units[actor].size:
            yield squares, price * vocabulary_of(known).check_chance(known, foe.id, "might", "fair")


def _targets(values: Values) -> Mask:
    """What might hurt an enemy if it were struck or lit: the ground under one, its pool of oil, and kegs."""
    known, grid = values.known, values.known.grid
    foes, spread = known.opposed(values.actor), grid.grounds[1, False].spread
    kegs = grid.where[KEG] if grid.where[KEG] & spread(spread(foes)) else 0
    return with_pools(known.grid, foes & flammable(known)) | kegs


def _nearest_foes(values: Values, squares: Mask, most: int) -> list[Square]:
    foes = list(values.foes.values())
    ranked = values.known.grid.squares(squares if foes else 0)
    return sorted(ranked, key=lambda square: min([distance(square, foe) for foe in foes]))[:most]


def ground_picks(values: Values, known: Battle, action: Action, barrier: Mask) -> list[Picks]:
    """For breaking, lighting, pushing and pulling. `known` has the actor on the square in question."""
    slot = action.slot(known, values.actor, ())
    if slot is None or not slot.options:
        return []
    if slot.kind is not SlotKind.AREA:
        return [(pick,) for pick in slot.options] if values.foes or barrier else []
    grid = known.grid
    options = grid.mask(slot.options)
    targets = options & _targets(values)
    squares = _nearest_foes(values, targets & ~grid.where[OIL], _MOST_TARGETS)
    squares += _nearest_foes(values, targets & grid.where[OIL], 2) + list(grid.squares(options & barrier))[:1]
    return [(square,) for square in squares]


def ground_squares(values: Values, points: int) -> list[Square]:
    """Within these points, where it could stand to use the ground against an enemy."""
    reach = values.known.reach(values.actor)
    places = (reach.flood.nearest(reach.ends & place) for place in _places(values) if not place & reach.flood.rings[0])
    squares = [next(iter(values.known.grid.squares(found))) for cost, found in places if found and cost <= points]
    return list(dict.fromkeys(squares))[:_MOST_SQUARES]


def _places(values: Values) -> Iterator[Mask]:
    known, grid, actor = values.known, values.known.grid, values.actor
    perils = grid.where[CHASM]
    covering = grid.grounds[known.units[actor].ground_key].covering
    if known.terms.ground_acts:
        perils |= grid.where[KEG] | grid.where[ICE] | prop_squares(known, PropKind.FIRE)
        shot = max(THROW, vocabulary_of(known).object_range(known, actor))
        for target in _nearest_foes(values, _targets(values), 2):
            within = grid.looks[target, 1][0] & grid.near[target, 1, shot if grid[target] is KEG else THROW]
            yield covering(within) & ~covering(grid.near[target, 1, 1])
    for foe, square in values.foes.items() if perils or grid.where[BRAZIER] else ():
        for way in DIRECTIONS if known.units[foe].size == 1 else ():
            if perils & grid.mask([shifted(square, way)]):
                yield covering(grid.mask([shifted(square, way, -1)]))
            if grid[shifted(square, way)] is BRAZIER:
                yield covering(grid.mask([shifted(square, way, 2)]))
    for lever in props(known, PropKind.LEVER).values() if known.all(Prop) else ():
        yield covering(grid.near[lever.squares[0], 1, 1])
