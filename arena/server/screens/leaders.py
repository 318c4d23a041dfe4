"""The table of the best gauntlet runs."""

from collections.abc import Sequence
from functools import partial

from arena.server.gossip import Leader, leaders
from arena.server.screens.rows import Row, Rows
from arena.server.tickets import Ticket
from arena.tui.lines import Line, Span, counted, fit, joined, say, wrap_all
from arena.tui.reader import Reader

_WIDE = 64


class LeadersScreen(Rows):
    heading, choosing = "Best gauntlet runs", "open"

    def __init__(self, ticket: Ticket) -> None:
        super().__init__()
        self._own, self._leaders = ticket.player, leaders(ticket.players)

    def words(self) -> Sequence[Line]:
        if not self._leaders:
            return [say("No one has ended a run yet.", "dim")]
        return [say("Each player's best under each ruleset.", "dim")]

    def rows(self, width: int) -> Sequence[Row]:
        return [
            Row(self._line(place, leader, width), partial(self._open, leader))
            for place, leader in enumerate(self._leaders, 1)
        ]

    def _line(self, place: int, leader: Leader, width: int) -> Line:
        run, own = leader.run, leader.player == self._own
        name = fit(say(f"{leader.name}{' (you)' * own}", "key" if own else "ally"), 20 if width >= _WIDE else 12)
        notes = [run.ruleset, run.strength, "with help" * bool(run.help), "daily" * run.daily, run.day]
        score = Span(f" {f'{run.cleared}/{run.arenas}':>5} ", "good" if run.cleared == run.arenas else "")
        return [Span(f"{place:>3} ", "dim"), *name, score, *joined(say(note, "dim") for note in notes if note)]

    def _open(self, leader: Leader) -> None:
        run = leader.run
        helped = ", ".join(f"{kind} × {count}" for kind, count in run.help.items()) or "none"
        facts = [
            f"{run.cleared} of {run.arenas} arenas under {run.ruleset}, seed {run.seed}, on {run.day}",
            f"{counted(run.rounds, 'round')}, {counted(run.survivors, 'survivor')}",
            f"Enemy: {run.strength or 'the usual'}. Help taken: {helped}.",
        ]
        lines = [say(line) for line in run.text.splitlines() or facts]
        self.app.push_screen(Reader(leader.name, partial(wrap_all, lines)))
