"""Lines of text whose parts have roles rather than colours. No markup is ever read in them."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment

from arena.scenario.text import plain


class Span(NamedTuple):
    """A run of text in one style."""

    text: str
    role: str = ""
    """Names from `look`, with spaces between; the later ones win."""
    link: Hashable = None
    """What the screen is handed when this is clicked."""


Line = Sequence[Span]

LEVELS = "▁▂▃▄▅▆▇█"
_UPRIGHT = Span("│ ", "rule")
_WORDS = re.compile(r" +|[^ ]+")


@lru_cache(maxsize=4096)
def _measured(text: str) -> tuple[str, int]:
    safe = text if text.isprintable() else plain(text)
    return safe, cell_len(safe)


def say(text: str, role: str = "") -> list[Span]:
    """A line of one span."""
    return [Span(text, role)]


def width_of(line: Line) -> int:
    """In columns."""
    return sum([_measured(span.text)[1] for span in line])


def text_of(line: Line) -> str:
    return "".join([span.text for span in line])


def fit(line: Line, width: int, role: str = "") -> list[Span]:
    """Exactly that wide and safe for a terminal: padded in `role`, or cut with an ellipsis."""
    if (spare := width - width_of(line)) >= 0 and text_of(line).isprintable():
        return [*line, Span(" " * spare, role)] if spare else list(line)
    cut = spare < 0 and bool(text_of(line).strip())
    room = width - 1 if cut else width
    fitted: list[Span] = []
    for span in line if width > 0 else ():
        text, size = _measured(span.text)
        if size > room:
            return [*fitted, span._replace(text=set_cell_size(text, room) + ("…" if cut else ""))]
        if text:
            fitted.append(span if text == span.text else span._replace(text=text))
        room -= size
    return [*fitted, Span(" " * room, role)] if room > 0 else fitted


def divided(line: Line, widths: Sequence[int]) -> list[Line]:
    """A fitted line in parts of those widths. A wide character that a cut goes through becomes two spaces."""
    parts: list[Line] = []
    waiting = [span for span in reversed(line) if span.text]
    for room in widths:
        part = []
        while waiting and room:
            span = waiting.pop()
            if (size := _measured(span.text)[1]) > room:
                (left, *_), (right, *_) = Segment(span.text).split_cells(room)
                waiting.append(Span(right, span.role, span.link))
                span, size = Span(left, span.role, span.link), room
            part.append(span)
            room -= size
        parts.append(part)
    return parts


def spread(left: Line, right: Line, width: int) -> list[Span]:
    """One part at each end. The left gives way."""
    room = width - width_of(right)
    return fit(right, width) if room < 2 else [*fit(left, room - 1), Span(" "), *right]


def centred(line: Line, width: int) -> list[Span]:
    return [Span(" " * max(0, (width - width_of(line)) // 2)), *line]


def joined(parts: Iterable[Line], between: str = " · ") -> list[Span]:
    """The parts that are not empty, with a separator between."""
    line: list[Span] = []
    separator = Span(between, "faint")
    for part in parts:
        if part:
            line += [separator, *part] if line else part
    return line


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Broken at spaces. The lines after the first are indented."""
    if width_of(line) <= width or width <= indent + 1:
        return [line]
    rows: list[list[Span]] = [[]]
    used = 0
    for span in line:
        for word in _WORDS.findall(_measured(span.text)[0]):
            for piece in chop_cells(word, width - indent):
                size = cell_len(piece)
                if used + size > width and not piece.isspace() and used > indent:
                    rows.append([Span(" " * indent)])
                    used = indent
                if used + size <= width or not piece.isspace():
                    rows[-1].append(Span(piece, span.role, span.link))
                used += size
    return list(rows)


def wrap_all(lines: Iterable[Line], width: int, indent: int = 0) -> list[Line]:
    return [row for line in lines for row in wrap(line, width, indent)]


def packed(parts: Iterable[Line], width: int, between: str = " · ") -> list[Line]:
    """As many parts on each line as fit, none of them broken."""
    rows: list[list[Line]] = []
    used = 0
    for part in parts:
        size = width_of(part)
        if rows and used + len(between) + size <= width:
            used += len(between) + size if part and any(rows[-1]) else size
            rows[-1].append(part)
        else:
            rows.append([part])
            used = size
    return [joined(row, between) for row in rows]


def beside(left: Sequence[Line], width: int, right: Sequence[Line]) -> list[Line]:
    """Two columns with a rule between; `width` is the left one's."""
    return [[*fit(a, width), _UPRIGHT, *b] for a, b in zip_longest(left, right, fillvalue=())]


def padded(lines: Sequence[Line], height: int) -> list[Line]:
    """Exactly that many lines."""
    return [*lines[: max(0, height)], *[()] * (height - len(lines))]


def in_role(line: Line, role: str) -> list[Span]:
    """The whole line in one role."""
    return [Span(span.text, role, span.link) for span in line]


def linked(line: Line, link: Hashable) -> list[Span]:
    """The whole line as one link."""
    return [Span(span.text, span.role, link) for span in line]


def rule(width: int, title: Line = ()) -> list[Span]:
    """A horizontal line, with a title in it."""
    head = [Span("─ ", "rule"), *title, Span(" ")] if title else []
    return [*head, Span("─" * (width - width_of(head)), "rule")]


def bar(value: float, most: float, width: int, role: str) -> list[Span]:
    """Never empty while anything is left, nor full once anything is gone."""
    share = min(1.0, max(0.0, value / most)) if most > 0 else 0.0
    full = round(share * width) if share in (0, 1) else min(width - 1, max(1, round(share * width)))
    return [Span("■" * full, role), Span("·" * (width - full), "faint")]


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def signed(amount: float, places: int = 0) -> str:
    return f"{amount:+.{places}f}".replace("-", "−")


def counted(number: float, noun: str) -> str:
    """ "1 step", "3 steps"."""
    return f"{number:.3g} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    """With a capital first letter."""
    return text[:1].upper() + text[1:]
