"""A review's figures as rows of characters, each column a stretch of the fight."""

from collections.abc import Sequence
from math import fsum

_BLOCKS = " ▁▂▃▄▅▆▇█"
_NOTABLE, _LARGE = 0.03, 0.1


def chance_rows(chances: Sequence[float], width: int, height: int) -> list[str]:
    """Bars of the win chance, the top row first."""
    columns = [chances[round(x * (len(chances) - 1) / max(1, width - 1))] for x in range(width)] if chances else []
    eighths = [round(8 * height * chance) for chance in columns]
    return ["".join(_BLOCKS[max(0, min(8, full - 8 * row))] for full in eighths) for row in reversed(range(height))]


def swing_row(swings: Sequence[float], width: int) -> str:
    """Under those bars, where the win chance was given or taken: `+` and `-`, and for large swings `▲` and `▼`."""
    columns: list[list[float]] = [[] for _ in range(width)]
    for frame, swing in enumerate(swings):
        columns[round(frame * (width - 1) / max(1, len(swings) - 1))].append(swing)
    totals = map(fsum, columns)
    return "".join("▲+·-▼"[2 - (x >= _NOTABLE) - (x >= _LARGE) + (x <= -_NOTABLE) + (x <= -_LARGE)] for x in totals)
