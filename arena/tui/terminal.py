"""Running the app on a real terminal, which may be missing, may hang up, and must be left as it was found."""

import asyncio
import os
import signal
import sys

from textual.worker import WorkerFailed

from arena.scenario.text import plain
from arena.tui.app import ArenaApp
from arena.tui.launch import tune_for_play


def speaks_unicode() -> bool:
    """Python itself takes LANG=C for UTF-8, and says so only by setting LC_CTYPE to this."""
    names = [os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG")]
    if names[1] == "C.UTF-8" and names[2] in ("C", "POSIX"):
        del names[1]
    locale = next(filter(None, names), "UTF-8")
    return "utf" in locale.lower() or (locale not in ("C", "POSIX") and "utf" in sys.stdout.encoding.lower())


def run(app: ArenaApp) -> int:
    """Run it to its end and give the exit status."""
    app.unicode = app.unicode and speaks_unicode()
    signal.signal(signal.SIGTERM, lambda *_: _leave_tidily(app))
    if sys.platform != "win32":
        from arena.tui.unix_driver import UnixDriver, leave_at_once

        app.driver_class = UnixDriver
        signal.signal(signal.SIGHUP, leave_at_once)
        if app.hosted:
            signal.signal(signal.SIGTERM, leave_at_once)
    tune_for_play()
    app.run()
    if isinstance(app.fault, WorkerFailed) and isinstance(app.fault.error, Exception):
        app.fault = app.fault.error
    if app.fault is not None:
        from arena.tui.crash_report import report_fault

        app.farewell = report_fault(app, app.fault)
    for line in app.farewell:
        print(plain(line), file=sys.stderr if app.fault else sys.stdout)
    return 1 if app.fault else app.return_code or 0


def _leave_tidily(app: ArenaApp) -> None:
    try:
        asyncio.get_running_loop().call_soon_threadsafe(app.exit)
    except RuntimeError:  # It has not started, or has already stopped.
        sys.exit(128 + signal.SIGTERM)
