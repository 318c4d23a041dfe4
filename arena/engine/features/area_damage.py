"""What a ruleset's own attacks do to the ground: areas break things, and fire damage lights them (GR-8, GR-10)."""

from collections.abc import Sequence

import attrs

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Effect, Forecast, Harm, Overlay
from arena.engine.actions.slots import Picks, Slot
from arena.engine.features.chain import Chain, both, flammable, foresee, play
from arena.engine.features.feature import GROUND, Feature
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


class _GroundAttack(Action):
    """A ruleset's attack, with what it does to the ground added to its forecast."""

    def __init__(self, attack: Action) -> None:
        self._attack, self._fire = attack, attack.damage_kind == "fire"
        for name in (
            "id",
            "variant",
            "label",
            "group",
            "help",
            "cost",
            "rule",
            "purpose",
            "span",
            "milder",
            "damage_kind",
        ):
            setattr(self, name, getattr(attack, name))

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return self._attack.blocked(battle, actor)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return self._attack.slot(battle, actor, picks)

    def overlays(self, battle: Battle, actor: str) -> Sequence[Overlay]:
        return self._attack.overlays(battle, actor)

    def resumes(self, battle: Battle, actor: str) -> bool:
        return self._attack.resumes(battle, actor)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        forecast, grid = self._attack.forecast(battle, actor, picks), battle.grid
        if not forecast.area and not self._fire:
            return forecast
        area, added = grid.mask(forecast.area), list[Effect]()
        reacts = breakable(battle) | (flammable(battle) | grid.where[ICE] if self._fire else 0)
        if (area | grid.beside(area)) & reacts:
            added += foresee(battle, lambda chain: strike_ground(chain, area, self._fire), forecast.area_chance)
        for harm in forecast.harms if not area else ():
            if (body := grid.mask(battle.body(harm.target))) & reacts:
                added += foresee(battle, lambda chain: chain.ignite(body), harm.odds.at_least(1))
        return attrs.evolve(forecast, effects=_merged(battle, (*forecast.effects, *added))) if added else forecast

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(GROUND, Attacking(actor, self._fire))
        self._attack.perform(battle, actor, picks)


def _merged(battle: Battle, effects: Sequence[Effect]) -> tuple[Effect, ...]:
    """With one harm for each creature."""
    harms: dict[str, Harm] = {}
    for harm in (effect for effect in effects if isinstance(effect, Harm)):
        harms[harm.target] = both(battle, harms[harm.target], harm) if harm.target in harms else harm
    return (*harms.values(), *(effect for effect in effects if not isinstance(effect, Harm)))


def with_ground_effects(action: Action) -> Action:
    """The action as it is where the ground acts."""
    touches_ground = action.purpose is Purpose.ATTACK and action.damage_kind in ("fire", "impact")
    return _GroundAttack(action) if touches_ground else action


class AreaDamage(Feature):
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
