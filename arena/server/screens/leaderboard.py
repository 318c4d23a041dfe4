"""The table of the best gauntlet runs."""

from collections.abc import Sequence

from arena.server.login import Login
from arena.server.presence import Leader, leaders
from arena.tui.render.lines import Line, Span, say
from arena.tui.render.text import fact, help_taken_text, paragraphs
from arena.tui.screens.menu import MenuItem, MenuScreen


class LeaderboardScreen(MenuScreen[None]):
    """Each player's best run under each ruleset, beside its record."""

    DEFAULT_CLASSES = "wide-list"
    heading = "Best gauntlet runs"
    empty_text = "No one has ended a run yet. Each player's best under each ruleset will be here."

    def __init__(self, login: Login) -> None:
        super().__init__()
        table = enumerate(leaders(login.players), 1)
        self._leaders = [_item(place, leader, own=leader.player == login.player) for place, leader in table]

    def items(self) -> Sequence[MenuItem]:
        return self._leaders


def _item(place: int, leader: Leader, *, own: bool) -> MenuItem:
    run = leader.run
    label = [Span(f"{place:>2} ", "dim"), Span(leader.name), Span(" (you)" if own else "", "key")]
    score = Span(f"{run.cleared}/{run.arenas}".rjust(6), "good" if run.cleared == run.arenas else "")
    page: list[Line] = [
        say(leader.name, "title"),
        fact("Enemy", Span(run.strength or "the usual")),
        fact("Help taken", Span(help_taken_text(run.help) or "none")),
        fact("Seed of the day" if run.daily else "Seed", Span(str(run.seed))),
        fact("Ended", Span(run.day)),
        (),
        *paragraphs(run.text),
    ]
    return MenuItem(label, page, value=[Span(run.ruleset, "dim"), score])
