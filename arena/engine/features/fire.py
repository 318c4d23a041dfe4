"""Fire: starting it, standing in it, and how it spreads and burns out (GR-8, GR-9)."""

from collections.abc import Collection, Iterable, Iterator

import attrs

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Forecast
from arena.engine.actions.slots import Picks, Slot, SlotKind
from arena.engine.features.chain import BLAST, FLAMES, Chain, flammable, foresee, fuel, play, with_pools
from arena.engine.features.feature import Feature, GroundDanger
from arena.engine.features.fields import ending
from arena.engine.features.main_action import MainAction
from arena.engine.map.grid import Grid
from arena.engine.map.masks import Mask
from arena.engine.map.terrain import ICE, KEG, PLANKS
from arena.engine.state.battle import Battle
from arena.engine.state.components import Component, Prop, PropKind
from arena.engine.state.events import Did, Event, Moved
from arena.engine.state.occupancy import prop_squares, props
from arena.engine.state.summaries import Risk
from arena.engine.vocabulary import vocabulary_of

THROW = 4
"""How far a brand can be thrown."""


@attrs.frozen
class Scorched(Component, tag="engine.Scorched"):
    """The turn in which fire last burnt it, which it does only once a turn."""

    round: int = 0
    actor: str = ""


def _scorched_now(battle: Battle) -> Scorched:
    return Scorched(battle.round, battle.turn.actor)


def fire_risk(battle: Battle, who: str) -> tuple[Mask, Risk] | None:
    """The squares that would burn a creature for entering them in this turn."""
    burning = prop_squares(battle, PropKind.FIRE)
    if not burning or battle.get(who, Scorched) == _scorched_now(battle):
        return None
    damage = vocabulary_of(battle).hazard_harm(battle, who, FLAMES).odds.mean
    return (burning, Risk("crosses fire", "GR-8", damage=damage)) if damage else None


def catching(battle: Battle) -> Mask:
    """The squares that will catch, melt or explode as this round ends."""
    return catching_on(battle.grid, battle.all(Prop).values())


def catching_on(grid: Grid, lying: Collection[Prop]) -> Mask:
    """The same from a map and its props alone, which is all that a replay has."""
    burning = grid.mask(square for prop in lying if prop.kind is PropKind.FIRE for square in prop.squares)
    if not burning:
        return 0
    return with_pools(grid, grid.beside(burning) & (fuel(grid, lying) | grid.where[KEG] | grid.where[ICE])) & ~burning


class Ignite(MainAction):
    id = "ignite"
    label = "Throw a brand"
    group = "Ground"
    help = f"Set fire to something within {THROW} squares: grass, undergrowth, oil, wood, a web or a keg. Ice melts."
    rule = "GR-8"
    purpose = Purpose.OTHER

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        grid, here, size = battle.grid, battle.squares[actor], battle.units[actor].size
        within = grid.looks[here, size][0] & grid.near[here, size, THROW] & ~grid.near[here, size, 0]
        return Slot(SlotKind.AREA, "Set alight", grid.squares(within & _kindling(battle)), "nothing near will burn")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast(foresee(battle, lambda chain: chain.ignite(battle.grid.bit(picks[0]))), area=(picks[0],))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, "throws a burning brand", rule=self.rule))
        play(battle, actor, lambda chain: chain.ignite(battle.grid.bit(picks[0])))


def _kindling(battle: Battle) -> Mask:
    where = battle.grid.where
    return (flammable(battle) | where[KEG] | where[ICE]) & ~prop_squares(battle, PropKind.FIRE)


IGNITE = Ignite()


class Fire(Feature):
    def actions(self, battle: Battle, actor: str) -> Iterable[Action]:
        return (IGNITE,) if _kindling(battle) else ()

    def dangers(self, battle: Battle) -> Iterator[GroundDanger]:
        grid = battle.grid
        yield GroundDanger("fire", prop_squares(battle, PropKind.FIRE), FLAMES)
        yield GroundDanger("burning planks", ending(battle, PropKind.FIRE) & grid.where[PLANKS])
        kegs = catching(battle) & grid.where[KEG]
        if kegs:
            chain = Chain(battle.clone(), None, real=False)
            chain.ignite(kegs)
            chain.explode()
            yield GroundDanger("keg about to blow", chain.altered["blast"], BLAST)

    def on_event(self, battle: Battle, event: Event) -> None:
        if isinstance(event, Moved):
            self._burn(battle, event.who)

    def turn_ended(self, battle: Battle, who: str) -> None:
        self._burn(battle, who)

    def _burn(self, battle: Battle, who: str) -> None:
        if who in battle.squares and (risk := fire_risk(battle, who)) and risk[0] & battle.grid.mask(battle.body(who)):
            battle.put(who, _scorched_now(battle))
            vocabulary_of(battle).suffer(battle, who, FLAMES)

    def round_ended(self, battle: Battle) -> None:
        caught, burnt = catching(battle), ending(battle, PropKind.FIRE)
        for kind in (PropKind.FIRE, PropKind.SMOKE):
            for entity, prop in props(battle, kind).items():
                if prop.until <= battle.round:
                    battle.erase(entity)

        def spread(chain: Chain) -> None:
            chain.until += 1
            chain.tell("break", burnt & battle.grid.where[PLANKS], "Burnt planks give way.", "GR-8")
            chain.clear(burnt & battle.grid.flammable)
            chain.ignite(caught)

        play(battle, None, spread)
