"""Where a code is typed: a link code, a guest's, or a duel's."""

from collections.abc import Callable
from typing import TypeVar

from textual.app import ComposeResult
from textual.widgets import Static

from arena.server.players import format_code
from arena.tui.screens.base import TYPING_BINDINGS, BaseScreen, KeyHint
from arena.tui.widgets.controls import TextInput

R = TypeVar("R")
_LONGEST_PASTE = 200


class CodeScreen(BaseScreen[R]):
    """Dismissed with what `redeem` makes of the code. If that raises ArenaError, the player can try again."""

    BINDINGS = [*TYPING_BINDINGS]
    heading, takes_text = "Enter a code", True

    def __init__(self, question: str, redeem: Callable[[str], R], warning: str = "") -> None:
        super().__init__()
        self._question, self._redeem, self._warning = question, redeem, warning
        self._code = TextInput(_LONGEST_PASTE)

    def compose_body(self) -> ComposeResult:
        yield Static(self._question)
        yield self._code
        yield Static(self._warning, classes="warning")

    def key_hints(self) -> list[KeyHint]:
        return [("confirm", "go on"), *super().key_hints()]

    def on_input_changed(self) -> None:
        self._code.value = format_code(self._code.value)
        self._code.action_end()

    def action_answer(self) -> None:
        self.close(self._redeem(self._code.value))
