"""`arena resume`: go on from the last decision that was saved."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from arena.ai.bots.forfeit import TIME_LIMIT
from arena.cli import options
from arena.cli.screen import open_ais, run_screen
from arena.engine.errors import ArenaError
from arena.scenario.text import plain
from arena.tui.launch import require_terminal, tune_for_imports

if TYPE_CHECKING:
    from arena.storage import Home, Replay


def command(
    save: Annotated[Path | None, Argument(metavar="[SAVE]", help="By default, the latest unfinished fight.")] = None,
    ai: options.AiFlags = None,
    time_limit: options.TimeLimitFlag = TIME_LIMIT,
) -> None:
    """Go on with the latest unfinished fight, or with a save."""
    tune_for_imports()
    from arena.play.seats import Seats
    from arena.storage import Home, Replay
    from arena.tui.screens.menus import resume

    home = Home.local()
    if save is None and not ai and resume.run_is_latest(home):
        require_terminal()
        run_screen(home, resume.gauntlet_screen)
    saved = _latest(home) if save is None else Replay.open(save)
    if saved.outcome is not None:
        raise ArenaError(f"that fight is over; `arena replay {saved.path}` shows it")
    if ai and saved.meta.run:
        raise ArenaError("that fight is part of a gauntlet run, whose players cannot be changed")
    chosen = options.ais_from(ai, list(saved.controls))
    with open_ais(chosen, time_limit) as seats:
        Seats({**saved.controls, **chosen}, seats)  # Refuses a bot that was not named, before the save is touched.
        require_terminal()
        fight = home.resume(saved.path, chosen)
        run_screen(home, lambda: resume.screen_for(home, fight, seats))


def _latest(home: Home) -> Replay:
    from arena.storage import Replay

    fight, skipped = home.resume_latest()
    for problem in skipped:
        print(f"arena: skipped: {plain(problem)}", file=sys.stderr)
    if fight is None or fight.path is None:
        raise ArenaError(f"there is no unfinished fight in {home.saves}")
    fight.close()
    return Replay.open(fight.path)
