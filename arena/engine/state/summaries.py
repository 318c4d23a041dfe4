"""What a ruleset tells the engine about a creature, in terms that all rulesets share."""

from functools import lru_cache
from typing import Literal

import attrs

from arena.engine.map.masks import Mask


@attrs.frozen
class Build:
    """What the engine needs from a sheet."""

    hp: int
    size: int = 1
    flying: bool = False
    squeezes: bool = False
    """It can go one size smaller, at double cost, where it does not fit."""


@attrs.frozen
class Movement:
    """What is left of a creature's movement in this turn."""

    points: int
    keeping_action: int
    """How many of the points it can spend and still act."""
    why: str = "no movement left"
    """Shown when there are no points."""
    toll: int = 0
    """Added to the cost of each step, as for crawling."""
    factor: int = 1
    """Multiplies the cost of each step, as for dragging."""
    rough: Mask = 0
    """Squares that cost double now, besides the map's own."""
    barred: Mask = 0
    """Squares that its top left cannot step into now, as when it dare not come closer."""
    risky: Mask = 0
    """Squares for which `step_risk` is asked even with no enemy near."""


@lru_cache(maxsize=256)
def free_movement(points: int) -> Movement:
    """So many points, or none if they are overspent, all of which leave it able to act."""
    return Movement(max(0, points), max(0, points))


@attrs.frozen
class Menace:
    """How far a creature's next turn can carry an attack, with what it has in hand."""

    pace: int
    """Movement points that it can spend and still attack."""
    nearest: int = 1
    farthest: int = 1


@attrs.frozen
class Gauge:
    """A resource that the screen shows beside a creature's health."""

    label: str
    value: int
    maximum: int
    lasting: bool = True
    """A resource for the whole fight, such as mana, rather than for one turn."""


@attrs.frozen
class Tag:
    """A word on a creature's state: "stunned 2", "longbow"."""

    text: str
    tone: Literal["good", "bad", "plain"] = "plain"
    rule: str = ""
    secret: bool = False


@attrs.frozen
class Risk:
    """What one step may cost. A player is asked before taking it."""

    label: str
    rule: str = ""
    stop: float = 0.0
    """The chance that the move ends short."""
    damage: float = 0.0


@attrs.frozen
class DangerSource:
    """The worst that one enemy, or the ground, could do. An enemy does one or the other: its attack, or its push."""

    attack: str = ""
    mean: float = 0.0
    down: float = 0.0
    forced: float = 0.0
    """The chance of being put out of the fight by other means than damage."""
    forced_by: str = ""
    fate: str = ""
    """What that would be: "into the chasm"."""
    seen: bool = True
    """False for an enemy that is taken to be where it was last seen."""


@attrs.frozen
class Danger:
    """What could happen to a creature on a square before its next turn, if every known enemy did its worst to it."""

    mean: float
    down: float
    forced: float
    sources: dict[str, DangerSource]
    """By an enemy's id, or by the name of what the ground will do."""
    relics: tuple[str, ...] = ()
    """The creature's own that ending its turn there sets off. The figures allow for them."""
