"""A finite list of ways to fill an action's slots, for searchers that want plain commands."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import Any

from arena.engine.actions.action import Action
from arena.engine.actions.slots import Picks, Slot, SlotKind
from arena.engine.map.squares import distance
from arena.engine.state.battle import Battle

_FIRST_SLOT, _LATER_SLOTS = 16, 4
"""How many squares or groups are tried."""


def some_picks(action: Action, known: Battle, actor: str, picks: Picks = ()) -> Iterator[Picks]:
    """Every creature, item, choice, direction and move, and a few of the squares and groups of other actions."""
    slot = action.slot(known, actor, picks)
    if slot is None:
        yield picks
    elif slot.fillable:
        options = (
            slot.options if action.id == "move" else _few(slot, known, actor, _LATER_SLOTS if picks else _FIRST_SLOT)
        )
        for pick in options:
            yield from some_picks(action, known, actor, (*picks, pick))


def _few(slot: Slot, known: Battle, actor: str, most: int) -> Sequence[Any]:
    options = list(slot.options)
    match slot.kind:
        case SlotKind.CREATURES:
            groups = [(who,) * slot.most for who in options] if slot.repeats else []
            for size in (min(slot.most, len(options)), max(1, slot.least)):
                groups += islice(combinations(options, size), most)
            return [group for group in dict.fromkeys(groups) if slot.accepts(group)]
        case SlotKind.AREA:
            foes = [known.squares[who] for who in known.enemies(actor) or (actor,)]
            return sorted(options, key=lambda square: min(distance(square, foe) for foe in foes))[:most]
        case SlotKind.SQUARE:
            return options[:: -(-len(options) // most)]
    return options
