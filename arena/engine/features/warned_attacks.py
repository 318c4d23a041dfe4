"""Marked squares, which are struck a round later, and the attacks of creatures that mark them (GR-13)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import attrs

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Forecast
from arena.engine.actions.slots import Picks, Slot, SlotKind
from arena.engine.features.area_damage import strike_ground
from arena.engine.features.chain import Chain, foresee, play
from arena.engine.features.feature import Feature, GroundDanger
from arena.engine.features.main_action import MainAction
from arena.engine.map import areas
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square, distance, heading
from arena.engine.state.arrivals import add_prop
from arena.engine.state.battle import Battle
from arena.engine.state.components import Component, Prop, PropKind
from arena.engine.state.events import Did, Event, GroundChanged, Moved, RoundBegan
from arena.engine.state.knowledge import emit_at
from arena.engine.state.triggers import Strike, WarnedAttack, WarnedAttacks
from arena.engine.vocabulary import vocabulary_of


@attrs.frozen
class Mark(Component, tag="engine.Mark"):
    """What will strike a prop's squares.

    That of a creature strikes as its next turn begins. A trigger's strikes a round after it was made: as the
    turn of `clock` ends, or as the round begins if there is none.
    """

    strike: Strike
    source: str | None = None
    clock: str = ""


def mark(battle: Battle, squares: Mask, strike: Strike, source: str | None = None, clock: str = "") -> None:
    """Mark squares, for all who see them."""
    hazard = strike.hazard
    note = f"Will be struck within a round: {hazard.severity} {hazard.kind}."
    prop = Prop(PropKind.MARK, hazard.name, "x", tuple(battle.grid.squares(squares)), note=note, until=battle.round + 1)
    if squares:
        battle.put(add_prop(battle, prop), Mark(strike, source, clock))
        emit_at(battle, squares, lambda seen: GroundChanged("mark", seen, f"Beware {hazard.name}!", "GR-13"))


def _strike(chain: Chain, squares: Mask, strike: Strike, source: str | None) -> None:
    battle, hazard = chain.battle, strike.hazard
    spots = list(battle.grid.squares(squares))
    middle = sum(x for x, _ in spots) // len(spots), sum(y for _, y in spots) // len(spots)
    origins = battle.body(source) if source and source in battle.squares else (middle,)
    caught = [who for who in chain.on(squares) if who != source]
    chain.hazards += [(who, hazard) for who in caught]
    chain.statuses += [(who, strike.status, strike.rounds) for who in caught if strike.status]
    for who in sorted(caught if strike.push else (), key=lambda who: -distance(origins[0], battle.squares[who])):
        if who in battle.squares:
            there = battle.squares[who]
            chain.throw(who, heading(min(origins, key=lambda at: distance(at, there)), there), strike.push, "GR-13")
    if hazard.kind != "poison":
        strike_ground(chain, squares, hazard.kind == "fire", 1 if hazard.severity == "light" else 2)


def _resolve(battle: Battle, entity: str) -> None:
    marked, squares = battle.all(Mark)[entity], battle.grid.mask(battle.all(Prop)[entity].squares)
    strike, source = marked.strike, marked.source
    battle.erase(entity)
    text = f"{strike.hazard.name[:1].upper()}{strike.hazard.name[1:]} strikes the marked squares."
    emit_at(battle, squares, lambda seen: GroundChanged("strike", seen, text, "GR-13"))
    play(battle, source, lambda chain: _strike(chain, squares, strike, source))


def _call_off(battle: Battle, entity: str) -> None:
    prop = battle.all(Prop)[entity]
    battle.erase(entity)
    text = f"The threat of {prop.name} passes."
    emit_at(battle, battle.grid.mask(prop.squares), lambda seen: GroundChanged("unmark", seen, text, "GR-13"))


class Threaten(MainAction):
    """Marks the squares, and ends the turn: the creature must hold still."""

    id = "warned_attack"
    group = "Attacks"
    rule = "GR-13"
    purpose = Purpose.ATTACK

    def __init__(self, attack: WarnedAttack) -> None:
        self.attack, hazard = attack, attack.strike.hazard
        self.variant, self.label = hazard.name, hazard.name[:1].upper() + hazard.name[1:]
        self.span = 1, attack.size + (attack.range if attack.shape == "circle" else 0)
        self.help = (
            f"Mark squares and end your turn. As your next begins they are struck: {hazard.severity} {hazard.kind}."
        )

    def blocked(self, battle: Battle, actor: str) -> str | None:
        ready = battle.get(actor, WarnedAttacks).ready
        return f"not before round {ready}" if battle.round < ready else super().blocked(battle, actor)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        attack, grid, here, size = self.attack, battle.grid, battle.squares[actor], battle.units[actor].size
        if picks or attack.shape == "around":
            return None
        aims = areas.in_sight(grid, here, attack.range if attack.shape == "circle" else attack.size, size)
        return Slot(SlotKind.AREA, "Aim", grid.squares(aims.mask & ~grid.near[here, size, 0]))

    def _area(self, battle: Battle, actor: str, picks: Picks) -> Mask:
        attack, grid, here, size = self.attack, battle.grid, battle.squares[actor], battle.units[actor].size
        squares: Iterable[Square]
        match attack.shape:
            case "circle":
                squares = areas.sphere(grid, picks[0], attack.size)
            case "line":
                squares = areas.line(grid, here, size, picks[0], attack.size)
            case "cone":
                squares = areas.cone(grid, here, size, picks[0], attack.size)
            case "around":
                squares = areas.in_sight(grid.with_smoke(0), here, attack.size, size)
        return grid.mask(squares) & ~grid.near[here, size, 0]

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        area, strike = self._area(battle, actor, picks), self.attack.strike
        effects = foresee(battle, lambda chain: _strike(chain, area, strike, actor)) if area else ()
        notes = ("for those who stay there",)
        return Forecast(effects, notes=notes, area=tuple(battle.grid.squares(area)), delay=1)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, attrs.evolve(battle.get(actor, WarnedAttacks), ready=battle.round + self.attack.recharge))
        battle.emit(Did(actor, f"prepares {self.variant}", rule=self.rule))
        mark(battle, self._area(battle, actor, picks), self.attack.strike, actor)
        battle.pending[:] = [step for step in battle.pending if step.chooser != actor]


_threaten = lru_cache(maxsize=256)(Threaten)


class Warnings(Feature):
    def actions(self, battle: Battle, actor: str) -> Iterable[Action]:
        return map(_threaten, battle.get(actor, WarnedAttacks).attacks)

    def dangers(self, battle: Battle) -> Iterator[GroundDanger]:
        for entity, marked in battle.all(Mark).items():
            hazard = marked.strike.hazard
            yield GroundDanger(hazard.name, battle.grid.mask(battle.all(Prop)[entity].squares), hazard)

    def on_event(self, battle: Battle, event: Event) -> None:
        if isinstance(event, RoundBegan):
            self._strike_due(battle, "")
        elif isinstance(event, Moved):
            for entity in self._marked_by(battle, event.who):
                _call_off(battle, entity)

    def settle(self, battle: Battle) -> None:
        for entity, marked in battle.all(Mark).items():
            if marked.source and (
                not battle.standing(marked.source) or vocabulary_of(battle).stunned(battle, marked.source)
            ):
                _call_off(battle, entity)

    def turn_began(self, battle: Battle, who: str, plays: bool) -> None:
        for entity in self._marked_by(battle, who):
            (_resolve if plays else _call_off)(battle, entity)

    def turn_ended(self, battle: Battle, who: str) -> None:
        self._strike_due(battle, who)

    def _marked_by(self, battle: Battle, who: str) -> list[str]:
        return [entity for entity, marked in battle.all(Mark).items() if marked.source == who]

    def _strike_due(self, battle: Battle, clock: str) -> None:
        for entity, marked in battle.all(Mark).items():
            if not marked.source and marked.clock == clock and battle.all(Prop)[entity].until <= battle.round:
                _resolve(battle, entity)
