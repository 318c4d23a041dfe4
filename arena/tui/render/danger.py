"""The danger of a square, in words and as a mark on the map."""

from functools import lru_cache
from math import ceil

from arena.engine.state.picture import Picture
from arena.engine.state.summaries import Danger, DangerSource
from arena.tui.render.creatures import badge
from arena.tui.render.lines import Line, Span, joined, packed, percent, rule, say, wrap
from arena.tui.render.scene import Mark

DANGER_VIEWS = ("in reach", "everywhere", "off")
DANGER_LEGEND = (
    (Mark("3", "warn", "danger2"), "danger: ending a turn here could cost 3 tenths of your health, on average"),
    (Mark("!", "title", "danger4"), "here you could be forced out of the fight, as into a chasm"),
)
_GRADES = (0.1, 0.25, 0.5)
"""The shares of its health from which a square is tinted one grade hotter."""
_ROOMY = 44
"""Columns from which the words are spelt out."""


def danger_mark(danger: Danger, hp: int, faint: bool) -> Mark | None:
    """Nothing for a harmless square."""
    if not danger.mean and not danger.forced:
        return None
    return _mark(min(99, ceil(100 * danger.mean / max(1, hp))), bool(danger.forced), faint)


@lru_cache(maxsize=512)
def _mark(share: int, forced: bool, faint: bool) -> Mark:
    grade = 4 if forced else 1 + sum(share > 100 * least for least in _GRADES)
    glyph = "!" if forced else str(min(9, ceil(share / 10)))
    role = "title" if forced else "bad" if grade > 2 else "warn"
    note = f"{share}%{'!' if forced else ''}" if share else "!"
    return Mark(glyph, role, f"danger{grade}{'-' if faint else ''}", aside=True, note=note)


def danger_lines(picture: Picture, danger: Danger, where: str, width: int) -> list[Line]:
    """A heading, the sum of it, and each source, the worst first. `where` is "here" or "there"."""
    heading = f"Ending {where}, at worst before your next turn" if width >= _ROOMY + 2 else f"Ending {where}, at worst"
    lines: list[Line] = [rule(width, say(heading, "title"))]
    if not danger.sources:
        return [*lines, *wrap(say("no known enemy can harm you", "good"), width)]
    lines += packed(_summary(danger), width, "  ")
    for who, source in sorted(danger.sources.items(), key=lambda one: (-one[1].forced, -one[1].mean)):
        name = [badge(picture, who), Span(" " if source.seen else "? ", "dim")] if who in picture.figures else []
        lines += wrap([Span(" "), *name, *_source(source)], width, 4)
    return lines


def _summary(danger: Danger) -> list[Line]:
    fate = next((source.fate for source in danger.sources.values() if source.forced), "")
    mean = [Span("avg "), Span(f"{danger.mean:.1f}", "bold warn"), Span(" damage")]
    down = [Span("down "), Span(percent(danger.down), "bold bad" if danger.down else "dim")]
    return [mean, down, *([say(f"{fate} {percent(danger.forced)}", "bold bad")] if danger.forced else [])]


def _source(source: DangerSource) -> Line:
    push = say(f"{source.forced_by} {percent(source.forced)}", "bad") if source.forced else []
    blow = [Span(source.attack, "dim"), Span(f" {source.mean:.1f}")] if source.mean else []
    return joined([push, blow], ", or ")
