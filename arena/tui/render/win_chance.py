"""The side's chance to win, for the header."""

from collections.abc import Sequence

from arena.tui.render.lines import LEVELS, Line, Span, percent

_GRAPH = 6


def win_chance_line(chances: Sequence[float], roomy: bool) -> Line:
    """The latest, after a bar for each of the last few turns."""
    graph = "".join(LEVELS[min(len(LEVELS) - 1, int(chance * len(LEVELS)))] for chance in chances[-_GRAPH:])
    role = "good" if chances[-1] >= 0.5 else "warn"
    return [
        Span("win chance " if roomy else "win ", "dim"),
        Span(percent(chances[-1]), "title"),
        Span(f" {graph}", role),
    ]
