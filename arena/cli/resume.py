"""`arena resume`: go on from the last decision that was saved."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from arena.cli import options as flags
from arena.cli.playing import TimeLimitFlag, seated, show
from arena.engine.errors import ArenaError
from arena.scenario.text import plain

if TYPE_CHECKING:
    from arena.storage import Home, Replay


def command(
    save: Annotated[Path | None, Argument(metavar="[SAVE]", help="By default, the latest unfinished fight.")] = None,
    ai: flags.AiFlags = None,
    time_limit: TimeLimitFlag = None,
) -> None:
    """Go on with the latest unfinished fight, or with a save."""
    from arena.storage import Home, Replay
    from arena.tui.match import Seats
    from arena.tui.screens.fight import FightScreen
    from arena.tui.screens.viewer import ViewerScreen
    from arena.tui.terminal import require_terminal

    home = Home.local()
    saved = _latest(home) if save is None else Replay.open(save)
    if saved.outcome is not None:
        raise ArenaError(f"that fight is over; `arena replay {saved.path}` shows it")
    chosen = flags.ais_from(ai, list(saved.controls))
    with seated(chosen, time_limit) as seats:
        Seats({**saved.controls, **chosen}, seats)  # Refuses a bot that was not named, before the save is touched.
        require_terminal()
        fight = home.resume(saved.path, chosen)
        show(home, lambda: FightScreen(fight, seats=seats) if fight.people else ViewerScreen(fight, seats=seats))


def _latest(home: Home) -> Replay:
    from arena.storage import Replay

    fight, skipped = home.resume_latest()
    for problem in skipped:
        print(f"arena: skipped: {plain(problem)}", file=sys.stderr)
    if fight is None or fight.path is None:
        raise ArenaError(f"there is no unfinished fight in {home.saves}")
    fight.close()
    return Replay.open(fight.path)
