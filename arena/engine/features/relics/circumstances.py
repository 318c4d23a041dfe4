"""The circumstances that a relic's effect can ask for, and the effects that are ready."""

from collections.abc import Callable, Iterator

from arena.engine.features.shoving import away_from
from arena.engine.map.masks import Mask
from arena.engine.map.squares import distance, shifted
from arena.engine.map.terrain import BRAZIER, TERRAINS, UNDERGROWTH, WALL
from arena.engine.state.battle import Battle
from arena.engine.state.components import PropKind
from arena.engine.state.conditions import conditions_of
from arena.engine.state.occupancy import fits, prop_squares
from arena.engine.state.relics import Circumstance, Moment, Relic, RelicEffect, Relics

_SHELTERS = [terrain for terrain in TERRAINS if terrain.cover and not terrain.cost and terrain is not WALL]


def _around(battle: Battle, who: str, radius: int = 1) -> Mask:
    return battle.grid.near[battle.squares[who], battle.units[who].size, radius]


def _beside(battle: Battle, who: str, others: list[str]) -> int:
    return sum(battle.distance(who, other) <= 1 for other in others)


def _wounded(battle: Battle, who: str) -> bool:
    return 2 * battle.health[who].hp <= battle.health[who].maximum


def _by_fire(battle: Battle, who: str) -> bool:
    return bool(_around(battle, who) & (prop_squares(battle, PropKind.FIRE) | battle.grid.where[BRAZIER]))


def _in_cover(battle: Battle, who: str) -> bool:
    grid = battle.grid
    inside = _around(battle, who, 0) & (grid.where[UNDERGROWTH] | grid.smoke)
    return bool(inside) or any(_around(battle, who) & grid.where[terrain] for terrain in _SHELTERS)


def _cornered(battle: Battle, who: str, target: str) -> bool:
    return not fits(battle, battle.units[target], shifted(battle.squares[target], away_from(battle, who, target)))


_OF_BEARER: dict[Circumstance, Callable[[Battle, str], bool]] = {
    "moved": lambda battle, who: distance(battle.turn.origin, battle.squares[who]) >= 2,
    "still": lambda battle, who: battle.turn.origin == battle.squares[who],
    "idle": lambda battle, _: not battle.turn.acted,
    "scratched": lambda battle, who: battle.health[who].hp < battle.health[who].maximum,
    "wounded": _wounded,
    "alone": lambda battle, who: all(battle.distance(who, ally) > 2 for ally in battle.allies(who)),
    "beside_ally": lambda battle, who: _beside(battle, who, battle.allies(who)) > 0,
    "surrounded": lambda battle, who: _beside(battle, who, battle.enemies(who)) > 1,
    "in_cover": _in_cover,
    "by_fire": _by_fire,
    "first_round": lambda battle, _: battle.round == 1,
}
_OF_TARGET: dict[Circumstance, Callable[[Battle, str, str], bool]] = {
    "melee": lambda battle, who, target: battle.distance(who, target) <= 1,
    "ranged": lambda battle, who, target: battle.distance(who, target) > 1,
    "far": lambda battle, who, target: battle.distance(who, target) >= 5,
    "target_unhurt": lambda battle, _, target: battle.health[target].hp >= battle.health[target].maximum,
    "target_wounded": lambda battle, _, target: _wounded(battle, target),
    "target_hindered": lambda battle, _, target: any(one.tone == "bad" for one in conditions_of(battle, target)),
    "target_flanked": lambda battle, who, target: _beside(battle, target, battle.allies(who)) > 0,
    "target_alone": lambda battle, _, target: not _beside(battle, target, battle.allies(target)),
    "target_by_fire": lambda battle, _, target: _by_fire(battle, target),
    "target_cornered": _cornered,
}


def _holds(battle: Battle, circumstance: Circumstance, bearer: str, target: str) -> bool:
    if circumstance in _OF_BEARER:
        return bearer in battle.squares and _OF_BEARER[circumstance](battle, bearer)
    return bearer in battle.squares and target in battle.squares and _OF_TARGET[circumstance](battle, bearer, target)


def uses_left(battle: Battle, bearer: str, relic: Relic, effect: RelicEffect) -> bool:
    return not effect.uses or battle.get(bearer, Relics).used.count(relic.name) < effect.uses


def ready(battle: Battle, bearer: str, moment: Moment, target: str = "") -> Iterator[tuple[Relic, RelicEffect]]:
    """The effects of a creature's relics that this moment would set off now."""
    for relic in battle.get(bearer, Relics).held:
        for effect in relic.effects:
            due = effect.on == moment and uses_left(battle, bearer, relic, effect)
            if due and all(_holds(battle, one, bearer, target) for one in effect.when):
                yield relic, effect
