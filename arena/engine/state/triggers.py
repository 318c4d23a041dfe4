"""What a scenario does once it has begun, as data (GR-11 to GR-13). `features` plays it."""

from typing import Literal

import attrs

from arena.engine.map.squares import Square
from arena.engine.state.components import Component, Status
from arena.engine.state.hazard import Hazard
from arena.engine.state.terms import Objective


@attrs.frozen
class When:
    """What sets a trigger off. One of `round`, `enters`, `falls`, `below`, `lever`, `plate` and `beaten` is given."""

    round: int = 0
    every: int = 0
    """With `round`: and again after each so many rounds."""
    enters: tuple[Square, ...] = ()
    who: tuple[str, ...] = ()
    """With `enters`: the units and teams that count, or anyone if there are none."""
    falls: tuple[str, ...] = ()
    """Units, and props with health: once all of them are down, out or broken."""
    below: str = ""
    percent: int = 50
    """With `below` or `beaten`: the share of its health that the unit or the team must drop under."""
    lever: Square | None = None
    plate: Square | None = None
    beaten: str = ""
    """A team, once it is under `percent` of its health with nobody still to come, and all of `falls` have fallen."""


@attrs.frozen
class TerrainChange:
    squares: tuple[Square, ...]
    becomes: str
    """A glyph."""


@attrs.frozen
class Strike:
    """What happens to whoever is on marked squares, and to the squares themselves."""

    hazard: Hazard
    push: int = 0
    """Squares away from the creature that marked them, or from their middle."""
    status: Status | None = None
    rounds: int = 1


@attrs.frozen
class Warn:
    """Squares to mark: these, and those within `radius` of each standing unit of the units and teams in `around`."""

    strike: Strike
    squares: tuple[Square, ...] = ()
    around: tuple[str, ...] = ()
    radius: int = 0


@attrs.frozen
class Affect:
    """What is done to the standing units of some units and teams, with no roll."""

    who: tuple[str, ...]
    status: Status | None = None
    rounds: int = 1
    heal: int = 0
    """In percent of full health, as `damage` is."""
    damage: int = 0
    flee: bool = False


@attrs.frozen
class Trigger:
    """It fires once, unless a lever, a plate or `every` sets it off. Its effects happen in the order of the fields."""

    when: When
    say: str = ""
    terrain: tuple[TerrainChange, ...] = ()
    gate: tuple[Square, ...] = ()
    """Bars that it opens, or shuts if they are open. A plate holds them open for as long as it is pressed."""
    ignite: tuple[Square, ...] = ()
    transform: tuple[tuple[str, str], ...] = ()
    """Each a unit, and the reserve whose name, sheet and components it takes."""
    arrive: tuple[str, ...] = ()
    """Reserves that enter."""
    affect: tuple[Affect, ...] = ()
    objectives: tuple[tuple[str, tuple[Objective, ...]], ...] = ()
    """Each a team, and its objectives from now on."""
    warn: tuple[Warn, ...] = ()


@attrs.frozen
class WarnedAttack:
    """A creature's attack that marks squares in one turn, and strikes them as its next begins."""

    strike: Strike
    shape: Literal["circle", "line", "cone", "around"] = "circle"
    size: int = 1
    """The radius of a circle or of the squares around the creature, or the length of a line or cone."""
    range: int = 6
    """How far off the middle of a circle can be."""
    recharge: int = 2
    """The rounds from one use to the next."""


@attrs.frozen
class WarnedAttacks(Component, tag="engine.WarnedAttacks"):
    """Those that a creature has. They share one recharge."""

    attacks: tuple[WarnedAttack, ...] = ()
    ready: int = 0
    """The first round in which it can use one."""
