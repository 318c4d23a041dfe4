"""Who the visitor is here: linking a second key, coming back as a guest, and clearing old saves."""

from collections.abc import Callable, Sequence
from pathlib import Path

from arena.server.login import Login
from arena.server.players import LINK_MINUTES
from arena.server.screens.code import CodeScreen
from arena.storage.files import MB
from arena.tui.render.lines import Line, Span, counted, say
from arena.tui.screens.menu import MenuItem, MenuScreen


class AccountScreen(MenuScreen[None]):
    """What a player with a key, or a guest, can do about who they are."""

    heading = "Account"

    def __init__(self, login: Login, go_on_as: Callable[[Login], None]) -> None:
        super().__init__()
        self._login, self._go_on_as = login, go_on_as
        self._home = login.players.home(login.player)
        self._used = self._home.used()
        self._link_code = ""

    def items(self) -> Sequence[MenuItem]:
        login = self._login
        if login.guest_code:
            about = (
                "You came without a key, so you are a guest. Write down this code, and keep it to yourself:",
                say(f"  {login.guest_code}", "key"),
                "Enter it on your next visit to get your games back.",
            )
            first = MenuItem("Play as a guest", about, self.close, "play")
            use = "Go back to the games of an earlier visit."
        else:
            first = MenuItem("Link another key", self._linking(), self._offer_link, "get a code")
            use = "Join this key to the player who made a link code, or to the games that you played as a guest."
        room = (
            f"Your saves take {self._used / MB:.1f} of {login.limits.disk_mb:g} MB.",
            "This deletes the replays of finished fights. Records are kept. Single fights are deleted under Replays.",
        )
        delete = [MenuItem("Delete finished fights", room, self._ask_to_delete)] if self._used else []
        return [first, MenuItem("Enter a code", use, self._ask_for_code), *delete]

    def _linking(self) -> list[Line]:
        if self._link_code:
            return [
                say(f"  {self._link_code}", "key"),
                say(f"Good once, for {LINK_MINUTES} minutes. Connect with the other key, and enter it under Account."),
            ]
        return [
            [
                Span("You are "),
                Span(self._login.players.name(self._login.player), "ally"),
                Span(", known here by your key:"),
            ],
            say(self._login.fingerprint or "", "dim"),
            say("A one-time code gives a second key the same games."),
        ]

    def _offer_link(self) -> None:
        self._link_code = self._login.players.offer_link(self._login.player)

    def _ask_for_code(self) -> None:
        login, records = self._login, self._home.records
        question = "Your guest code:" if login.guest_code else "The link code shown to your other key, or a guest code:"
        has_games = self._used or records.results or records.runs
        warning = "The saves and records that you have now stay behind: they are not merged." if has_games else ""
        self.open(
            CodeScreen(question, login.with_code, warning), lambda next_login: next_login and self._go_on_as(next_login)
        )

    def _ask_to_delete(self) -> None:
        finished = [save.path for save in self._home.list_saves() if save.outcome]
        if finished:
            text = f"Delete {counted(len(finished), 'finished fight')} for good?"
            self.confirm(text, "delete", lambda: self._delete(finished))
        else:
            self.notice = say("You have no finished fights.", "dim")

    def _delete(self, paths: list[Path]) -> None:
        for path in paths:
            self._home.delete(path)
        self._used, self.notice = self._home.used(), say(f"{counted(len(paths), 'fight')} deleted.", "good")
