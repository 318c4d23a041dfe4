"""Wording that several menus share."""

from collections.abc import Mapping

from arena.tui.render.lines import Line, Span, say


def paragraphs(text: str, role: str = "") -> list[Line]:
    return [say(line, role) for line in text.splitlines()]


def fact(heading: str, *rest: Span) -> Line:
    return [Span(f"{heading}: ", "dim"), *rest]


def help_taken_text(taken: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} ×{times}" for kind, times in taken.items())
