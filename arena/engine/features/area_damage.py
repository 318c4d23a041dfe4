"""What a ruleset's own attacks do to the ground: areas break things, and fire damage lights them (GR-8, GR-10)."""

import attrs

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Effect, Forecast
from arena.engine.actions.slots import Picks
from arena.engine.features.chain import Chain, flammable, foresee, play
from arena.engine.features.combining import merged
from arena.engine.features.feature import GROUND, Feature, WrappedAction
from arena.engine.features.objects import breakable
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square
from arena.engine.map.terrain import ICE
from arena.engine.state.battle import Battle
from arena.engine.state.components import Component
from arena.engine.state.events import Burst, Event, Hurt


@attrs.frozen
class Attacking(Component, tag="engine.Attacking"):
    """The attack under way, and the squares that it has reached. The ground answers once it is over."""

    unknown = True
    who: str = ""
    fire: bool = False
    area: tuple[Square, ...] = ()
    victims: tuple[Square, ...] = ()


def strike_ground(chain: Chain, area: Mask, fire: bool, blows: int = 1) -> None:
    """An area stops short of what is solid, so it reaches the doors and crates that it lies against too."""
    grid = chain.battle.grid
    area |= grid.beside(area) & grid.solid & grid.breakable
    chain.hit(area, blows)
    if fire:
        chain.ignite(area)


class _GroundAttack(WrappedAction):
    """A ruleset's attack, with what it does to the ground added to its forecast."""

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        forecast, grid, fire = self.inner.forecast(battle, actor, picks), battle.grid, self.damage_kind == "fire"
        if not forecast.area and not fire:
            return forecast
        area, added = grid.mask(forecast.area), list[Effect]()
        reacts = breakable(battle) | (flammable(battle) | grid.where[ICE] if fire else 0)
        if (area | grid.beside(area)) & reacts:
            added += foresee(battle, lambda chain: strike_ground(chain, area, fire), forecast.area_chance)
        for harm in forecast.harms if not area else ():
            if (body := grid.mask(battle.body(harm.target))) & reacts:
                added += foresee(battle, lambda chain: chain.ignite(body), harm.odds.at_least(1))
        return attrs.evolve(forecast, effects=merged(battle, (*forecast.effects, *added))) if added else forecast

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(GROUND, Attacking(actor, self.damage_kind == "fire"))
        self.inner.perform(battle, actor, picks)


class AreaDamage(Feature):
    def wrap(self, battle: Battle, action: Action) -> Action:
        touches_ground = action.purpose is Purpose.ATTACK and action.damage_kind in ("fire", "impact")
        return _GroundAttack(action) if touches_ground and action.id not in ("relic", "warned_attack") else action

    def on_event(self, battle: Battle, event: Event) -> None:
        attack = battle.find(GROUND, Attacking)
        if attack and isinstance(event, Burst) and event.who == attack.who:
            battle.put(GROUND, attrs.evolve(attack, area=(*attack.area, *event.squares)))
        elif attack and attack.fire and isinstance(event, Hurt) and event.source == attack.who:
            battle.put(GROUND, attrs.evolve(attack, victims=(*attack.victims, *battle.last_body(event.who))))

    def settle(self, battle: Battle) -> None:
        attack = battle.find(GROUND, Attacking)
        if attack is None or (battle.pending and battle.pending[-1].walking):
            return
        battle.drop(GROUND, Attacking)
        if area := battle.grid.mask(attack.area):
            play(battle, attack.who, lambda chain: strike_ground(chain, area, attack.fire))
        elif attack.victims:
            play(battle, attack.who, lambda chain: chain.ignite(battle.grid.mask(attack.victims)))
