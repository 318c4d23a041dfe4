"""Levers, plates and gates (GR-11). What they do to the terrain is known to all; `triggers` plays the rest."""

from collections.abc import Iterable, Sequence

import attrs

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Forecast
from arena.engine.actions.slots import Picks, Slot, SlotKind
from arena.engine.features.chain import Chain, foresee, play
from arena.engine.features.feature import GROUND, Feature, moment
from arena.engine.map.squares import Square, gap
from arena.engine.map.terrain import BARS, BOULDER, BY_GLYPH, FLOOR
from arena.engine.state.arrivals import add_prop
from arena.engine.state.battle import Battle
from arena.engine.state.components import Component, Prop, PropKind
from arena.engine.state.events import Did, GroundChanged, Worked
from arena.engine.state.knowledge import emit_at
from arena.engine.state.triggers import TerrainChange, Trigger
from arena.engine.vocabulary import vocabulary_of


@attrs.frozen
class Mechanism(Component, tag="engine.Mechanism"):
    """What a lever or a plate is seen to be joined to."""

    terrain: tuple[TerrainChange, ...] = ()
    gate: tuple[Square, ...] = ()
    ignite: tuple[Square, ...] = ()

    def work(self, chain: Chain) -> None:
        grid = chain.battle.grid
        chain.reshape({at: BY_GLYPH[change.becomes] for change in self.terrain for at in change.squares})
        set_gate(chain, self.gate, any(grid[square] is BARS for square in self.gate))
        chain.ignite(grid.mask(self.ignite), bare_too=True)


@attrs.frozen
class Pressed(Component, tag="engine.Pressed"):
    """The plates that are down, and those that have worked at one `moment`, which none does twice."""

    unknown = True
    squares: tuple[Square, ...] = ()
    moment: int = 0
    worked: tuple[Square, ...] = ()


def set_gate(chain: Chain, squares: Iterable[Square], opened: bool) -> None:
    """It does not shut on a creature, nor on anything pushed under it."""
    battle = chain.battle
    was, becomes = (BARS, FLOOR) if opened else (FLOOR, BARS)
    moving = [square for square in squares if battle.grid[square] is was]
    chain.reshape(dict.fromkeys(moving, becomes))
    moved = battle.grid.mask(square for square in moving if battle.grid[square] is becomes)
    chain.tell("gate", moved, "A gate opens." if opened else "A gate shuts.", "GR-11")


def place_mechanisms(battle: Battle, triggers: Sequence[Trigger]) -> None:
    """Put on the map each lever and plate that a trigger names."""
    placed: dict[Square, str] = {}
    for trigger in triggers:
        if (square := trigger.when.lever or trigger.when.plate) is None:
            continue
        if square not in placed:
            lever = Prop(PropKind.LEVER, "lever", "\\", (square,), note="Pull it from beside it.")
            plate = Prop(PropKind.PLATE, "plate", "o", (square,), note="A creature, boulder, crate or keg presses it.")
            placed[square] = add_prop(battle, lever if trigger.when.lever else plate)
        so_far = battle.get(placed[square], Mechanism)
        joined = Mechanism(so_far.terrain + trigger.terrain, so_far.gate + trigger.gate, so_far.ignite + trigger.ignite)
        battle.put(placed[square], joined)


class PullLever(Action):
    id = "pull"
    label = "Pull a lever"
    group = "Ground"
    help = "Work a lever beside you. It costs what changing weapons does."
    rule = "GR-11"
    purpose = Purpose.OTHER

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return vocabulary_of(battle).handling_blocked(battle, actor)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        here, size = battle.squares[actor], battle.units[actor].size
        levers = [lever for lever, square in _placed(battle, PropKind.LEVER) if gap(here, size, square, 1) <= 1]
        return Slot(SlotKind.ITEM, "Lever", levers, "no lever beside you")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast(foresee(battle, battle.get(picks[0], Mechanism).work))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        vocabulary_of(battle).spend_handling(battle, actor)
        battle.emit(Did(actor, "pulls the lever", rule=self.rule))
        emit_at(battle, battle.grid.mask(battle.all(Prop)[picks[0]].squares), Worked)
        mechanism = battle.get(picks[0], Mechanism)
        play(battle, actor, mechanism.work)
        # Its side knows what it did, even out of sight. Else it would pull again, and shut the gate.
        worked = (*mechanism.gate, *(square for change in mechanism.terrain for square in change.squares))
        for team in battle.terms.alliances[battle.units[actor].team]:
            battle.charts[team] = battle.charts[team].with_terrain({square: battle.grid[square] for square in worked})


def _placed(battle: Battle, kind: PropKind) -> list[tuple[str, Square]]:
    props = battle.all(Prop)
    return [(entity, props[entity].squares[0]) for entity in battle.all(Mechanism) if props[entity].kind is kind]


def _weighed_down(battle: Battle, square: Square) -> bool:
    terrain, lying = battle.grid[square], (who for who in battle.squares if not battle.units[who].flying)
    return terrain is BOULDER or terrain.movable or any(square in battle.body(who) for who in lying)


PULL = PullLever()


class Mechanisms(Feature):
    def actions(self, battle: Battle, actor: str) -> Iterable[Action]:
        return (PULL,) if _placed(battle, PropKind.LEVER) else ()

    def settle(self, battle: Battle) -> None:
        plates = {square: battle.get(plate, Mechanism) for plate, square in _placed(battle, PropKind.PLATE)}
        if not plates:
            return
        down, before = tuple(square for square in plates if _weighed_down(battle, square)), battle.find(GROUND, Pressed)
        # A battle that is only imagined does not know which were down, and takes it that they all were.
        before = before or Pressed(down if battle.round else ())
        worked = before.worked if before.moment == moment(battle) else ()
        sunk = [square for square in down if square not in (*before.squares, *worked)]
        if down != before.squares or not battle.find(GROUND, Pressed):
            battle.put(GROUND, Pressed(down, moment(battle), (*worked, *sunk)))
        for square in sunk:
            emit_at(
                battle,
                battle.grid.bit(square),
                lambda seen: GroundChanged("plate", seen, "A plate sinks.", "GR-11"),
            )
            emit_at(battle, battle.grid.bit(square), Worked)
            play(battle, None, attrs.evolve(plates[square], gate=()).work)
        held = [at for square in down for at in plates[square].gate]
        released = [at for mechanism in plates.values() for at in mechanism.gate if at not in held]
        play(battle, None, lambda chain: set_gate(chain, held, opened=True))
        play(battle, None, lambda chain: set_gate(chain, released, opened=False))
