"""Keeping a fallen enemy down that would rise again, as a troll does. No fight against one is won otherwise."""

from typing import NamedTuple

from arena.ai.navigation import furthest_along, ground_for
from arena.engine.actions.action import Action
from arena.engine.actions.decision import Decision
from arena.engine.actions.forecast import Spend
from arena.engine.actions.slots import Picks, SlotKind
from arena.engine.map.squares import Square
from arena.engine.state.components import Down
from arena.engine.state.occupancy import taken


class Finish(NamedTuple):
    """Where to go first, and what to do there. Without an action it is only a step on the way."""

    square: Square
    action: Action | None = None
    picks: Picks = ()


def finishing_move(decision: Decision) -> Finish | None:
    """The surest way that spends nothing, from here or from beside the enemy; with nobody else to fight, a move."""
    known, actor = decision.view.known, decision.actor
    fallen = [who for who in known.all(Down) if who in known.squares and known.hostile(actor, who)]
    rising = [who for who in fallen if known.rules.will_rise(known, who)]
    if not rising or decision.reaction:
        return None
    chance, here = _best_from(decision, rising)
    points, beside = known.movement_left(actor).points, 0
    for who in rising:
        beside |= known.grid.near[known.squares[who], known.units[who].size, 1]
    ground = ground_for(known, actor)
    goals = ground.covering(beside & ~taken(known, actor))
    square = furthest_along(known.reach(actor), ground.towards[goals], points) if goals and chance < 1 else None
    idle = not (here or known.enemies(actor))
    if square and (idle or _best_from(decision.after_moving(square), rising)[0] > chance):
        return Finish(square)
    return here


def _best_from(decision: Decision, rising: list[str]) -> tuple[float, Finish | None]:
    known, actor = decision.view.known, decision.actor
    most, best = 0.0, None
    for action in decision.actions:
        slot = None if action.blocked(known, actor) else action.slot(known, actor, ())
        for who in rising if slot and slot.kind is SlotKind.CREATURE else ():
            if slot and who in slot.options and action.slot(known, actor, (who,)) is None:
                forecast = action.forecast(known, actor, (who,))
                chance = max((harm.defeat for harm in forecast.harms if harm.target == who), default=0.0)
                if chance > most and not any(type(effect) is Spend for effect in forecast.effects):
                    most, best = chance, Finish(known.squares[actor], action, (who,))
    return most, best
