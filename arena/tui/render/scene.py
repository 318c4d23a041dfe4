"""What is drawn over the map and beside it while someone chooses or watches."""

from collections.abc import Collection, Sequence

import attrs

from arena.engine.map.squares import Square
from arena.tui.render.lines import Line, Span


@attrs.frozen
class Mark:
    """Every mark has a glyph, so that none depends on colour."""

    glyph: str
    role: str
    tint: str = ""
    aside: bool = False
    """It goes in the square's second column, even over bare floor."""


NEAR = Mark("•", "step", "near")
FAR = Mark("◦", "stride", "beyond")
PATH = Mark("◆", "key")
RISK = Mark("!", "bold bad", "danger")
FIRE = Mark("×", "warn")
AREA = Mark("*", "title", "area")
OPTION = Mark("◦", "step", "near")
BAND = Mark("˙", "step", "band")
EDGE = Mark("○", "title", "edge", aside=True)
GOAL = Mark("□", "title", "goal", aside=True)
EXPOSED = Mark("'", "warn", aside=True)
DANGER = Mark("!", "bad", "danger", aside=True)

Layer = tuple[Collection[Square], Mark]


def legend(mark: Mark, meaning: str) -> Line:
    return [Span(mark.glyph, f"{mark.role} {mark.tint}"), Span(f" {meaning}", "dim")]


@attrs.define
class Scene:
    """All that a mode or an animation wants shown."""

    layers: list[Layer] = attrs.field(factory=list)
    """From the bottom up."""
    cursor: Square | None = None
    targets: Collection[str] = ()
    """The creatures to pick out, on the map and in the turn order."""
    flashes: dict[str, tuple[str, str]] = attrs.field(factory=dict)
    """Two columns and a role, shown for a moment in place of a creature's label."""
    focus: Sequence[Square] = ()
    """What the map should keep in view, most important first."""
    chooser: str = ""
    """Whose state to show, if not that of the creature whose turn it is."""
    panel: Sequence[Line] = ()
    prompt: Line = ()
    hints: Sequence[tuple[str, str]] = ()
