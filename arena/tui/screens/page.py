"""A page that scrolls."""

from collections.abc import Callable, Hashable, Sequence

from arena.tui.canvas import Canvas, Hint
from arena.tui.render.lines import Line, Span, padded, rule, say, spread

_CHROME = 4
_MOST_WIDTH = 110


def scrolled(verb: str, page: int) -> int | None:
    """How many lines a verb moves by. The diagonal steps are also Page Up, Page Down, Home and End."""
    lines = {"north": -1, "south": 1, "north-east": -page, "south-east": page, "run north": -page, "run south": page}
    return {**lines, "north-west": -(10**9), "south-west": 10**9}.get(verb)


class PageScreen(Canvas[None]):
    def __init__(self, heading: str, text: Callable[[int], Sequence[Line]], closes_on: str = "") -> None:
        """`text` gives the lines for a width. The verb that opened it can close it too."""
        super().__init__()
        self.heading, self.text, self._closes_on = heading, text, closes_on
        self.top = 0
        self._lines: tuple[int, Sequence[Line]] | None = None

    @property
    def page(self) -> int:
        return self.app.size.height - _CHROME

    @property
    def lines(self) -> Sequence[Line]:
        width = min(_MOST_WIDTH, self.app.size.width - 2)
        if self._lines is None or self._lines[0] != width:
            self._lines = width, self.text(width)
        return self._lines[1]

    def rewrite(self) -> None:
        self._lines = None

    def head(self) -> Line:
        return say(self.heading, "title")

    def keys(self) -> list[Hint]:
        return [("cancel", "back"), *[("↑↓ pgup pgdn", "scroll")] * (len(self.lines) > self.page)]

    def draw(self, width: int, height: int) -> Sequence[Line]:
        lines = self.lines
        self.top = max(0, min(self.top, len(lines) - self.page))
        below = len(lines) - self.top - self.page
        body = [[Span(" "), *line] for line in lines[self.top : self.top + self.page]]
        end = rule(width, say(f"↓ {below} more", "warn") if below > 0 else ())
        head = spread([Span(" "), *self.head()], (), width)
        return [head, rule(width), *padded(body, self.page), end, self.hints(self.keys(), width)]

    def hear(self, key: str) -> None:
        if key == "space":
            self.top += self.page - 1
        elif self.game.keymap.verb(key, "fight") == self._closes_on:
            self.close()
        else:
            super().hear(key)

    def press(self, verb: str) -> None:
        if (lines := scrolled(verb, self.page - 1)) is not None:
            self.top += lines
        elif verb in ("cancel", "confirm", "quit", self._closes_on):
            self.close()

    def click(self, link: Hashable, x: int, y: int) -> None:
        if link in ("cancel", "next"):
            self.press(str(link))

    def wheel(self, lines: int) -> None:
        self.top += lines
