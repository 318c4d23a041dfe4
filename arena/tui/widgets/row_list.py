"""A list of rows to choose from."""

from collections.abc import Callable, Iterable

from textual import events
from textual.style import Style
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, fit, in_role, wrap
from arena.tui.widgets.text_view import LinesVisual

Row = Callable[[int, bool], Line]
"""Gives a row, from the width that it has and whether it is highlighted."""

LIST_ACTIONS = {
    "north": "step(-1)",
    "south": "step(1)",
    "north-east": "jump(-10)",
    "south-east": "jump(10)",
    "run north": "jump(-10)",
    "run south": "jump(10)",
    "north-west": "first",
    "south-west": "last",
}
"""By verb. The diagonal steps are also Page Up, Page Down, Home and End."""


def fixed_row(line: Line) -> Row:
    """The same at any width. If it is too long, it is wrapped."""
    return lambda width, highlighted: line


class _RowVisual(LinesVisual):
    """Given the highlight's style, which the stylesheet makes bold, it is reversed and gets a pointer."""

    def __init__(self, widget: OptionList, row: Row) -> None:
        super().__init__(widget, lambda _: ())
        self._row = row

    def rows(self, width: int, style: Style) -> list[Line]:
        highlighted = bool(style.bold)
        rows = wrap([Span("▸ " if highlighted else "  "), *self._row(width - 2, highlighted)], width, 4)
        return [in_role(fit(row, width), "chosen") for row in rows] if highlighted else rows


class RowList(OptionList, inherit_bindings=False):
    """An OptionList of styled rows under headings. A first click highlights a row, and a second selects it."""

    BINDINGS = [bind(verb, action) for verb, action in LIST_ACTIONS.items()]

    def __init__(self, *, follows_mouse: bool = False, wraps: bool = True) -> None:
        """With `follows_mouse` the pointer highlights, so that one click selects. If it `wraps`, its ends meet."""
        super().__init__()
        self.auto_links, self._follows_mouse, self._wraps = False, follows_mouse, wraps
        self._places: list[int] = []
        """Each row's index among the options, which also count the headings."""

    @property
    def index(self) -> int:
        """Of the highlighted row, not counting headings."""
        return 0 if self.highlighted is None else self._places.index(self.highlighted)

    @index.setter
    def index(self, index: int) -> None:
        if self._places:
            self.highlighted = self._places[max(0, min(index, len(self._places) - 1))]

    def set_rows(self, rows: Iterable[tuple[Line, Row]], index: int) -> None:
        """Each comes with its section's heading, which is shown where it changes."""
        options: list[Option] = []
        section: Line = ()
        self._places, scrolled = [], self.scroll_y
        for heading, row in rows:
            if heading and heading != section:
                options.append(self._heading(heading))
            section = heading
            self._places.append(len(options))
            options.append(Option(_RowVisual(self, row)))
        self.set_options(options)
        self.refresh(layout=True)
        self.scroll_y, self.index = scrolled, index

    def _heading(self, heading: Line) -> Option:
        return Option(LinesVisual(self, lambda width: [fit([Span(" "), *heading], width)]), disabled=True)

    def scroll_to_highlight(self, top: bool = False) -> None:
        super().scroll_to_highlight(top)
        if self.index == 0:
            self.scroll_y = 0  # So that the first heading shows.

    def action_step(self, way: int) -> None:
        self.index = (self.index + way) % len(self._places) if self._wraps and self._places else self.index + way

    def action_jump(self, rows: int) -> None:
        self.index += rows

    def on_resize(self) -> None:
        self.call_next(self.scroll_to_highlight)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._follows_mouse and (option := event.style.meta.get("option")) in self._places:
            self.highlighted = option

    async def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        option = event.style.meta.get("option")
        if event.button == 1 and not await self.broker_event("click", event) and option in self._places:
            second, self.highlighted = option == self.highlighted, option
            if second or self._follows_mouse:
                await self.run_action("screen.verb('confirm')")
