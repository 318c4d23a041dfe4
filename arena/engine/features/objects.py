"""Things on the map that can be attacked or pushed: doors, planks, crates, kegs, braziers and props (GR-10)."""

from collections.abc import Iterator

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Forecast
from arena.engine.actions.slots import Picks, Slot, SlotKind
from arena.engine.features.chain import Chain, foresee, play
from arena.engine.features.feature import Feature
from arena.engine.features.main_action import MainAction
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square, distance, gap, heading, shifted
from arena.engine.map.terrain import BRAZIER, CHASM, DOOR, EXIT, ICE
from arena.engine.state.battle import Battle
from arena.engine.state.components import Prop
from arena.engine.state.events import Did
from arena.engine.state.occupancy import taken
from arena.engine.vocabulary import vocabulary_of


def breakable(battle: Battle) -> Mask:
    """The squares with something that a blow can damage."""
    sturdy = (square for prop in battle.all(Prop).values() if prop.health for square in prop.squares)
    return battle.grid.breakable | battle.grid.mask(sturdy)


def _name_at(battle: Battle, square: Square) -> str:
    sturdy = (prop.name for prop in battle.all(Prop).values() if prop.health and square in prop.squares)
    return next(sturdy, battle.grid[square].name)


class Break(MainAction):
    """Nothing is rolled. Whoever stands on planks is in the way of a blow at them."""

    id = "break"
    label = "Attack an object"
    group = "Ground"
    help = "Strike or shoot a keg, crate, door, planks or the like. It cannot miss. Doors and planks take two blows."
    rule = "GR-10"
    purpose = Purpose.OTHER

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        grid, here, size = battle.grid, battle.squares[actor], battle.units[actor].size
        within = grid.looks[here, size][0] & grid.near[here, size, vocabulary_of(battle).object_range(battle, actor)]
        targets = within & breakable(battle) & ~battle.bodies()
        return Slot(SlotKind.AREA, "Aim", grid.squares(targets), "nothing to break in range")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast(foresee(battle, lambda chain: chain.hit(battle.grid.bit(picks[0]))), area=(picks[0],))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        apart = gap(battle.squares[actor], battle.units[actor].size, picks[0], 1)
        vocabulary_of(battle).spend_attack(battle, actor, apart)
        battle.emit(Did(actor, f"attacks the {_name_at(battle.known(), picks[0])}", rule=self.rule))
        play(battle, actor, lambda chain: chain.hit(battle.grid.bit(picks[0])))


def _landing(battle: Battle, actor: str, square: Square) -> Square | None:
    """Where a push takes it. A brazier only tips over; the others slide on over ice."""
    grid, landing = battle.grid, None
    direction = heading(min(battle.body(actor), key=lambda part: distance(part, square)), square)
    filled = taken(battle) | grid.mask(part for who in battle.squares for part in battle.body(who))
    while landing is None or grid[landing] is ICE:
        ahead = shifted(landing or square, direction)
        terrain = grid[ahead]
        if grid[square] is BRAZIER:
            return ahead if terrain.cost or terrain.burns or terrain.toughness else None
        if terrain is not CHASM and (not terrain.cost or terrain in (DOOR, EXIT) or filled & grid.bit(ahead)):
            break
        landing = ahead
    return landing


def _push(chain: Chain, actor: str, square: Square) -> None:
    grid = chain.battle.grid
    thing, landing = grid[square], _landing(chain.battle, actor, square)
    if landing is None or not thing.movable:
        return
    chain.clear(grid.bit(square))
    if thing is BRAZIER:
        chain.ignite(grid.bit(landing), bare_too=True)
    elif grid[landing] is not CHASM:
        chain.set_down(thing, landing)


class Push(MainAction):
    id = "push_object"
    label = "Push an object"
    group = "Ground"
    help = "Move a keg or a crate one square away from you, or tip a brazier over to set the square beyond alight."
    rule = "GR-10"
    purpose = Purpose.OTHER

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        grid = battle.grid
        beside = grid.squares(grid.near[battle.squares[actor], battle.units[actor].size, 1] & grid.movable)
        options = [square for square in beside if _landing(battle, actor, square)]
        return Slot(SlotKind.SQUARE, "Push", options, "nothing beside you has room to move")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        landing = _landing(battle, actor, picks[0]) or picks[0]
        return Forecast(foresee(battle, lambda chain: _push(chain, actor, picks[0])), area=(landing,))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        thing = battle.known().grid[picks[0]]
        battle.emit(Did(actor, f"{'tips over' if thing is BRAZIER else 'pushes'} the {thing.name}", rule=self.rule))
        play(battle, actor, lambda chain: _push(chain, actor, picks[0]))


BREAK, PUSH = Break(), Push()


class Objects(Feature):
    def actions(self, battle: Battle, actor: str) -> Iterator[Action]:
        if breakable(battle):
            yield BREAK
        if battle.grid.movable:
            yield PUSH
