"""Textual's terminal driver for Unix, with input that cannot crash it and an end when the terminal hangs up."""

import os
import signal
from functools import partial
from select import select
from typing import NoReturn

from textual import constants, events
from textual.drivers.linux_driver import LinuxDriver

from arena.tui.terminal_input import QUIET, InputDecoder

_KITTY_FLAGS = 0b11101
"""Textual's own, and alternate keys: under any layout, Ctrl+C then comes with the key that is C on a Latin one."""


def leave_at_once(number: int, *_: object) -> NoReturn:
    """Drawing to a terminal that has gone blocks for ever, and every decision is on disk already."""
    os._exit(128 + number)


def _raise(error: Exception) -> NoReturn:
    raise error


class UnixDriver(LinuxDriver):
    """Reads through an InputDecoder."""

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if not constants.DISABLE_KITTY_KEY:
            self.write(f"\x1b[<u\x1b[>{_KITTY_FLAGS}u")
            self.flush()

    def run_input_thread(self) -> None:
        decoder = InputDecoder()
        try:
            while not self.exit_event.is_set():
                ready, _, _ = select([self.fileno], [], [], QUIET)
                for message in decoder.feed(self._read()) if ready else decoder.quiet():
                    self.process_message(message)
        except Exception as error:  # Left to Textual, it would end the game with no report and exit status 0.
            self.process_message(events.Callback(partial(_raise, error)))

    def _read(self) -> bytes:
        """A terminal that is not the controlling one closes without a signal."""
        try:
            return os.read(self.fileno, 4096) or leave_at_once(signal.SIGHUP)
        except OSError:
            leave_at_once(signal.SIGHUP)
