"""Forced movement where the ground acts: collisions, and a shove for rulesets that have none (GR-10)."""

from collections.abc import Iterable

from arena.engine.actions.action import Action, Aimed, Purpose
from arena.engine.actions.forecast import Effect, Forecast, Remove, Shift
from arena.engine.actions.movement import shove, slide
from arena.engine.actions.slots import Picks
from arena.engine.features.chain import foresee, play
from arena.engine.features.feature import Feature
from arena.engine.features.main_action import MainAction
from arena.engine.map.squares import Direction, Square, distance, footprint, heading
from arena.engine.state.battle import Battle
from arena.engine.state.events import Collided, Event
from arena.engine.vocabulary import vocabulary_of


def away_from(battle: Battle, source: str, target: str, origin: Square | None = None) -> Direction:
    """The direction between the nearest squares of two creatures, the first on its own square or another."""
    body = footprint(origin or battle.squares[source], battle.units[source].size)
    pairs = ((a, b) for a in body for b in battle.body(target))
    return heading(
        *min(pairs, key=lambda pair: (distance(*pair), abs(pair[0][0] - pair[1][0]) + abs(pair[0][1] - pair[1][1])))
    )


def forecast_shove(battle: Battle, who: str, direction: Direction, squares: int, chance: float) -> tuple[Effect, ...]:
    """The effects of `shove`, if it happens with that chance: the move, and any fall, collision or blast."""
    if battle.terms.ground_acts:
        return foresee(battle, lambda chain: chain.throw(who, direction, squares), chance)
    route = slide(battle, who, direction, squares)
    if route.plunges:
        return (Remove(who, chance, "into the chasm"),)
    return (Shift(who, route.path[-1], chance),) if route.path else ()


class Shove(MainAction, Aimed):
    id = "shove"
    label = "Shove"
    group = "Ground"
    help = "Pass a fair check of strength to drive an enemy no larger than you back one square."
    rule = "GR-10"
    purpose = Purpose.CONTROL

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        return battle.units[target].size <= battle.units[actor].size

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        chance = vocabulary_of(battle).check_chance(battle, actor, "might", "fair")
        effects = forecast_shove(battle, picks[0], away_from(battle, actor, picks[0]), 1, chance)
        return Forecast(effects, notes=(f"works {chance:.0%}",))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        if vocabulary_of(battle).check(battle, actor, "might", "fair", f"shove {battle.name(picks[0])}", self.rule):
            shove(battle, picks[0], away_from(battle, actor, picks[0]), 1, actor, self.rule)


SHOVE = Shove()


class Shoving(Feature):
    def actions(self, battle: Battle, actor: str) -> Iterable[Action]:
        return (SHOVE,)

    def on_event(self, battle: Battle, event: Event) -> None:
        if isinstance(event, Collided):
            play(battle, event.source, lambda chain: chain.collide(event.who, event.square))
