"""The list of puzzles, a puzzle being played, and the verdict on an answer."""

from collections.abc import Iterator, Sequence
from functools import partial

from arena.engine.actions.slots import Command
from arena.lab.puzzles.progress import keep_result, progress_of, remove_own
from arena.lab.puzzles.puzzle import Puzzle, Verdict, judge_answer, shipped_puzzles, unpack
from arena.play.puzzle import PuzzleSession, puzzle_fight
from arena.storage import Fight
from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, say, wrap_all
from arena.tui.render.plan_map import plan_map
from arena.tui.render.text import fact
from arena.tui.screens.base import KeyHint
from arena.tui.screens.fight import FightScreen
from arena.tui.screens.menu import MenuItem, MenuScreen
from arena.tui.screens.page import PageScreen

_STANDINGS = {"solved": ("solved", "good"), "solved later": ("seen", "dim"), "missed": ("missed", "bad")}


class PuzzleScreen(FightScreen):
    """When it closes, `verdict` is there if the player gave an answer."""

    session: PuzzleSession

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle_fight(puzzle), rematch=False)
        self.puzzle = puzzle
        self.verdict: Verdict | None = None

    def open_session(self, fight: Fight) -> PuzzleSession:
        return PuzzleSession(fight)

    def show_ending(self) -> None:
        answer: list[Command] = self.session.answer
        if answer[-1].action.startswith("!"):
            self.call_later(self.close)
        else:
            self.think(partial(judge_answer, self.puzzle, answer), self._judged)

    def _judged(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.call_later(self.close)


def _verdict_page(puzzle: Puzzle, verdict: Verdict, width: int) -> Iterator[Line]:
    def plan(heading: str, words: str, gain: float) -> Line:
        return fact(heading, Span(words), Span(f"  {100 * gain:+.0f}", "good" if gain > 0.02 else "dim"))

    lines = [plan("Yours", verdict.played, verdict.gain)]
    lines += [plan("The idea", verdict.best, verdict.best_gain)] if verdict.best != verdict.played else []
    lines += [say(f"The figures are points of win chance over the obvious plan: {verdict.obvious}.", "dim")]
    yield from wrap_all([*lines, (), say(f"{puzzle.theme.capitalize()}. {verdict.why}"), ()], width, 2)
    yield from plan_map(puzzle.battle(), unpack(puzzle.best), width, 11)


class PuzzlesScreen(MenuScreen[None]):
    """The shipped puzzles by level, and then the player's own."""

    BINDINGS = [bind("delete", "remove")]

    def __init__(self) -> None:
        super().__init__()
        self._puzzles: list[Puzzle] = []
        results = progress_of(self.game.home).results
        self.next_index = next((at for at, one in enumerate(shipped_puzzles()) if one.name not in results), 0)

    def items(self) -> Sequence[MenuItem]:
        progress, items = progress_of(self.game.home), list[MenuItem]()
        self._puzzles, heading = [*shipped_puzzles(), *progress.own], ""
        solved = sum(progress.results.get(one.name) == "solved" for one in self._puzzles)
        self.heading = f"Puzzles: {solved} of {len(self._puzzles)} solved at the first try"
        for puzzle in self._puzzles:
            section = "Your own mistakes" if puzzle in progress.own else puzzle.level.capitalize()
            standing = say(*_STANDINGS[progress.results[puzzle.name]]) if puzzle.name in progress.results else ()
            page, play = partial(self._page, puzzle), partial(self._play, puzzle)
            items.append(
                MenuItem(puzzle.name, page, play, "solve", standing, section="" if section == heading else section)
            )
            heading = section
        return items

    def _page(self, puzzle: Puzzle, width: int, room: int) -> Iterator[Line]:
        battle = puzzle.battle()
        yield say(f"{battle.name(battle.decision.actor)} to play, under {puzzle.ruleset}.")
        yield from plan_map(battle, [], width, room - 1)

    @property
    def _own(self) -> Puzzle | None:
        return self._puzzles[self.rows.index] if self.item and self.rows.index >= len(shipped_puzzles()) else None

    def key_hints(self) -> list[KeyHint]:
        *hints, back = super().key_hints()
        return [*hints, *([("delete", "remove")] if self._own else []), back]

    def action_remove(self) -> None:
        if own := self._own:
            self.confirm("Remove this puzzle?", "remove", partial(remove_own, self.game.home, own))

    def _play(self, puzzle: Puzzle) -> None:
        screen = PuzzleScreen(puzzle)
        self.open(screen, lambda _: self._answered(puzzle, screen.verdict))

    def _answered(self, puzzle: Puzzle, verdict: Verdict | None) -> None:
        if verdict is None:
            return
        keep_result(self.game.home, puzzle, verdict.solved)
        self.report_storage_problem()
        if verdict.solved:
            self.next_index = min(self.rows.index + 1, len(self._puzzles) - 1)
        self.open(PageScreen("Solved" if verdict.solved else "Not quite", partial(_verdict_page, puzzle, verdict)))
