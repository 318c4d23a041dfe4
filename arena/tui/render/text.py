"""Wording that several menus share."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from arena.tui.render.lines import Line, Span, say, sentence

if TYPE_CHECKING:
    from arena.tui.app import ArenaApp


def trouble(game: ArenaApp, message: str) -> Line:
    """A hosted player is not told the host's folders."""
    message = game.home.unlocated(message) if game.hosted else message
    starts_with_a_file = not message.partition(" ")[0].isalpha()
    return say(message if starts_with_a_file else sentence(message), "bad")


def paragraphs(text: str, role: str = "") -> list[Line]:
    return [say(line, role) for line in text.splitlines()]


def fact(heading: str, *rest: Span) -> Line:
    return [Span(f"{heading}: ", "dim"), *rest]


def helped(taken: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} ×{times}" for kind, times in taken.items())
