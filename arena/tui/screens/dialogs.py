"""Questions, asked at the foot of the screen that they are about."""

from typing import TypeVar

from textual import events
from textual.app import ComposeResult

from arena.tui.keys import bind, bind_steps, is_modifier, key_name
from arena.tui.render.lines import say
from arena.tui.screens.base import BaseScreen, KeyHint
from arena.tui.widgets.controls import TextInput
from arena.tui.widgets.row_list import RowList, fixed_row
from arena.tui.widgets.text_view import TextView

R = TypeVar("R")
_SEED_DIGITS = 9


class Dialog(BaseScreen[R]):
    """Dismissed with the answer, or with None by Escape or a click outside it."""

    BINDINGS = [bind("confirm", "answer")]

    def __init__(self, question: str, confirm_label: str = "") -> None:
        super().__init__()
        self.question, self.confirm_label = question, confirm_label

    def compose_header(self) -> ComposeResult:
        yield TextView(lambda _: [say(self.question, "warn")], id="question")

    def key_hints(self) -> list[KeyHint]:
        return [("confirm", self.confirm_label), *super().key_hints()]

    async def on_click(self, event: events.Click) -> None:
        if event.screen_y < self.query_one("#question").region.y:
            self.close()


class ConfirmDialog(Dialog[bool]):
    """Asks before something that cannot be undone."""

    def action_answer(self) -> None:
        self.close(True)


class SeedDialog(Dialog[int]):
    """Asks for a seed."""

    def __init__(self) -> None:
        super().__init__("Type a seed:", "use it")

    def compose_body(self) -> ComposeResult:
        yield TextInput(_SEED_DIGITS, digits=True)

    def action_answer(self) -> None:
        typed = self.query_one(TextInput).value
        self.close(int(typed) if typed else None)


class KeyDialog(Dialog[str]):
    """Waits for any key. Escape always means back here, so that it is never given away by accident."""

    takes_text = True

    def key_hints(self) -> list[KeyHint]:
        return [("cancel", "back")]

    def take_key(self, event: events.Key) -> None:
        if not is_modifier(key := key_name(event.key, event.character)):
            self.close(None if key == "escape" else key)


class ChoiceDialog(Dialog[str]):
    """Asks for one of a few names."""

    BINDINGS = [*bind_steps(), bind("ruleset", "step(1)")]

    def __init__(self, question: str, confirm_label: str, names: list[str]) -> None:
        super().__init__(question, confirm_label)
        self.names, self.rows = names, RowList(follows_mouse=True)

    def compose_body(self) -> ComposeResult:
        yield self.rows

    def on_mount(self) -> None:
        self.rows.set_rows((((), fixed_row(say(name))) for name in self.names), 0)

    def key_hints(self) -> list[KeyHint]:
        return [("↑↓", "choose"), *super().key_hints()]

    def action_step(self, way: int) -> None:
        self.rows.action_step(way)

    def action_answer(self) -> None:
        self.close(self.names[self.rows.index])
