"""What is drawn over the map and beside it while someone chooses or watches."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import attrs

from arena.engine.map.squares import Square
from arena.tui.render.lines import Line, Span


class Mark(NamedTuple):
    """Every mark has a glyph, so that none depends on colour."""

    glyph: str
    role: str
    tint: str = ""
    meaning: str = ""
    """For the legend."""
    aside: bool = False
    """It goes in the square's second column, even over bare floor."""
    quiet: bool = False
    """Where there is colour, it only tints a square that has anything on it."""
    note: str = ""
    """What a large square shows instead of the glyph."""


NEAR = Mark("•", "step", "near", "you can walk here and still act", quiet=True)
FAR = Mark("◦", "stride", "beyond", "you can walk here, giving up the action or attacking worse", quiet=True)
CHARGE = Mark("»", "key", "near", "a charge can end here")
PATH = Mark("◆", "key", "", "the path")
RISK = Mark("!", "bold bad", "danger3", "a step that provokes, burns or takes a roll")
SHOT = Mark("×", "warn", "shot", "the line of fire", quiet=True)
AREA = Mark("*", "title", "area", "what an area or a blast covers")
IGNITED = Mark("▴", "bold warn", "danger2", "catches fire: from this action, or as the round ends", aside=True)
CHANGED = Mark("~", "title", "area", "breaks, melts, opens or shuts", aside=True)
THROWN = Mark("→", "title", "edge", "where someone is pushed or thrown")
MARKED = Mark("╳", "title", "marked", "will be struck within a round")
ARRIVAL = Mark("▼", "bold warn", "", "reinforcements come here")
GOAL = Mark("□", "title", "goal", "ground to hold", aside=True)
SIGNS = (NEAR, FAR, CHARGE, PATH, RISK, SHOT, AREA, IGNITED, CHANGED, THROWN, MARKED, ARRIVAL, GOAL)
OPTION = Mark("◦", "step", "near", quiet=True)
BAND = Mark("˙", "step", "band", quiet=True)
EDGE = Mark("○", "title", "edge", aside=True)

Layer = tuple[Collection[Square], Mark]


def legend(mark: Mark, meaning: str = "") -> Line:
    return [Span(mark.glyph, f"{mark.tint} {mark.role}"), Span(f" {meaning or mark.meaning}", "dim")]


@attrs.define
class Scene:
    """All that a mode or an animation wants shown."""

    layers: list[Layer] = attrs.field(factory=list)
    """From the bottom up."""
    cursor: Square | None = None
    targets: Collection[str] = ()
    """The creatures to pick out, on the map and in the turn order."""
    flashes: dict[str, tuple[str, str]] = attrs.field(factory=dict)
    """A few columns and a role, shown for a moment in place of a creature's label."""
    blast: Collection[Square] = ()
    stains: Mapping[Square, str] = attrs.field(factory=dict)
    """The tints that the fight has left on the ground."""
    flicker: int = 0
    """Flames look different for each value."""
    focus: Sequence[Square] = ()
    """What the map should keep in view, most important first."""
    chooser: str = ""
    """Whose state to show, if not that of the creature whose turn it is."""
    subject: str = ""
    """Whose sheet to show, where there is room."""
    panel: Sequence[Line] = ()
    danger: Sequence[Line] = ()
    """Under the panel: a heading, the sum of it, and then each source."""
    threats: Collection[str] = ()
    """The enemies that could reach the chooser."""
    prompt: Line = ()
    hints: Sequence[tuple[str, str]] = ()
