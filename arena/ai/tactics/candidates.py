"""The best actions from one square."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from arena.ai.picks import candidate_picks
from arena.ai.routes import clears
from arena.ai.tactics.ground import ground_picks
from arena.ai.tactics.shortlist import Shortlist
from arena.ai.tactics.square_scores import SquareScorer
from arena.ai.tactics.values import BESIDE_THE_ACTION
from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Alter, Edge, Forecast, Shift
from arena.engine.actions.slots import Picks
from arena.engine.map.squares import distance
from arena.engine.map.terrain import PLANKS
from arena.engine.state.battle import Battle

MIN_WORTH = 0.04
"""Of a usual turn: an action worth less is not taken, so that free ones are not toggled for ever."""
_GOOD_ENOUGH = 0.6
"""Of its own output: with a candidate this good, the fallbacks, which are slow to weigh, are skipped."""
_CLEARING = 1.5
"""What it is worth to clear its way, in usual turns."""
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
    pressing: float = 0.0
    """What it adds to a plan that it is not a mere guard or retreat."""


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
        if purpose is Purpose.OTHER:
            options = ground_picks(values, known, action, shortlist.scorer.barrier)
            candidates += _weighed(shortlist, known, action, options, ranking)
        elif purpose not in _FALLBACKS or reacting:
            candidates += _weighed(shortlist, known, action, _targets(known, actor, action, ranking), ranking)
        elif at_origin or purpose is Purpose.GUARD:
            fallbacks.append(action)
    good_enough = [one.action.cost for one in candidates if one.worth >= _GOOD_ENOUGH * values.output(actor)]
    for action in fallbacks:
        if action.purpose is Purpose.GUARD and action.cost not in good_enough and action.slot(known, actor, ()) is None:
            candidates += _weighed(shortlist, known, action, [()], ranking)
        elif not good_enough and (at_origin or not candidates):
            candidates += _weighed(shortlist, known, action, candidate_picks(action, known, actor), ranking)
    candidates.sort(key=lambda candidate: -candidate.worth - candidate.pressing)
    if at_origin and candidates and candidates[0].action.purpose is Purpose.ATTACK:
        _sharpen_first(candidates, actor)
    return candidates[:most]


def _sharpen_first(candidates: list[Candidate], actor: str) -> None:
    """What would strengthen the best attack, and leave it open, takes that attack's place and worth."""
    attack = candidates[0]
    for index, one in enumerate(candidates):
        if one.action.purpose is Purpose.SUPPORT and one.action.cost in BESIDE_THE_ACTION:
            edges = [effect for effect in one.forecast.effects if type(effect) is Edge]
            if one.action.cost != attack.action.cost and any(
                edge.attack > 0 if edge.target == actor else edge.defence < 0 for edge in edges
            ):
                candidates.insert(0, candidates.pop(index)._replace(worth=attack.worth, pressing=attack.pressing))
                return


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
    press = 0.0 if action.purpose in _FALLBACKS else values.press if attack else min(values.press, values.temper.press)
    for picks in options:
        forecast = action.forecast(known, actor, picks)
        worth, moves_actor = values.weigh(action, forecast, danger), False
        if known.terms.ground_acts:
            worth += _for_the_ground(scorer, action, forecast, worth)
        pressing = press * min(2 * worth, values.output(actor))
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
            candidates.append(Candidate(worth, action, picks, forecast, moves_actor, pressing))
    return candidates


def _for_the_ground(scorer: SquareScorer, action: Action, forecast: Forecast, worth: float) -> float:
    """What prices leave out: a way cleared, enemies made to move, and the two things that it will not do."""
    values, known = scorer.values, scorer.known
    altered = {one.what: known.grid.mask(one.squares) for one in forecast.effects if type(one) is Alter}
    if "blast" in altered and any(values.is_friend(harm.target) for harm in forecast.harms):
        return -inf
    if scorer.needs_bridge and (altered.get("fire", 0) | altered.get("break", 0)) & known.grid.where[PLANKS]:
        return -inf
    if action.id == "warned_attack" and worth > 0:
        return values.temper.warning * values.output(scorer.actor)
    return _CLEARING * values.usual if clears(known, forecast.effects, scorer.barrier) else 0.0
