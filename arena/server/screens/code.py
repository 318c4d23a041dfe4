"""Where a link code or a guest's code is typed."""

from textual.app import ComposeResult
from textual.widgets import Static

from arena.server.login import Login
from arena.server.players import format_code
from arena.tui.screens.base import TYPING_BINDINGS, BaseScreen, KeyHint
from arena.tui.widgets.controls import TextInput

_LONGEST_PASTE = 200


class CodeScreen(BaseScreen[Login]):
    """Dismissed with the login of the player that the code leads to."""

    BINDINGS = [*TYPING_BINDINGS]
    heading, takes_text = "Enter a code", True

    def __init__(self, login: Login) -> None:
        super().__init__()
        home = login.players.home(login.player)
        self._login, self._has_games = login, bool(home.used() or home.records.results or home.records.runs)
        self._code = TextInput(_LONGEST_PASTE)

    def compose_body(self) -> ComposeResult:
        keyed = self._login.fingerprint is not None
        yield Static("The link code shown to your other key, or a guest code:" if keyed else "Your guest code:")
        yield self._code
        if self._has_games:
            yield Static("The saves and records that you have now stay behind: they are not merged.", classes="warning")

    def key_hints(self) -> list[KeyHint]:
        return [("confirm", "go on"), *super().key_hints()]

    def on_input_changed(self) -> None:
        self._code.value = format_code(self._code.value)
        self._code.action_end()

    def action_answer(self) -> None:
        self.close(self._login.with_code(self._code.value))
