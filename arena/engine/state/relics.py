"""Relics, as data: each joins moments of a fight to effects in the shared vocabulary. `features.relics` plays them."""

from typing import Literal

import attrs

from arena.engine.state.components import Component, Status
from arena.engine.state.hazard import DamageKind, Severity

Moment = Literal["hit", "shove", "heal", "hurt", "kill", "fall", "turn_start", "turn_end", "use"]
"""The bearer damages, moves or heals a target with an action of its turn, or is hurt by one of the target's; fells a
target, or falls; begins or ends its turn; or uses the relic as an action."""
Circumstance = Literal[
    "melee",
    "ranged",
    "far",
    "moved",
    "still",
    "idle",
    "scratched",
    "wounded",
    "alone",
    "beside_ally",
    "surrounded",
    "in_cover",
    "by_fire",
    "first_round",
    "target_unhurt",
    "target_wounded",
    "target_hindered",
    "target_flanked",
    "target_alone",
    "target_by_fire",
    "target_cornered",
]


@attrs.frozen
class RelicEffect:
    """What a relic does at one moment, on the squares within `radius` of the target, or of the bearer."""

    on: Moment
    when: tuple[Circumstance, ...] = ()
    """All must hold, as the action begins."""
    uses: int = 0
    """In one fight; 0 for no limit."""
    at: Literal["target", "bearer"] = "target"
    """At a moment that has no target, it is the bearer."""
    radius: int = 0
    whom: Literal["all", "enemies", "allies", "others"] = "all"
    """Which of the creatures there. `others` are the enemies but for the target, and `allies` include the bearer."""
    aim: Literal["", "enemy", "ally", "square"] = ""
    """For `use`: what it is aimed at, within `range`."""
    range: int = 1
    free: bool = False
    """For `use`: it takes no action."""
    bonus: int = 0
    """For `hit`: so many percent more damage."""
    hazard: Severity | None = None
    kind: DamageKind = "impact"
    heal: int = 0
    """In percent of full health."""
    status: Status | None = None
    rounds: int = 1
    push: int = 0
    """Squares away from the bearer, or towards it if negative. It moves nobody larger than the bearer."""
    fire: bool = False
    """Sets the squares alight, even if they are bare."""
    smoke: bool = False
    terrain: str = ""
    """The glyph that bare floor there becomes."""
    step: int = 0
    """Squares that the bearer can walk at once, for nothing."""


@attrs.frozen
class Relic:
    name: str
    text: str
    effects: tuple[RelicEffect, ...] = ()
    immune: tuple[DamageKind, ...] = ()
    """Hazards of these kinds do nothing to the bearer. Attacks still do."""


@attrs.frozen
class Relics(Component, tag="engine.Relics"):
    """Those that a creature carries, whole, so that a saved fight keeps the ones that it began with."""

    held: tuple[Relic, ...] = ()
    used: tuple[str, ...] = ()
    """A relic's name, for each use of it that counted."""
