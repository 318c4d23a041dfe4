"""The danger of a square, in words and as a mark on the map."""

from collections.abc import Container, Mapping
from functools import lru_cache

from arena.engine.map.squares import Square
from arena.engine.state.picture import Picture
from arena.engine.state.summaries import Danger, DangerSource
from arena.tui.render.creatures import badge
from arena.tui.render.lines import Line, Span, joined, packed, percent, rule, say, wrap
from arena.tui.render.scene import Layer, Mark
from arena.tui.render.themes import local_words

DANGER_VIEWS = ("in reach", "everywhere", "off")
DIGITS_MEAN = "average damage if you end there; where it passes 9, scaled so that the worst is 9"
DANGER_LEGEND = (
    (Mark("3", "figure2", "danger2"), f"{DIGITS_MEAN}. A square in reach with no number is safe"),
    (Mark("1", "figure0", "danger0"), "the safest of those squares, where none is safe"),
    (Mark("!", "title", "danger4"), "there you could be forced out of the fight, as into a chasm"),
)
_ROOMY = 46
"""Columns from which the words are spelt out."""


def danger_layers(dangers: Mapping[Square, Danger], far: Container[Square]) -> list[Layer]:
    """Graded from the safest, which stand out, to the worst. Far squares are fainter; harmless ones have no mark."""
    least = min((danger.mean for danger in dangers.values() if not danger.forced), default=0.0)
    worst = max((danger.mean for danger in dangers.values()), default=0.0)
    mildest = min((danger.mean for danger in dangers.values() if danger.mean), default=0.0)
    layers: dict[Mark, list[Square]] = {}
    for square, danger in dangers.items():
        if danger.mean or danger.forced:
            grade = 1 + min(2, int(3 * (danger.mean - mildest) / max(1.0, worst - mildest)))
            grade = 0 if danger.mean < least + 0.05 <= worst else grade
            digit = max(1, round(danger.mean * min(1, 9 / worst))) if worst else 0
            mark = _mark(round(danger.mean, 1), digit, 4 if danger.forced else grade, square in far)
            layers.setdefault(mark, []).append(square)
    return [(squares, mark) for mark, squares in layers.items()]


@lru_cache(maxsize=512)
def _mark(mean: float, digit: int, grade: int, far: bool) -> Mark:
    tint, number = f"danger{grade}{'-' if far else ''}", f"{mean:.1f}" if mean < 9.95 else f"{min(mean, 999):.0f}"
    if grade == 4:
        return Mark("!", "title", tint, aside=True, note=f"{number}!")
    return Mark(str(digit), f"figure{grade}", tint, aside=True, note=number)


def safest_line(dangers: Mapping[Square, Danger]) -> Line:
    """The first of the safest squares, if some are worse than others."""
    if len({(danger.forced, round(danger.mean, 1)) for danger in dangers.values()}) < 2:
        return ()
    (x, y), danger = min(dangers.items(), key=lambda one: (one[1].forced, round(one[1].mean, 1)))
    return [Span("safest in reach: ", "dim"), Span(f"{x},{y}", "figure0"), Span(f", avg {danger.mean:.1f}", "dim")]


def danger_lines(picture: Picture, danger: Danger, where: str, width: int) -> list[Line]:
    """A heading, the sum of it, and each source, the worst first. `where` is "here" or "there"."""
    heading = f"Ending {where}, at worst before your next turn" if width >= _ROOMY else f"Ending {where}, at worst"
    lines: list[Line] = [rule(width, say(heading, "title"))]
    relics = wrap(say(f" with {', '.join(danger.relics)}", "good"), width, 2) if danger.relics else []
    if not danger.sources:
        return [*lines, *wrap(say("no known enemy can harm you", "good"), width), *relics]
    lines += packed(_summary(danger, picture.theme), width, "  ")
    for who, source in sorted(danger.sources.items(), key=lambda one: (-one[1].forced, -one[1].mean)):
        name = [badge(picture, who), Span(" " if source.seen else "? ", "dim")] if who in picture.figures else []
        lines += wrap([Span(" "), *name, *_source(source)], width, 4)
    return lines + relics


def _summary(danger: Danger, theme: str) -> list[Line]:
    fate = local_words(theme, next((source.fate for source in danger.sources.values() if source.forced), ""))
    mean = [Span("avg "), Span(f"{danger.mean:.1f}", "bold warn"), Span(" damage")]
    down = [Span("down "), Span(percent(danger.down), "bold bad" if danger.down else "dim")]
    if not danger.forced:
        return [mean, down]
    return [say(f"{fate} {percent(danger.forced)}", "bold bad"), mean, *([down] if danger.down else [])]


def _source(source: DangerSource) -> Line:
    push = say(f"{source.forced_by} {percent(source.forced)}", "bad") if source.forced else []
    blow = [Span(f"{source.mean:.1f} "), Span(source.attack, "dim")] if source.mean else []
    return joined([push, blow], ", or ")
