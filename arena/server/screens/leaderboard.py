"""The server's tables: the best gauntlet runs, and the ladder of duels."""

from collections.abc import Sequence

from arena.server.duels import Duels
from arena.server.ladder import Rating
from arena.server.login import Login
from arena.server.presence import MOST_LEADERS, Leader, leaders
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
    label = _ranked(place, leader.name, own)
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


class LadderScreen(MenuScreen[None]):
    """The best duellists, and the player if they are further down."""

    DEFAULT_CLASSES = "wide-list"
    heading = "Ladder"
    empty_text = "No rated duel has ended yet. A duel is rated if both players came with a key."

    def __init__(self, duels: Duels) -> None:
        super().__init__()
        self._ladder = [
            _rung(place, duels.players.name(player), rating, own=player == duels.player)
            for place, (player, rating) in enumerate(duels.ladder.ratings().items(), 1)
            if place <= MOST_LEADERS or player == duels.player
        ]

    def items(self) -> Sequence[MenuItem]:
        return self._ladder


def _rung(place: int, name: str, rating: Rating, *, own: bool) -> MenuItem:
    how = "A rating starts at 1000. It is a cautious estimate, which rises as it becomes surer."
    page = [say(name, "title"), say(rating.tally), (), say(how, "dim")]
    return MenuItem(_ranked(place, name, own), page, value=str(rating.points))


def _ranked(place: int, name: str, own: bool) -> Line:
    return [Span(f"{place:>2} ", "dim"), Span(name), Span(" (you)" if own else "", "key")]
