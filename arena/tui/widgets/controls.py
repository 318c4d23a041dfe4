"""Textual's scroller, tabs and input, set up to follow the player's keys and to send nothing while idle."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, Tab, Tabs

from arena.tui.keys import bind


class Scroller(VerticalScroll, inherit_bindings=False):
    """A page that scrolls by the keys of the directions."""

    BINDINGS = [
        Binding("space", "page_down"),
        bind("north", "scroll_up"),
        bind("south", "scroll_down"),
        bind("north-east", "page_up"),
        bind("south-east", "page_down"),
        bind("run north", "page_up"),
        bind("run south", "page_down"),
        bind("north-west", "scroll_home"),
        bind("south-west", "scroll_end"),
    ]


class NameTabs(Tabs, can_focus=False):
    """A tab for each name. The screen's own bindings turn it."""

    def __init__(self, names: Sequence[str], current: str) -> None:
        self._names = {f"tab-{index}": name for index, name in enumerate(names)}
        self._first = f"tab-{names.index(current)}"
        super().__init__(*(Tab(Content(name), id=id) for id, name in self._names.items()), active=self._first)

    @property
    def current(self) -> str:
        return self._names[self.active or self._first]

    def step(self, way: int) -> None:
        self.action_next_tab() if way > 0 else self.action_previous_tab()


class TextInput(Input, inherit_bindings=False):
    """One line to type in. It takes Backspace and the characters that it allows; other keys are the screen's."""

    BINDINGS = [Binding("backspace", "delete_left")]

    def __init__(self, max_length: int, *, digits: bool = False, placeholder: str = "") -> None:
        restrict = "[0-9]*" if digits else None
        super().__init__(placeholder=placeholder, restrict=restrict, max_length=max_length, select_on_focus=False)
        self.cursor_blink = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return super().check_consume_key(key, character) and (not self.restrict or key.isdigit())

    def restricted(self) -> None:
        """Textual would ring the bell."""
