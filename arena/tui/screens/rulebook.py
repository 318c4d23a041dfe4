"""The rulebooks, one on each tab."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Label

from arena.engine.errors import ArenaError
from arena.engine.rules.registry import ruleset_names
from arena.tui.keys import bind_steps
from arena.tui.render.lines import Line, text_of
from arena.tui.render.rules import GRID, book, markdown_lines
from arena.tui.screens.page import PageScreen
from arena.tui.widgets.controls import NameTabs, Scroller


class RulebookScreen(PageScreen):
    """A book is drawn by Rich: Textual's Markdown makes a widget of each cell, and takes over a second to open one."""

    BINDINGS = [*bind_steps("next book")]

    def __init__(self, ruleset: str | None = None, rule: str = "") -> None:
        """It opens at a rule, given its number."""
        super().__init__("Rulebook", self._text, "rulebook")
        self._book = GRID if rule.startswith("GR-") or ruleset is None else ruleset
        self._rule = rule.partition(" ")[0]
        self.tabs = NameTabs(list(dict.fromkeys([GRID, *ruleset_names(), self._book])), self._book)

    def compose_header(self) -> ComposeResult:
        yield Horizontal(Label(self.heading), self.tabs, id="tab-bar")

    def _text(self, width: int) -> Sequence[Line]:
        try:
            return markdown_lines(book(self._book), width)
        except ArenaError as error:
            return [self.error_line(str(error))]

    def on_mount(self) -> None:
        if self._rule:
            self.call_after_refresh(self._scroll_to_rule)

    def _scroll_to_rule(self) -> None:
        starts = (text_of(line).lstrip(" •").partition(" ")[0] for line in self.lines(self.page_width))
        self.query_one(Scroller).scroll_y = next((y for y, word in enumerate(starts) if word == self._rule), 0)

    def on_tabs_tab_activated(self) -> None:
        if self._book != self.tabs.current:
            self._book = self.tabs.current
            self.turn_page()

    def action_step(self, way: int) -> None:
        self.tabs.step(way)
