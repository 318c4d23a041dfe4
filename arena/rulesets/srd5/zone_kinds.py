"""The kinds of zone, and the squares that they cover (S5-27)."""

from collections.abc import Callable
from typing import NamedTuple

from arena.kit import Battle
from arena.kit.grid import Mask
from arena.kit.props import Prop
from arena.rulesets.srd5.state import Zone


class ZoneKind(NamedTuple):
    """When a zone's effects strike, and what else it does to those in it."""

    glyph: str
    note: str
    strikes: tuple[str, ...] = ()
    """When it is `cast`; at the `start` or `end` of a turn in it; on coming in by a `walk` in one's own turn, or
    being `moved` in; at every `step`; and the creature that it is moved onto, as a `ram`."""
    rough: bool = False
    obscures: bool = False
    holds: bool = False
    """Its conditions last only inside it."""


_ENTERING = ("walk", "moved")
ZONE_KINDS = {
    "rough": ZoneKind('"', "Difficult ground.", ("cast",), rough=True),
    "web": ZoneKind('"', "Difficult ground that catches creatures. It burns.", ("start", "walk"), True, holds=True),
    "lingering": ZoneKind('"', "Strikes whoever enters it or starts a turn in it.", ("cast", "start", *_ENTERING)),
    "swarm": ZoneKind('"', "Strikes whoever enters it or ends a turn in it.", ("cast", "end", *_ENTERING), True),
    "grease": ZoneKind(",", "Difficult ground, and easy to fall on.", ("cast", "end", *_ENTERING), rough=True),
    "spikes": ZoneKind(",", "Difficult ground that hurts at every step.", ("step",), rough=True),
    "beam": ZoneKind("*", "Strikes whoever enters it or starts a turn in it.", ("start", *_ENTERING)),
    "flames": ZoneKind("&", "Burns whoever ends a turn in it.", ("end", "ram")),
    "fog": ZoneKind("?", "Nobody sees into it, out of it or through it.", obscures=True),
    "darkness": ZoneKind("?", "Only devil's sight sees into it, out of it or through it.", obscures=True),
    "fumes": ZoneKind("?", "Blocks sight, and strikes whoever starts a turn in it.", ("start",), obscures=True),
    "sleet": ZoneKind(
        "?", "Difficult ground that blocks sight and trips creatures.", ("start", *_ENTERING), True, True
    ),
    "silence": ZoneKind(",", "No spell can be cast in it.", ("cast", "start", *_ENTERING), holds=True),
}


def zone_mask(battle: Battle, entity: str) -> Mask:
    return battle.grid.mask(battle.all(Prop)[entity].squares)


def zone_squares(battle: Battle, wanted: Callable[[Zone], object]) -> Mask:
    mask = 0
    for entity, zone in battle.all(Zone).items():
        if wanted(zone):
            mask |= zone_mask(battle, entity)
    return mask
