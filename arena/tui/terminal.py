"""Running the app on a real terminal, which may be missing, may hang up, and must be left as it was found."""

import asyncio
import os
import select
import signal
import sys
from threading import Thread
from types import FrameType

from textual.driver import Driver

from arena.scenario.text import plain
from arena.tui.app import ArenaApp
from arena.tui.launch import launched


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
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, _leave_at_once)
        app.driver_class = _sturdy_driver()
    signal.signal(signal.SIGTERM, _leave_at_once if app.hosted else lambda *_: _leave_tidily(app))
    launched()
    app.run()
    if app.fault is not None:
        from arena.tui.crash_report import report_fault

        app.farewell = report_fault(app, app.fault)
    for line in app.farewell:
        print(plain(line), file=sys.stderr if app.fault else sys.stdout)
    return 1 if app.fault else 0


def _sturdy_driver() -> type[Driver]:
    from textual.drivers.linux_driver import LinuxDriver

    class SturdyDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            while True:
                try:
                    return super().run_input_thread()
                except UnicodeDecodeError:  # A key in another encoding than UTF-8 is no reason to stop.
                    continue
                except OSError:
                    _leave_at_once(signal.SIGHUP, None)

    Thread(target=_await_hang_up, daemon=True).start()
    return SturdyDriver


def _await_hang_up() -> None:
    """A terminal that is not the controlling one closes without a signal, and Textual would then spin."""
    poll = select.poll()
    poll.register(0, select.POLLHUP)
    if any(happened & select.POLLHUP for _, happened in poll.poll()):
        _leave_at_once(signal.SIGHUP, None)


def _leave_at_once(number: int, _: FrameType | None) -> None:
    """Drawing to a terminal that has gone blocks for ever, and every decision is on disk already."""
    os._exit(128 + number)


def _leave_tidily(app: ArenaApp) -> None:
    try:
        asyncio.get_running_loop().call_soon_threadsafe(app.exit)
    except RuntimeError:  # It has not started, or has already stopped.
        sys.exit(128 + signal.SIGTERM)
