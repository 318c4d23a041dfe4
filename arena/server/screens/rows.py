"""A heading, some words, and rows to choose from."""

from collections.abc import Callable, Hashable, Sequence

import attrs

from arena.engine.errors import ArenaError
from arena.tui.canvas import Canvas, Hint
from arena.tui.lines import Line, Span, fit, in_role, linked, padded, rule, say, sentence, wrap, wrap_all
from arena.tui.reader import scrolled

_MOST_WIDTH = 100


@attrs.frozen
class Row:
    line: Line
    choose: Callable[[], object]
    """If it raises ArenaError, the message is shown."""


class Rows(Canvas[None]):
    heading = ""
    choosing = "choose"
    """What Enter does."""

    def __init__(self) -> None:
        super().__init__()
        self.at = 0
        self.notice: Line = ()

    def words(self) -> Sequence[Line]:
        return ()

    def rows(self, width: int) -> Sequence[Row]:
        raise NotImplementedError

    def keys(self) -> list[Hint]:
        return [*[("confirm", self.choosing), ("↑↓", "move")] * bool(self.rows(_MOST_WIDTH)), ("cancel", "back")]

    def draw(self, width: int, height: int) -> Sequence[Line]:
        inner = min(_MOST_WIDTH, width - 2)
        above, below = [*wrap_all(self.words(), inner), ()], [(), *wrap(self.notice, inner)] * bool(self.notice)
        rows, room = self.rows(inner - 2), max(1, height - 4 - len(above) - len(below))
        self.at = max(0, min(self.at, len(rows) - 1))
        top = max(0, min(self.at - room // 2, len(rows) - room))
        shown = [self._row(index, row, inner) for index, row in enumerate(rows) if top <= index < top + room]
        body = [[Span(" "), *line] for line in (*above, *shown, *below)]
        more = len(rows) - top - room
        end = rule(width, say(f"↓ {more} more", "warn") if more > 0 else ())
        head = say(f" {self.heading}", "title")
        return [head, rule(width), *padded(body, height - 4), end, self.hints(self.keys(), width)]

    def _row(self, index: int, row: Row, width: int) -> Line:
        line = in_role(fit([Span("▸ "), *row.line], width), "chosen") if index == self.at else [Span("  "), *row.line]
        return linked(line, index)

    def press(self, verb: str) -> None:
        rows = self.rows(_MOST_WIDTH)
        if (lines := {"next": 1, "previous": -1}.get(verb) or scrolled(verb, 10)) is not None:
            self.at, self.notice = max(0, min(self.at + lines, len(rows) - 1)), ()
        elif verb in ("cancel", "quit"):
            self.close()
        elif verb == "confirm" and self.at < len(rows):
            self.attempt(rows[self.at].choose)

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except ArenaError as error:
            self.notice = say(sentence(str(error)), "bad")

    def click(self, link: Hashable, x: int, y: int) -> None:
        if isinstance(link, int):
            self.at, link = link, "confirm"
        super().click(link, x, y)
