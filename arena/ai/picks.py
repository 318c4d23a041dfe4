"""A shortlist of ways to fill an action's slots, since nobody can list them all."""

from collections.abc import Collection, Iterable
from heapq import nlargest, nsmallest
from itertools import combinations, islice

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.slots import Pick, Picks, Slot, SlotKind
from arena.engine.map.masks import Squares, indices
from arena.engine.map.squares import Square, gap, ring
from arena.engine.state.battle import Battle
from arena.engine.state.components import Prop, PropKind

_MOST_CANDIDATES = 16
_MOST_TARGETS = 6
_MOST_CENTRES = 6
_BLAST_RADII = (1, 2, 4)
"""Areas are aimed as if they had one of these sizes; the forecast then tells the truth."""


def candidate_picks(action: Action, known: Battle, actor: str) -> list[Picks]:
    slot = action.slot(known, actor, ())
    if slot is None:
        return [()]
    return _fill(action, known, actor, (), slot, _MOST_CANDIDATES) if slot.options else []


def _fill(action: Action, known: Battle, actor: str, picks: Picks, slot: Slot, most: int) -> list[Picks]:
    found: list[Picks] = []
    for pick in _shortlist(slot, known, actor, action.purpose) if slot.fillable else ():
        filled = (*picks, pick)
        following = action.slot(known, actor, filled)
        if following is None:
            found.append(filled)
        else:
            found += _fill(action, known, actor, filled, following, _MOST_TARGETS)
        if len(found) >= most:
            return found[:most]
    return found


def _shortlist(slot: Slot, known: Battle, actor: str, purpose: Purpose) -> Iterable[Pick]:
    kind = slot.kind
    if kind is SlotKind.CREATURE:
        few = len(slot.options) <= _MOST_TARGETS
        return slot.options if few else _nearest(list(slot.options), known, actor, _MOST_TARGETS)
    if kind is SlotKind.CREATURES:
        return _groups(slot, _nearest(list(slot.options), known, actor, max(slot.least, _MOST_TARGETS)))
    if kind is SlotKind.AREA:
        return _centres(slot, known, actor, purpose)
    if kind is SlotKind.SQUARE:
        return _squares(slot.options, known, actor)
    return list(slot.options)


def _nearest(creatures: list[str], known: Battle, actor: str, most: int) -> list[str]:
    if len(creatures) <= most:
        return creatures
    return nsmallest(most, creatures, key=lambda who: known.distance(actor, who) if who in known.squares else 0)


def _groups(slot: Slot, creatures: list[str]) -> list[tuple[str, ...]]:
    groups = [(who,) * slot.most for who in creatures] if slot.repeats else []
    largest = min(slot.most, len(creatures))
    for size in dict.fromkeys((largest, min(largest, max(2, slot.least)), max(1, slot.least))):
        if size >= slot.least:
            groups += islice(combinations(creatures, size), _MOST_TARGETS)
    return list(dict.fromkeys(groups))


def _centres(slot: Slot, known: Battle, actor: str, purpose: Purpose) -> list[Square]:
    """On the enemy, and wherever else catches most of them and fewest friends."""
    grid = known.grid
    wanted, spared = known.enemies(actor), [actor, *known.allies(actor)]
    if purpose is Purpose.SUPPORT:
        wanted, spared = spared, wanted
    targets = [known.squares[who] for who in _nearest(wanted, known, actor, 4)]
    centres = [square for square in targets if square in slot.options]
    them, us = (grid.mask(known.squares[who] for who in side) for side in (wanted, spared))
    for radius in _BLAST_RADII if targets else ():
        around = [(x + i * radius, y + j * radius) for x, y in targets for i, j in ring((0, 0))]

        def catch(square: Square, radius: int = radius) -> int:
            area = grid.near[square, 1, radius]
            return 2 * (area & them).bit_count() - 3 * (area & us).bit_count()

        centres += nlargest(1, (square for square in around if square in slot.options), key=catch)
    return list(dict.fromkeys(centres))[-_MOST_CENTRES:]


def _squares(options: Collection[Square], known: Battle, actor: str) -> list[Square]:
    """Nearest the enemy, farthest from it, and some between."""
    grid, count = known.grid, len(options)
    if count <= _MOST_TARGETS:
        return list(options)
    foes = [known.squares[who] for who in _nearest(known.enemies(actor), known, actor, 2)] or [known.squares[actor]]
    rest = options.mask if isinstance(options, Squares) else grid.mask(options)
    ranks, found, passed = [(count - 1) * part // 4 for part in range(4, -1, -1)], [], 0
    for radius in range(max(grid.width, grid.height)):
        band = rest & (grid.near[foes[0], 1, radius] | grid.near[foes[-1], 1, radius])
        rest ^= band
        while ranks and ranks[-1] < passed + band.bit_count():
            y, x = divmod(indices(band)[ranks.pop() - passed], grid.width)
            found.append((x, y))
        if not rest:
            break
        passed += band.bit_count()
    return found


def beside_props(known: Battle, actor: str, points: int) -> list[Square | None]:
    """A dropped weapon or a war machine may be worth walking to."""
    here, size, squares = known.squares[actor], known.units[actor].size, list[Square | None]()
    for prop in known.all(Prop).values():
        if prop.kind in (PropKind.ITEM, PropKind.FIXTURE) and 1 < gap(here, size, prop.squares[0], 1) <= points + 1:
            reach, near = known.reach(actor), known.grid.near
            cost, beside = reach.flood.nearest(reach.ends & near[prop.squares[0], 1, 1] & ~near[prop.squares[0], 1, 0])
            squares.append(next(iter(known.grid.squares(beside))) if beside and cost <= points else None)
    return squares


def label_of(known: Battle, action: Action, picks: Picks) -> str:
    """How an option reads in the viewer and in a hint."""
    return f"{action.label} at {', '.join(_pick_label(known, pick) for pick in picks)}" if picks else action.label


def _pick_label(known: Battle, pick: object) -> str:
    if isinstance(pick, str):
        return known.name(pick) if pick in known.units else pick.partition("@")[0]
    if isinstance(pick, tuple) and all(isinstance(part, str) for part in pick):
        return " and ".join(known.name(who) for who in dict.fromkeys(pick))
    return str(pick).strip("()").replace(" ", "")
