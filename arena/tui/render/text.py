"""Wording that several menus share."""

from collections.abc import Container, Iterator, Mapping

from arena.scenario.feats import medals_of
from arena.tui.render.lines import Line, Span, say


def paragraphs(text: str, role: str = "") -> list[Line]:
    return [say(line, role) for line in text.splitlines()]


def fact(heading: str, *rest: Span) -> Line:
    return [Span(f"{heading}: ", "dim"), *rest]


def help_taken_text(taken: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} ×{times}" for kind, times in taken.items())


def medal_lines(scenario: str, won: Container[str]) -> Iterator[Line]:
    for name, feat in medals_of(scenario).items():
        yield [Span(f"● {name}: ", "key") if name in won else Span(f"· {name}: ", "dim"), Span(feat.text)]
