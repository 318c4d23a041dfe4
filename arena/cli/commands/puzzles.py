"""`arena puzzles`: solve them, or score an AI on them."""

from typing import Annotated

from typer import Option

from arena.ai.bots.forfeit import TIME_LIMIT, Forfeit
from arena.cli import options
from arena.cli.reports.page import Page
from arena.cli.reports.progress import progress_bar
from arena.cli.screen import open_ais, run_screen
from arena.lab.puzzles.puzzle import answer_of, shipped_puzzles, solves
from arena.storage import PERSON, Home
from arena.tui.launch import require_terminal


def command(
    ai: Annotated[str | None, Option("--ai", metavar="AI", help="Open no screen: score this AI on them.")] = None,
    time_limit: options.TimeLimitFlag = TIME_LIMIT,
    json: options.JsonFlag = False,
) -> None:
    """One turn each, in which one idea is far better than the obvious blow. With --json alone, list them."""
    if ai is not None and ai != PERSON:
        _score(ai, time_limit, json)
    elif json:
        keys = ("name", "ruleset", "level", "theme")
        options.print_json({"puzzles": [{key: getattr(one, key) for key in keys} for one in shipped_puzzles()]})
    else:
        from arena.tui.screens.menus.puzzles import PuzzlesScreen

        require_terminal()
        run_screen(Home.local(), PuzzlesScreen)


def _score(ai: str, time_limit: float, json: bool) -> None:
    puzzles, failed, forfeits = shipped_puzzles(), [], {}
    with open_ais({"": ai}, time_limit) as seats, progress_bar(len(puzzles), str, not json) as advance:
        for puzzle in puzzles:
            seats[""].new_fight(f"puzzle {puzzle.name}")
            try:
                solved = solves(puzzle, answer_of(seats[""], puzzle.battle()))
            except Forfeit as forfeit:
                solved, forfeits[puzzle.name] = False, forfeit.reason
            failed += [] if solved else [puzzle]
            advance()
    if json:
        names = [puzzle.name for puzzle in failed]
        options.print_json(
            {"solved": len(puzzles) - len(failed), "total": len(puzzles), "failed": names, "forfeits": forfeits}
        )
        return
    page = Page()
    page.title(ai, f"{len(puzzles) - len(failed)} of {len(puzzles)} puzzles solved")
    if failed:
        page.heading("Missed")
        page.table(("", "", "", ""), [(one.name, one.level, one.theme, forfeits.get(one.name, "")) for one in failed])
