"""Where a link code or a guest's code is typed."""

from collections.abc import Hashable, Sequence

from textual import events

from arena.engine.errors import ArenaError
from arena.server.login import Login
from arena.server.players import format_code
from arena.tui.canvas import Canvas
from arena.tui.render.lines import Line, Span, padded, rule, say, wrap_all


class CodeScreen(Canvas[Login]):
    """Dismissed with the login of the player that the code leads to."""

    def __init__(self, login: Login) -> None:
        super().__init__()
        home = login.players.home(login.player)
        self._login, self._has_games = login, bool(home.used() or home.records.results or home.records.runs)
        self._typed = self._fault = ""

    def draw(self, width: int, height: int) -> Sequence[Line]:
        keyed = self._login.fingerprint is not None
        lines: list[Line] = [
            say("The link code shown to your other key, or a guest code:" if keyed else "Your guest code:"),
            (),
            [Span(f"  {self._typed}", "key"), Span("_", "key")],
            (),
            say(self._fault, "bad"),
            say("The saves and records that you have now stay behind: they are not merged." * self._has_games, "warn"),
        ]
        body = padded([[Span(" "), *line] for line in wrap_all(lines, width - 2)], height - 4)
        keys = self.hints([("enter", "go on"), ("esc", "back")], width)
        return [say(" Enter a code", "title"), rule(width), *body, rule(width), keys]

    def hear(self, key: str) -> None:
        self._fault = ""
        if key == "enter":
            self._redeem()
        elif key == "escape":
            self.close()
        elif key == "backspace":
            self._typed = format_code(self._typed[:-1])
        elif len(key) == 1:
            self._typed = format_code(self._typed + key)

    def click(self, link: Hashable, x: int, y: int) -> None:
        if link == "cancel":
            self.close()

    def on_paste(self, event: events.Paste) -> None:
        self._typed = format_code(self._typed + event.text)
        self.redraw()

    def _redeem(self) -> None:
        try:
            self.close(self._login.with_code(self._typed))
        except ArenaError as error:
            self._fault = str(error)
