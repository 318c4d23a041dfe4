"""The table of the best gauntlet runs."""

from collections.abc import Sequence

from arena.server.login import Login
from arena.server.presence import Leader, leaders
from arena.tui.render.lines import Line, Span, say
from arena.tui.render.text import fact, helped, paragraphs
from arena.tui.screens.menu import Item, Menu, telling


class LeadersScreen(Menu[None]):
    heading = "Best gauntlet runs"
    empty = "No one has ended a run yet. Each player's best under each ruleset will be here."
    list_width = 42

    def __init__(self, login: Login) -> None:
        super().__init__()
        table = enumerate(leaders(login.players), 1)
        self._items = [_item(place, leader, own=leader.player == login.player) for place, leader in table]

    def items(self) -> Sequence[Item]:
        return self._items


def _item(place: int, leader: Leader, *, own: bool) -> Item:
    run = leader.run
    label = [Span(f"{place:>2} ", "dim"), Span(leader.name), Span(" (you)" * own, "key")]
    score = Span(f"{run.cleared}/{run.arenas}".rjust(6), "good" if run.cleared == run.arenas else "")
    page: list[Line] = [
        say(leader.name, "title"),
        fact("Enemy", Span(run.strength or "the usual")),
        fact("Help taken", Span(helped(run.help) or "none")),
        fact("Seed of the day" if run.daily else "Seed", Span(str(run.seed))),
        fact("Ended", Span(run.day)),
        (),
        *paragraphs(run.text),
    ]
    return Item(label, telling(*page), [Span(run.ruleset, "dim"), score])
