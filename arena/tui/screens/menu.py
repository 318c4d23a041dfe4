"""A list to choose from, beside a page about the highlighted item. Every menu but the title is one."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import attrs
from textual.app import ComposeResult

from arena.engine.errors import ArenaError
from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, fit, say, spread, text_of, width_of, wrap_all
from arena.tui.screens.base import BaseScreen, KeyHint
from arena.tui.screens.dialogs import ConfirmDialog, SeedDialog
from arena.tui.screens.help import help_screen
from arena.tui.screens.page import PageScreen
from arena.tui.widgets.row_list import RowList
from arena.tui.widgets.text_view import TextView

R = TypeVar("R")
Details = Callable[[int, int], Iterable[Line]]
"""Gives a page, from its width and the rows that there is room for. It may raise ArenaError."""

UNLIMITED = 10_000
"""The room that a page has on the whole screen, where it scrolls."""


def _as_line(text: Line | str) -> Line:
    return text if not isinstance(text, str) else say(text) if text else ()


def _as_details(page: Details | str | Iterable[Line | str]) -> Details:
    if callable(page):
        return page
    lines = [_as_line(line) for line in (page.splitlines() if isinstance(page, str) else page)]
    return lambda width, room: lines


@attrs.frozen
class MenuItem:
    """A row of a menu: what it shows, and what its keys do. Plain text will do for a line, and lines for the page."""

    label: Line = attrs.field(converter=_as_line)
    details: Details = attrs.field(converter=_as_details)
    choose: Callable[[], object] | None = None
    """What Enter does. Without it, Enter changes the value."""
    choose_label: str = "choose"
    value: Line = attrs.field(default=(), converter=_as_line)
    change: Callable[[int], object] | None = None
    """What right and left do, given 1 or -1."""
    section: str = ""

    def row(self, width: int, highlighted: bool) -> Line:
        value = fit(self.value, min(width_of(self.value), width * 2 // 3))
        if self.change:
            value = [Span("◂ ", link="west"), *value, Span(" ▸", link="east")] if highlighted else [*value, Span("  ")]
        elif value and width_of(self.label) + width_of(value) + 2 > width:
            return [*self.label, Span("  "), *value]  # It wraps, so that neither is cut.
        return spread(self.label, [*value, Span(" ")], width) if value else self.label


class MenuScreen(BaseScreen[R]):
    """Subclasses give `items`, which is called again after each action."""

    BINDINGS = [
        bind("confirm", "choose"),
        bind("east", "change(1)"),
        bind("west", "change(-1)"),
        bind("sheet", "read"),
        bind("help", "help"),
    ]
    empty_text = ""
    """Shown when there are no items."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = RowList()
        self.next_index: int | None = None
        """Set it to have the next redraw highlight that item."""
        self._items: Sequence[MenuItem] = ()

    def items(self) -> Sequence[MenuItem]:
        raise NotImplementedError

    @property
    def item(self) -> MenuItem | None:
        """The highlighted one."""
        return self._items[self.rows.index] if self._items else None

    def compose_body(self) -> ComposeResult:
        yield self.rows
        yield TextView(self._details_that_fit, id="details")

    def redraw(self) -> None:
        index, self.next_index = self.rows.index if self.next_index is None else self.next_index, None
        self._items = self.items()
        self.rows.set_rows(((say(one.section, "key") if one.section else (), one.row) for one in self._items), index)
        self.set_class(not self._items, "-empty")
        super().redraw()

    def details(self, width: int, room: int) -> list[Line]:
        try:
            return wrap_all(self.item.details(width, room) if self.item else [say(self.empty_text, "dim")], width)
        except ArenaError as error:
            return wrap_all([self.error_line(str(error))], width)

    def _details_that_fit(self, width: int) -> list[Line]:
        room = max(1, self.query_one("#details").size.height)
        lines = self.details(width, room)
        more = spread((), [Span("… ", "warn"), *self.hint("sheet", "more")], width)
        return lines if len(lines) <= room else [*lines[: room - 1], more]

    def key_hints(self) -> list[KeyHint]:
        hints = [("confirm", self.item.choose_label)] if self.item and self.item.choose else []
        if self.item and self.item.change:
            hints.append(("←→", "change"))
        return [*hints, *super().key_hints()]

    def confirm(self, question: str, confirm_label: str, action: Callable[[], object]) -> None:
        self.open(ConfirmDialog(question, confirm_label), lambda agreed: agreed and action())

    def ask_for_seed(self, take: Callable[[int], object]) -> None:
        self.open(SeedDialog(), lambda seed: seed is None or take(seed))

    def on_option_list_option_highlighted(self) -> None:
        self.redraw_text()

    def action_choose(self) -> None:
        if self.item and self.item.choose:
            self.item.choose()
        elif self.item and self.item.change:
            self.item.change(1)

    def action_change(self, way: int) -> None:
        if self.item and self.item.change:
            self.item.change(way)

    def action_read(self) -> None:
        """The highlighted item's page, on the whole screen."""
        if self.item:
            self.open(
                PageScreen(text_of(self.item.label).strip(), lambda width: self.details(width, UNLIMITED), "sheet")
            )

    def action_help(self) -> None:
        self.open(help_screen(self.game.keymap, "fight"))


def next_value(values: Sequence[R], current: R, way: int) -> R:
    return values[(values.index(current) + way) % len(values)] if current in values else values[0]
