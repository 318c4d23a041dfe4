"""Who the visitor is here: linking a second key, coming back as a guest, and clearing old saves."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import attrs
from textual import events

from arena.engine.errors import ArenaError
from arena.server.players import LINK_MINUTES, spelled
from arena.server.screens.rows import Row, Rows
from arena.server.tickets import Ticket
from arena.storage import Listed
from arena.storage.files import MB
from arena.tui.canvas import Hint
from arena.tui.lines import Line, Span, counted, say


class AccountScreen(Rows):
    heading = "Account"

    def __init__(self, ticket: Ticket, go_on_as: Callable[[Ticket], None]) -> None:
        super().__init__()
        self._ticket, self._go_on_as = ticket, go_on_as
        self._home = ticket.players.home(ticket.player)
        self._used = self._home.used()
        self._typed: str | None = None
        """The code being entered."""
        self._asked: Line = ()
        """The question whose answer, a second Enter, deletes saves."""

    def words(self) -> Sequence[Line]:
        ticket = self._ticket
        if self._typed is not None:
            return self._entry(self._typed)
        if ticket.guest_code:
            who = [
                say("You came without a key, so you are a guest. Write down this code, and keep it to yourself:"),
                say(f"  {ticket.guest_code}", "key"),
                say("Enter it on your next visit to get your games back."),
            ]
        else:
            who = [
                [Span("You are "), Span(ticket.profile.name, "ally"), Span(", known here by your key:")],
                say(ticket.fingerprint or "", "dim"),
            ]
        return [*who, (), say(f"Saves: {self._used / MB:.1f} of {ticket.limits.disk_mb:g} MB", "dim")]

    def _entry(self, typed: str) -> Sequence[Line]:
        keyed = self._ticket.fingerprint is not None
        ask = "The link code shown to your other key, or a guest code:" if keyed else "Your guest code:"
        lines: list[Line] = [say(ask), (), [Span(f"  {typed}", "key"), Span(" ", "key chosen")]]
        if self._used or self._home.records.results or self._home.records.runs:
            lines += [(), say("The saves and records that you have now stay behind: they are not merged.", "warn")]
        return lines

    def rows(self, width: int) -> Sequence[Row]:
        if self._typed is not None:
            return ()
        guest = self._ticket.fingerprint is None
        finished = Row(say("Delete finished fights"), partial(self._delete, lambda save: not save.unfinished))
        return [
            Row(say("Play"), self.close) if guest else Row(say("Link another key"), self._offer_link),
            Row(say("Enter an earlier code" if guest else "Enter a code"), self._ask_for_code),
            *[finished, Row(say("Delete all fights"), partial(self._delete, _outside_a_run))] * bool(self._used),
        ]

    def keys(self) -> list[Hint]:
        return super().keys() if self._typed is None else [("enter", "go on"), ("esc", "back")]

    def hear(self, key: str) -> None:
        if self._typed is None:
            super().hear(key)
            return
        self.notice = ()
        if key == "enter":
            self.attempt(partial(self._redeem, self._typed))
        elif key == "escape":
            self._typed = None
        elif key == "backspace":
            self._typed = spelled(self._typed[:-1])
        elif len(key) == 1:
            self._typed = spelled(self._typed + key)

    def on_paste(self, event: events.Paste) -> None:
        if self._typed is not None:
            self._typed = spelled(self._typed + event.text)
            self.redraw()

    def _offer_link(self) -> None:
        code = self._ticket.players.offer_link(self._ticket.player)
        how = f" is good once, for {LINK_MINUTES} minutes. Connect with the other key, and enter it under Account."
        self.notice = [Span(code, "key"), Span(how)]

    def _ask_for_code(self) -> None:
        self._typed, self.notice = "", ()

    def _redeem(self, code: str) -> None:
        ticket = self._ticket
        player = ticket.players.redeem(code, ticket.fingerprint)
        profile = attrs.evolve(ticket.profile, arrived=time.time_ns())
        kept = None if ticket.fingerprint else code
        self._go_on_as(attrs.evolve(ticket, player=player, profile=profile, guest_code=kept, newcomer=False))

    def _delete(self, wanted: Callable[[Listed], bool]) -> None:
        doomed = [save.path for save in self._home.list_saves() if wanted(save)]
        question = say(f"Press enter again to delete {counted(len(doomed), 'fight')}. Records are kept.", "warn")
        if doomed and (self.notice is not self._asked or question != self._asked):
            self.notice = self._asked = question
            return
        for path in doomed:
            with suppress(ArenaError):
                self._home.delete(path)
        self._used = self._home.used()
        self.notice = say(f"{counted(sum(not path.exists() for path in doomed), 'fight')} deleted.", "good")


def _outside_a_run(save: Listed) -> bool:
    """Deleting the gauntlet's fight in progress would be a way to try it again."""
    return not (save.unfinished and save.header and save.header.meta.run)
