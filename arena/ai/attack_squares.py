"""Squares to attack from, within one move, for `greedy`."""

from collections.abc import Iterator

from arena.ai.navigation import squares_in_range
from arena.engine.actions.decision import Decision
from arena.engine.map.masks import indices
from arena.engine.map.squares import Square
from arena.engine.map.terrain import Cover
from arena.engine.state.battle import Battle

WORTH_MOVING = 1.05
_SQUARES_TRIED = 12


def best_firing_square(decision: Decision, points: int, can_attack: bool) -> Square | None:
    """Where its weapon threatens most, if that is not here. Enemies are tried by what they could take at best."""
    view, actor = decision.view, decision.actor
    known, threat = view.known, view.known.rules.threat
    menace = known.rules.menace(known, actor)
    bounds = []
    for enemy, apart in known.ranges(actor).items():
        closest, farthest = max(menace.nearest, apart - points), min(menace.farthest, apart + points)
        if closest <= farthest:
            bound = threat(known, actor, enemy, closest, Cover.NONE)
            if closest < farthest:
                middle = threat(known, actor, enemy, (closest + farthest) // 2, Cover.NONE)
                bound = max(bound, middle, threat(known, actor, enemy, farthest, Cover.NONE))
            bounds.append((bound, -apart, enemy))
    bounds.sort(reverse=True)
    most, best = 0.0, None
    for bound, _, enemy in bounds:
        if bound <= most * WORTH_MOVING:
            break
        if can_attack and (here := view.threat(actor, enemy)) > most:
            most, best = here, None
            if bound <= most * WORTH_MOVING:
                break
        for square in _squares_in_span(known, actor, enemy, (menace.nearest, menace.farthest), points):
            if (there := view.threat(actor, enemy, square)) > most * WORTH_MOVING:
                most, best = there, square
                if there >= bound:
                    break
    return best


def _squares_in_span(known: Battle, actor: str, enemy: str, span: tuple[int, int], points: int) -> Iterator[Square]:
    """A sample, the nearest first."""
    reach, ground, width = known.reach(actor), squares_in_range(known, actor, enemy, *span), known.grid.width
    (tx, ty), rings = known.squares[enemy], reach.flood.rings[: points + 1]
    stride, skip = 1 + (sum(rings) & ground).bit_count() // _SQUARES_TRIED, 0
    for ring in rings:
        ring &= ground
        if ring.bit_count() > skip:
            found = [(abs((x := i % width) - tx) + abs((y := i // width) - ty), x, y) for i in indices(ring)]
            found.sort()
            for _, x, y in found[skip::stride]:
                if reach.ends >> (y * width + x) & 1:
                    yield x, y
        skip = (skip - ring.bit_count()) % stride


def nearest_in_span(known: Battle, actor: str, span: tuple[int, int], points: int) -> Square | None:
    ranges = known.ranges(actor)
    for enemy in sorted(ranges, key=ranges.__getitem__)[:3]:
        if ranges[enemy] - points <= span[1]:
            for square in _squares_in_span(known, actor, enemy, span, points):
                return square
    return None
