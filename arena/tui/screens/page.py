"""A page of text that scrolls."""

from functools import cache
from typing import TypeVar

from textual.app import ComposeResult

from arena.tui.keys import bind
from arena.tui.render.lines import Line
from arena.tui.screens.base import BaseScreen, KeyHint
from arena.tui.widgets.controls import Scroller
from arena.tui.widgets.text_view import LinesForWidth, TextView

R = TypeVar("R")


class ScrollingScreen(BaseScreen[R]):
    """A screen whose body is one Scroller."""

    def on_mount(self) -> None:
        self.watch(self.query_one(Scroller), "show_vertical_scrollbar", self.redraw_text, init=False)

    def key_hints(self) -> list[KeyHint]:
        scrolls = any(one.show_vertical_scrollbar for one in self.query(Scroller))
        return [*super().key_hints(), *([("↑↓ pgup pgdn", "scroll")] if scrolls else [])]


class PageScreen(ScrollingScreen[None]):
    """Something to read, and then go back."""

    BINDINGS = [
        bind("confirm", "back"),
        *(bind(verb, f"toggle_page({verb!r})") for verb in ("help", "sheet", "odds", "goals", "rulebook")),
    ]

    def __init__(self, heading: str, text: LinesForWidth, closes_on: str = "") -> None:
        """`closes_on` is the verb that opened it, which closes it too."""
        super().__init__()
        self.heading, self._closes_on = heading, closes_on
        self.lines = cache(lambda width: list[Line](text(width)))

    def compose_body(self) -> ComposeResult:
        yield Scroller(TextView(self.lines, id="page"))

    @property
    def page_width(self) -> int:
        return self.query_one("#page").size.width

    def turn_page(self) -> None:
        """The text has changed: show it from the top."""
        self.lines.cache_clear()
        self.query_one(Scroller).scroll_y = 0
        self.redraw()

    def action_toggle_page(self, verb: str) -> None:
        if verb == self._closes_on:
            self.close()
