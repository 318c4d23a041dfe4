"""The best things to do from one square."""

from collections.abc import Iterable
from typing import NamedTuple

from arena.ai.picks import candidate_picks
from arena.ai.tactics.shortlist import Spots
from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Forecast, Shift
from arena.engine.actions.slots import Picks
from arena.engine.map.squares import distance
from arena.engine.state.battle import Battle

TRIFLE = 0.04
"""Of a usual turn: an action worth less is not taken, so that free ones are not toggled for ever."""
_GOOD_ENOUGH = 0.6
"""Of its own output: with a deed this good in hand, the fallbacks that are dear to weigh are left alone."""
_FALLBACKS = (Purpose.GUARD, Purpose.TRAVEL, Purpose.SEARCH)
_FOR_BATTLE = (Purpose.ATTACK, Purpose.CONTROL, Purpose.GUARD)


class Deed(NamedTuple):
    worth: float
    action: Action
    picks: Picks
    forecast: Forecast
    carried: bool = False
    """Whether it moves the actor, as a charge does."""


def best_deeds(spots: Spots, known: Battle, actions: Iterable[Action], most: int, reacting: bool = False) -> list[Deed]:
    """`known` has the actor on the square in question."""
    stakes, actor = spots.footing.stakes, spots.actor
    engaged = bool(stakes.foes or stakes.lurkers or reacting)
    at_origin = known.squares[actor] == spots.origin
    deeds: list[Deed] = []
    marks: dict[str, float] = {}
    fallbacks = []
    for action in actions:
        purpose = action.purpose
        if purpose in _FOR_BATTLE and not engaged:
            continue
        if purpose not in _FALLBACKS or reacting:
            deeds += _weighed(spots, known, action, _targets(known, actor, action, marks), marks)
        elif at_origin or purpose is Purpose.GUARD:
            fallbacks.append(action)
    content = any(deed.worth >= _GOOD_ENOUGH * stakes.output(actor) for deed in deeds)
    for action in fallbacks:
        if action.purpose is Purpose.GUARD and action.slot(known, actor, ()) is None:
            deeds += _weighed(spots, known, action, [()], marks)
        elif not content and (at_origin or not deeds):
            deeds += _weighed(spots, known, action, candidate_picks(action, known, actor), marks)
    return sorted(deeds, key=lambda deed: -deed.worth)[:most]


def _targets(known: Battle, actor: str, action: Action, marks: dict[str, float]) -> list[Picks]:
    """Once one attack has ranked the targets, the others are tried only on the best of them."""
    options = candidate_picks(action, known, actor)
    if len(options) > 1 and marks and action.purpose is Purpose.ATTACK:
        ranked = [picks for picks in options if len(picks) == 1 and picks[0] in marks]
        if len(ranked) == len(options):
            return [max(ranked, key=lambda picks: marks[picks[0]])]
    return options


def _weighed(spots: Spots, known: Battle, action: Action, options: list[Picks], marks: dict[str, float]) -> list[Deed]:
    if not options:
        return []
    footing, stakes, actor = spots.footing, spots.footing.stakes, spots.actor
    square, attack, deeds = known.squares[actor], action.purpose is Purpose.ATTACK, []
    danger, least = footing.danger(square), 0.0 if attack else TRIFLE * stakes.usual
    for picks in options:
        forecast = action.forecast(known, actor, picks)
        worth, carried = stakes.weigh(action, forecast, danger), False
        if attack and picks and type(picks[0]) is str:
            marks[picks[0]] = max(worth, marks.get(picks[0], worth))
        elif action.purpose is Purpose.SEARCH and stakes.lurkers and not stakes.foes:
            worth += 0.3 * stakes.usual * stakes.wariness
        for effect in forecast.effects:
            if type(effect) is Shift and effect.target == actor:
                there = footing.standing(effect.square, distance(spots.origin, effect.square))
                worth, carried = (
                    worth + effect.chance * (there - spots.worth[square]) - spots.price(forecast.risks),
                    True,
                )
        if worth > least:
            deeds.append(Deed(worth, action, picks, forecast, carried))
    return deeds
