"""The best actions from one square."""

from collections.abc import Iterable
from typing import NamedTuple

from arena.ai.picks import candidate_picks
from arena.ai.tactics.shortlist import Shortlist
from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Forecast, Shift
from arena.engine.actions.slots import Picks
from arena.engine.map.squares import distance
from arena.engine.state.battle import Battle

MIN_WORTH = 0.04
"""Of a usual turn: an action worth less is not taken, so that free ones are not toggled for ever."""
_GOOD_ENOUGH = 0.6
"""Of its own output: with a candidate this good, the fallbacks, which are slow to weigh, are skipped."""
_FALLBACKS = (Purpose.GUARD, Purpose.TRAVEL, Purpose.SEARCH)
_FOR_BATTLE = (Purpose.ATTACK, Purpose.CONTROL, Purpose.GUARD)


class Candidate(NamedTuple):
    """An action with its picks filled in, and what its forecast is worth."""

    worth: float
    action: Action
    picks: Picks
    forecast: Forecast
    moves_actor: bool = False
    """Whether it moves the actor, as a charge does."""


def best_candidates(
    shortlist: Shortlist, known: Battle, actions: Iterable[Action], most: int, reacting: bool = False
) -> list[Candidate]:
    """`known` has the actor on the square in question."""
    values, actor = shortlist.scorer.values, shortlist.actor
    engaged = bool(values.foes or values.unseen_foes or reacting)
    at_origin = known.squares[actor] == shortlist.origin
    candidates: list[Candidate] = []
    ranking: dict[str, float] = {}
    fallbacks = []
    for action in actions:
        purpose = action.purpose
        if purpose in _FOR_BATTLE and not engaged:
            continue
        if purpose not in _FALLBACKS or reacting:
            candidates += _weighed(shortlist, known, action, _targets(known, actor, action, ranking), ranking)
        elif at_origin or purpose is Purpose.GUARD:
            fallbacks.append(action)
    good_enough = any(candidate.worth >= _GOOD_ENOUGH * values.output(actor) for candidate in candidates)
    for action in fallbacks:
        if action.purpose is Purpose.GUARD and action.slot(known, actor, ()) is None:
            candidates += _weighed(shortlist, known, action, [()], ranking)
        elif not good_enough and (at_origin or not candidates):
            candidates += _weighed(shortlist, known, action, candidate_picks(action, known, actor), ranking)
    return sorted(candidates, key=lambda candidate: -candidate.worth)[:most]


def _targets(known: Battle, actor: str, action: Action, ranking: dict[str, float]) -> list[Picks]:
    """Once one attack has ranked the targets, the others are tried only on the best of them."""
    options = candidate_picks(action, known, actor)
    if len(options) > 1 and ranking and action.purpose is Purpose.ATTACK:
        ranked = [picks for picks in options if len(picks) == 1 and picks[0] in ranking]
        if len(ranked) == len(options):
            return [max(ranked, key=lambda picks: ranking[picks[0]])]
    return options


def _weighed(
    shortlist: Shortlist, known: Battle, action: Action, options: list[Picks], ranking: dict[str, float]
) -> list[Candidate]:
    if not options:
        return []
    scorer, values, actor = shortlist.scorer, shortlist.scorer.values, shortlist.actor
    square, attack, candidates = known.squares[actor], action.purpose is Purpose.ATTACK, []
    danger, least = scorer.danger(square), 0.0 if attack else MIN_WORTH * values.usual
    for picks in options:
        forecast = action.forecast(known, actor, picks)
        worth, moves_actor = values.weigh(action, forecast, danger), False
        if attack and picks and type(picks[0]) is str:
            ranking[picks[0]] = max(worth, ranking.get(picks[0], worth))
        elif action.purpose is Purpose.SEARCH and values.unseen_foes and not values.foes:
            worth += 0.3 * values.usual * values.wariness
        for effect in forecast.effects:
            if type(effect) is Shift and effect.target == actor:
                there = scorer.score(effect.square, distance(shortlist.origin, effect.square))
                worth = worth + effect.chance * (there - shortlist.worth[square]) - shortlist.price(forecast.risks)
                moves_actor = True
        if worth > least:
            candidates.append(Candidate(worth, action, picks, forecast, moves_actor))
    return candidates
