"""The rulebooks, one page each."""

from collections.abc import Hashable, Sequence

from arena.engine.errors import ArenaError
from arena.engine.rules.registry import ruleset_names
from arena.tui.canvas import Hint
from arena.tui.render.lines import Line, Span, joined, say, text_of, width_of, wrap
from arena.tui.render.rules import GRID, book_lines
from arena.tui.screens.page import PageScreen


class RulebookScreen(PageScreen):
    def __init__(self, ruleset: str | None = None, rule: str = "") -> None:
        """It opens at a rule, given its number."""
        super().__init__("Rulebook", self._text, "rulebook")
        self.books = list(dict.fromkeys([GRID, *ruleset_names(), *([ruleset] if ruleset else [])]))
        self.book = GRID if rule.startswith("GR-") or ruleset is None else ruleset
        self._rule = rule.partition(" ")[0]

    def _text(self, width: int) -> Sequence[Line]:
        try:
            lines = book_lines(self.book, width)
        except ArenaError as error:
            return wrap(say(str(error), "bad"), width)
        if self._rule:
            self.top = next((y for y, line in enumerate(lines) if text_of(line).split()[:1] == [self._rule]), 0)
            self._rule = ""
        return lines

    def head(self) -> Line:
        tabs = [
            [Span(f" {name} ", "key chosen" if name == self.book else "dim", ("book", name))] for name in self.books
        ]
        whole = [*super().head(), Span("  "), *joined(tabs, "")]
        return whole if width_of(whole) < self.app.size.width else [*whole[:2], *tabs[self.books.index(self.book)]]

    def keys(self) -> list[Hint]:
        back, *scroll = super().keys()
        return [back, ("next", "next book"), *scroll]

    def press(self, verb: str) -> None:
        if turn := {"next": 1, "east": 1, "previous": -1, "west": -1}.get(verb):
            self._open(self.books[(self.books.index(self.book) + turn) % len(self.books)])
        else:
            super().press(verb)

    def click(self, link: Hashable, x: int, y: int) -> None:
        if isinstance(link, tuple):
            self._open(link[1])
        else:
            super().click(link, x, y)

    def _open(self, book: str) -> None:
        self.book, self.top = book, 0
        self.rewrite()
