"""What is written when the program itself is at fault."""

import platform
import shutil
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from shlex import quote
from tempfile import gettempdir, mkdtemp
from traceback import format_exception

from arena.tui.app import ArenaApp


def report_fault(app: ArenaApp, error: Exception) -> list[str]:
    """Write a report that reproduces it, and give the lines that tell the player."""
    fight = app.fight
    saved = fight is not None and fight.path is not None and not fight.over and not fight.problem
    folders = [app.home.folder / "reports", *([] if app.hosted else [Path(gettempdir())])]
    report = next(filter(None, (_write(app, error, folder) for folder in folders)), None)
    if app.hosted:
        return ["The game has met a fault of its own." + (" Connect again to go on with your fight." if saved else "")]
    lines = [f"arena: internal error: {type(error).__name__}: {error}"]
    lines += [f"A report that reproduces it is in {report}"] if report else "".join(format_exception(error)).split("\n")
    return [*lines, "The fight is saved: `arena resume` goes on with it."] if saved else lines


def _write(app: ArenaApp, error: Exception, parent: Path) -> Path | None:
    try:
        parent.mkdir(parents=True, exist_ok=True)
        folder = Path(mkdtemp(prefix=f"arena-{datetime.now():%Y%m%d-%H%M%S}-", dir=parent))
        lines = [
            f"tabletop-arena {version('tabletop-arena')}, textual {version('textual')}",
            f"Python {platform.python_version()} on {platform.platform()}",
            f"Terminal {app.size.width} x {app.size.height}; {app.settings}",
            *_steps(app, folder),
            "",
            *format_exception(error),
        ]
        (folder / "report.txt").write_text("\n".join(lines), "utf-8", "replace")
    except OSError:
        return None
    return folder / "report.txt"


def _steps(app: ArenaApp, folder: Path) -> list[str]:
    """The save holds the dice, and an AI's choices follow from it, so only the person's keys need telling."""
    fight, keys = app.fight, " ".join(app.recent_input) or "nothing"
    if fight is None or fight.path is None or not fight.path.exists():
        return [f"Last input: {keys}"]
    copy = shutil.copyfile(fight.path, folder / fight.path.name)
    return [
        f"{fight.terms.name} under {fight.terms.ruleset}, seed {fight.seed}, {len(fight.frames) - 1} decisions in",
        f"To reproduce: arena resume {quote(str(copy))}",
        f"Then press: {keys}",
    ]
