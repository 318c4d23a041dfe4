"""The review of a fight: its win chance, the dice's part and the choices' part, and the costliest decisions."""

from collections.abc import Iterator, Sequence
from functools import partial

from arena.ai.registry import DEFAULT_AI, is_built_in
from arena.engine.errors import ArenaError
from arena.lab.puzzles.progress import add_mistake
from arena.lab.review.fight import Review
from arena.lab.review.graph import chance_rows, swing_row
from arena.lab.review.judgement import Judgement
from arena.storage import PERSON, Fight, Replay
from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, joined, percent, say, wrap, wrap_all
from arena.tui.render.plan_map import plan_map
from arena.tui.render.text import fact
from arena.tui.screens.base import KeyHint
from arena.tui.screens.menu import MenuItem, MenuScreen
from arena.tui.threads import in_daemon_thread

_SHOWN, _LABEL, _WIDEST = 5, 8, 100


class ReviewScreen(MenuScreen[None]):
    """It opens at once, and fills in as a worker judges one decision after another."""

    BINDINGS = [bind("keep puzzle", "keep_puzzle")]

    def __init__(self, source: Replay | Fight, team: str | None) -> None:
        """Raises ArenaError if the fight cannot be reviewed."""
        super().__init__()
        if source.path is None or (isinstance(source, Fight) and source.problem):
            raise ArenaError("a review needs the fight's save, which has not been written")
        self._replay, self._team = source if isinstance(source, Replay) else Replay.open(source.path), team
        self._review: Review | None = None
        self._left = 0
        """The decisions still to be judged."""

    def on_mount(self) -> None:
        self.run_worker(self._work())

    async def _work(self) -> None:
        review = await in_daemon_thread(lambda: Review.of_save(self._replay, self._team).trace())
        self._review, self._left, judgements = review, len(review.to_judge), review.judgements()
        self.notice = say(review.note, "warn") if review.note else ()
        self.redraw()
        while await in_daemon_thread(lambda: next(judgements, None)):
            self._left -= 1
            self.redraw()

    @property
    def busy(self) -> bool:
        return self._review is None or self._left > 0

    @property
    def _mistakes(self) -> list[Judgement]:
        return self._review.mistakes[:_SHOWN] if self._review else []

    def header(self, width: int) -> Sequence[Line]:
        review, title = self._review, say(f"Review: {self._replay.terms.name}", "title")
        if review is None:
            return [title]
        done = len(review.decisions)
        state = f"judging {done} of {done + self._left} decisions" if self._left else f"accuracy {review.accuracy:.0f}"
        columns, height = min(width, _WIDEST) - _LABEL, 3 if self.app.size.height < 32 else 6
        labels = ["win 100", *[""] * (height - 2), "0"]
        rows = [*zip(labels, chance_rows(review.chances, columns, height), strict=True)]
        rows += [("dice", swing_row(review.lucks, columns)), ("choices", swing_row(review.swings_by_choice, columns))]
        roles = {"▲": "good", "+": "good", "·": "faint", "-": "bad", "▼": "bad"}
        graph = [
            [Span(f"{label:>{_LABEL - 1}} ", "dim"), *(Span(one, roles.get(one, "key")) for one in row)]
            for label, row in rows
        ]
        return [joined([title, say(review.team), say(state, "key")]), *graph, *wrap(say(review.verdict()), width)]

    def items(self) -> Sequence[MenuItem]:
        self.empty_text = "Looking…" if self.busy else "No decision cost enough to be told from the noise. Well played."
        return [
            MenuItem(
                f"Round {one.round}, {self._replay.picture.name(one.actor)}",
                partial(self._page, one),
                partial(self._play_on, one),
                "play on from here",
                say(f"-{100 * one.loss:.0f}", "bad"),
            )
            for one in self._mistakes
        ]

    def _page(self, mistake: Judgement, width: int, room: int) -> Iterator[Line]:
        assert self._review is not None
        assert mistake.command is not None
        played, better = fact("Played", Span(mistake.played)), fact("Better", Span(mistake.best, "good"))
        lines = wrap_all([played, better, say(f"{mistake.why} You stood at {percent(mistake.win_chance)}.")], width, 2)
        yield from lines
        battle = self._review.steps[mistake.frame - 1][0]
        yield from plan_map(battle, [mistake.command], width, room - len(lines))

    def key_hints(self) -> list[KeyHint]:
        *hints, back = super().key_hints()
        return [*hints, *([("keep puzzle", "keep as a puzzle")] if self.item else []), back]

    def _play_on(self, mistake: Judgement) -> None:
        assert self._review is not None
        controls = {team: name if is_built_in(name) else DEFAULT_AI for team, name in self._replay.controls.items()}
        self.game.play(
            self.game.home.take_over(self._replay, mistake.frame - 1, controls | {self._review.team: PERSON})
        )

    def action_keep_puzzle(self) -> None:
        if self._review and self.item:
            add_mistake(self.game.home, self._review, self._mistakes[self.rows.index])
            self.notice = say("It is among your Puzzles now.", "good")
            self.report_storage_problem()
