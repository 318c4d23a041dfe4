"""The progress bar. It is drawn on standard error, only on a terminal, and leaves nothing behind."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

from arena.scenario.text import plain

_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar(total: int | None, status: Callable[[], str], wanted: bool) -> Iterator[Callable[[], None]]:
    """Gives what to call after each step. With no total, it shows the time spent and not the time left."""
    if not wanted or not sys.stderr.isatty():
        yield lambda: None
        return
    # No refreshing thread: workers are forked while the bar is up.
    progress = Progress(
        BarColumn(24),
        MofNCompleteColumn(),
        TimeElapsedColumn() if total is None else TimeRemainingColumn(),
        TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task, done, drawn = progress.add_task("", total=total), 0, 0.0

    def advance() -> None:
        nonlocal done, drawn
        done += 1
        if time.monotonic() - drawn > _REDRAW_SECONDS:
            drawn = time.monotonic()
            progress.update(task, completed=done, description=plain(status())[:40], refresh=True)

    with progress:
        yield advance
