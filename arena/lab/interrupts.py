"""Delays Ctrl+C until a point where nothing is half counted."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class InterruptGuard:
    """Notes Ctrl+C, and raises it only inside `interruptible`."""

    def __init__(self) -> None:
        self.pressed = self._open = False

    def press(self, *_: object) -> None:
        self.pressed = True
        if self._open:
            self._open = False
            raise KeyboardInterrupt

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Only the main thread hears signals, and a process told to ignore this one goes on ignoring it."""
        before = signal.getsignal(signal.SIGINT)
        if threading.current_thread() is not threading.main_thread() or before in (None, signal.SIG_IGN):
            yield
            return
        signal.signal(signal.SIGINT, self.press)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, before)

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Raises KeyboardInterrupt if Ctrl+C is pressed within, or was before."""
        self._open = True
        try:
            if self.pressed:
                raise KeyboardInterrupt
            yield
        finally:
            self._open = False
