"""Terminals that press keys, and time what comes back."""

import os
import random
import re
import select
import subprocess
import termios
import time
from collections.abc import Mapping, Sequence

import attrs

from arena.engine.errors import ArenaError

_ESCAPES = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")
_FOUR_WORDS = re.compile(rb"(?:\b[A-Za-z]{3,}\b.*?){4}", re.DOTALL)
_CURSOR_STEPS = "kllhjh"
"""Round and round, so that every key moves the cursor."""


@attrs.define
class Press:
    """One key, and the answer to it."""

    at: float
    seconds: float | None = None
    """Until the last byte that it caused."""
    bytes: int = 0


class Terminal:
    """A command on an 80 x 24 pty."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        self._pty, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self.presses: list[Press] = []
        self._began = time.monotonic()
        variables = {**os.environ, "TERM": "xterm-256color", **(environment or {})}
        self._process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=variables)
        os.close(theirs)

    def fileno(self) -> int:
        return self._pty

    def first_frame(self) -> float:
        """Seconds from starting the command until there are words on its screen."""
        shown = b""
        while not _FOUR_WORDS.search(_ESCAPES.sub(b" ", shown.partition(b"\x1b[?1049h")[2])):
            if not select.select([self], [], [], 60)[0]:
                raise ArenaError(f"no frame came in 60 s, only {shown[-200:]!r}")
            shown += self.read()
        return time.monotonic() - self._began

    def read(self) -> bytes:
        try:
            data = os.read(self._pty, 1 << 16)
        except OSError as error:
            raise ArenaError("a client ended before the benchmark did") from error
        if self.presses:
            press = self.presses[-1]
            press.seconds, press.bytes = time.monotonic() - press.at, press.bytes + len(data)
        return data

    def kill(self) -> None:
        if self._process.returncode is None:
            self._process.kill()
            self._process.wait()
            os.close(self._pty)


def listen(terminals: Sequence[Terminal], until: float) -> None:
    while (left := until - time.monotonic()) > 0:
        for terminal in select.select(terminals, [], [], left)[0]:
            terminal.read()


def press_keys(terminals: Sequence[Terminal], seconds: float) -> list[Press]:
    """Each steps its cursor about once a second, out of step with the others."""
    listen(terminals, time.monotonic() + 1)
    for terminal in terminals:
        os.write(terminal.fileno(), b"x")
    listen(terminals, time.monotonic() + 2)
    chance, began = random.Random(1), time.monotonic()
    due = [began + chance.random() for _ in terminals]
    while (when := min(due)) < began + seconds:
        listen(terminals, when)
        index = due.index(when)
        presses = terminals[index].presses
        presses.append(Press(time.monotonic()))
        os.write(terminals[index].fileno(), _CURSOR_STEPS[len(presses) % len(_CURSOR_STEPS)].encode())
        due[index] += chance.uniform(0.75, 1.25)
    listen(terminals, time.monotonic() + 1)
    return [press for terminal in terminals for press in terminal.presses]
