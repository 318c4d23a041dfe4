"""A list to choose from, beside a page about whatever is pointed at. Every menu but the title is one."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, ClassVar, TypeVar

import attrs
from textual.screen import Screen

from arena.engine.errors import ArenaError
from arena.tui.canvas import Canvas, Hint
from arena.tui.render.lines import (
    Line,
    Span,
    beside,
    fit,
    in_role,
    linked,
    packed,
    padded,
    rule,
    say,
    spread,
    width_of,
    wrap,
    wrap_all,
)
from arena.tui.render.text import trouble
from arena.tui.screens.help import help_screen
from arena.tui.screens.page import PageScreen, scrolled

R = TypeVar("R")
About = Callable[[int, int], Iterable[Line]]
"""A page, given its width and the rows that there is room for. Lines that are too long are wrapped."""

SIDE_BY_SIDE = 68
UNLIMITED = 10_000
_WIDEST = 150
_SEED_DIGITS = 9
_TURNS = {"east": 1, "west": -1}


@attrs.frozen
class Item:
    label: Line
    about: About
    value: Line = ()
    choose: Callable[[], object] | None = None
    """What Enter does. Without it, Enter turns the value."""
    doing: str = "choose"
    turn: Callable[[int], object] | None = None
    """What right and left do, given 1 or -1."""
    section: str = ""


@attrs.frozen
class Question:
    """Waits for Enter or Escape, and with `digits` for a number too."""

    text: str
    doing: str
    answer: Callable[[str], object]
    digits: int = 0


class Menu(Canvas[R]):
    """Whatever an item does may raise ArenaError, which is shown."""

    group = "menu"
    heading = ""
    empty = ""
    """Shown when there are no items."""
    leaving = "back"
    """What Escape is said to do."""
    list_width: ClassVar[int] = 28

    def __init__(self) -> None:
        super().__init__()
        self.at = 0
        self.notice: Line = ()
        self.question: Question | None = None
        self.typed = ""
        self._first_row = 0

    # For subclasses

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def head(self, width: int) -> Sequence[Line]:
        return [say(f" {self.heading}", "title")]

    def keys(self) -> list[Hint]:
        """Besides those of the item."""
        return []

    def act(self, verb: str) -> None:
        """A verb that is not every menu's."""

    def leave(self) -> None:
        self.close()

    def open(self, screen: Screen[Any], then: Callable[[Any], object] | None = None) -> None:
        def returned(result: Any) -> None:
            if then is not None:
                self.attempt(lambda: then(result))
            self.redraw()

        self.app.push_screen(screen, returned)

    def ask(self, question: Question) -> None:
        self.question, self.typed = question, ""

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except ArenaError as error:
            self.notice = trouble(self.game, str(error))

    # Drawing

    def draw(self, width: int, height: int) -> Sequence[Line]:
        items, width = self.items(), min(width, _WIDEST)
        self.at = max(0, min(self.at, len(items) - 1))
        head, foot = self.head(width), self.foot(items[self.at] if items else None, width)
        room = height - len(head) - len(foot) - 2
        if not items:
            body: Sequence[Line] = [(), *([Span(" "), *row] for row in wrap(say(self.empty, "dim"), width - 2))]
            return [*head, rule(width), *padded(body, room), rule(width), *foot]
        if width >= SIDE_BY_SIDE:
            left = self.list_width + (width - 80) // 5 * (width > 80)
            rows, more = self._list(items, left, room)
            body = beside(padded(rows, room), left, self._page(items[self.at], width - left - 2, room))
            top = [*rule(left), Span("┬", "rule"), *rule(width - left - 1)]
            end = [*rule(left, more), Span("┴", "rule"), *rule(width - left - 1)]
            return [*head, top, *body, end, *foot]
        rows, more = self._list(items, width, max(3, room // 2))
        body = [*rows, rule(width, more), *self._page(items[self.at], width, room - len(rows) - 1)]
        return [*head, rule(width), *padded(body, room), rule(width), *foot]

    def _list(self, items: Sequence[Item], width: int, room: int) -> tuple[list[Line], Line]:
        """The rows in view, and word of those that are not."""
        places: list[int | str] = []
        for index, item in enumerate(items):
            if item.section != (items[index - 1].section if index else ""):
                places.append(item.section)
            places.append(index)
        here = places.index(self.at)
        first = max(0, min(self._first_row, here - 1, len(places) - room), here - room + 1)
        self._first_row = first
        rows = [
            say(f" {place}", "key") if isinstance(place, str) else self._row(place, items[place], width)
            for place in places[first : first + room]
        ]
        hidden = {"↑": places[:first], "↓": places[first + room :]}
        counts = {arrow: sum(isinstance(place, int) for place in some) for arrow, some in hidden.items()}
        more = "  ".join(f"{arrow} {count}" for arrow, count in counts.items() if count)
        return rows, say(f"{more} more", "warn") if more else ()

    def _row(self, index: int, item: Item, width: int) -> Line:
        current = index == self.at
        value = linked(fit(item.value, min(width_of(item.value), width * 2 // 3)), index)
        if item.turn and current:
            value = [Span("◂ ", link=(index, -1)), *value, Span(" ▸", link=(index, 1))]
        else:
            value.append(Span("  " if item.turn else "", link=index))
        label = fit([Span("▸ " if current else "  "), *item.label], width - width_of(value) - 1 - bool(value))
        row = [*linked([*label, Span(" " * bool(value))], index), *value, Span(" ", link=index)]
        return in_role(row, "chosen") if current else row

    def _page(self, item: Item, width: int, room: int) -> Sequence[Line]:
        lines = wrap_all(item.about(width, room), width)
        if len(lines) <= room:
            return lines
        return [*lines[: room - 1], spread((), [Span("… ", "warn"), *self.hint("sheet", "more")], width)]

    def foot(self, item: Item | None, width: int) -> list[Line]:
        if self.question is not None:
            typed = [Span(f" {self.typed}", "key"), Span("_", "key")] * bool(self.question.digits)
            keys = self.hints([("confirm", self.question.doing), ("cancel", "back")], width)
            return [*wrap([Span(self.question.text, "warn"), *typed], width)[:4], keys]
        hints: list[Hint] = [("confirm", item.doing)] if item and item.choose else []
        hints += [("←→", "change")] if item and item.turn else []
        rows = packed([self.hint(*hint) for hint in (*hints, *self.keys(), ("cancel", self.leaving))], width)
        return [*wrap(self.notice, width)[: 4 * bool(self.notice)], *rows]

    # Keys and clicks

    def hear(self, key: str) -> None:
        if self.question and self.question.digits and (key in tuple("0123456789") or key == "backspace"):
            self.typed = self.typed[:-1] if key == "backspace" else (self.typed + key)[: self.question.digits]
        else:
            super().hear(key)

    def press(self, verb: str) -> None:
        question, self.notice = self.question, ()
        if question is None:
            self.attempt(lambda: self._press(verb))
        elif verb in ("confirm", "cancel", "quit"):
            self.question = None
            if verb == "confirm":
                self.attempt(lambda: question.answer(self.typed))

    def _press(self, verb: str) -> None:
        items = self.items()
        item = items[self.at] if self.at < len(items) else None
        if verb in ("cancel", "quit"):
            self.leave()
        elif verb == "help":
            self.open(help_screen(self.game.keymap, "fight"))
        elif item is None:
            self.act(verb)
        elif verb in ("north", "south"):
            self.at = (self.at + (1 if verb == "south" else -1)) % len(items)
        elif (lines := scrolled(verb, 10)) is not None:
            self.at = max(0, min(self.at + lines, len(items) - 1))
        elif verb == "confirm" and item.choose:
            item.choose()
        elif verb in ("confirm", *_TURNS) and item.turn:
            item.turn(_TURNS.get(verb, 1))
        elif verb == "sheet":
            self.read(item)
        else:
            self.act(verb)

    def read(self, item: Item) -> None:
        """Its page on the whole screen."""
        heading = "".join(span.text for span in item.label).strip()
        self.open(PageScreen(heading, lambda width: wrap_all(item.about(width, UNLIMITED), width), "sheet"))

    def click(self, link: Hashable, x: int, y: int) -> None:
        """The first click on an item points at it, and the second chooses it."""
        match link:
            case str(verb):
                self.press(verb)
            case _ if self.question is not None:
                self.question = None
            case int(index) if index == self.at:
                self.press("confirm")
            case int(index):
                self.at, self.notice = index, ()
            case (int(), int(way)):
                self.press("east" if way > 0 else "west")

    def wheel(self, lines: int) -> None:
        if self.question is None:
            self.at = max(0, min(self.at + (1 if lines > 0 else -1), len(self.items()) - 1))


def telling(*lines: Line | str) -> About:
    """A page that is the same at any size."""
    return lambda width, room: [say(line) if isinstance(line, str) else line for line in lines]


def seed_question(take: Callable[[int], object]) -> Question:
    return Question("Type a seed:", "use it", lambda typed: typed and take(int(typed)), _SEED_DIGITS)


def turned(values: Sequence[R], current: R, way: int) -> R:
    return values[(values.index(current) + way) % len(values)] if current in values else values[0]
