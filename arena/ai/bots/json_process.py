"""A child process that exchanges lines of JSON with us, under a deadline."""

import json
import os
import selectors
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from arena.ai.bots.forfeit import Forfeit
from arena.ai.bots.log import BotLog
from arena.engine.errors import ArenaError
from arena.engine.serial.snapshot import Json

_LONGEST_LINE = 4_000_000
_CLOSING_TIME = 0.2
"""Seconds for a program to end by itself once its input has closed."""
_TERMINATING_TIME = 2.0
"""Seconds for one that is being ended to say where it was, even on a busy machine."""


def _descriptor(stream: IO[bytes] | None) -> int:
    assert stream is not None
    os.set_blocking(stream.fileno(), False)
    return stream.fileno()


class JsonProcess:
    """A bot's process. Whatever it writes that is not a JSON object goes to its log."""

    def __init__(self, command: Sequence[str], log: BotLog, folder: Path | None) -> None:
        if sys.platform == "win32":
            raise ArenaError("a bot in its own process needs Linux or macOS; a Python bot can run here with --debug")
        try:
            # In a session of its own it has no terminal to write to, and Ctrl+C is ours to handle.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                # With a fixed hash seed, a Python bot that walks a set gives the same fight every time.
                env={**os.environ, "PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"},
                cwd=folder,
                start_new_session=True,
            )
        except OSError as error:
            raise ArenaError(f"{command[0]!r} cannot be run: {error.strerror}") from error
        self._log = log
        self._input = _descriptor(self._process.stdin)
        self._output = _descriptor(self._process.stdout)
        self._errors = _descriptor(self._process.stderr)
        self._selector = selectors.PollSelector()
        self._selector.register(self._output, selectors.EVENT_READ)
        self._selector.register(self._errors, selectors.EVENT_READ)
        self._unsent = self._unread = b""

    def send(self, message: Json) -> None:
        """It is written while `receive` waits, so that a program that does not read cannot block us."""
        if not self._unsent:
            self._selector.register(self._input, selectors.EVENT_WRITE)
        self._unsent += json.dumps(message, separators=(",", ":")).encode() + b"\n"

    def receive(self, deadline: float | None) -> Json:
        """The next line that is a JSON object; other lines are prints. Raises TimeoutError after the deadline."""
        while True:
            if deadline is not None and time.monotonic() > deadline:
                raise TimeoutError
            *lines, rest = self._unread.split(b"\n")
            for index, line in enumerate(lines):
                if line.lstrip().startswith(b"{"):
                    self._print(lines[:index])
                    self._unread = b"\n".join([*lines[index + 1 :], rest])
                    return self._parse(line)
            self._print(lines)
            self._unread = rest
            if len(rest) > _LONGEST_LINE:
                raise Forfeit(f"wrote a line of over {_LONGEST_LINE:,} bytes")
            self._exchange(None if deadline is None else min(60.0, deadline - time.monotonic()))

    def terminate(self) -> None:
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_TERMINATING_TIME)

    def close(self) -> None:
        """End the program and whatever it started."""
        assert self._process.stdin is not None
        self._process.stdin.close()
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_CLOSING_TIME)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            with self._process:
                self._read_errors()

    def _print(self, lines: list[bytes]) -> None:
        if lines:
            self._log.write(b"\n".join(lines) + b"\n")

    @staticmethod
    def _parse(line: bytes) -> Json:
        try:
            message: Json = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise Forfeit(f"wrote {line.decode(errors='replace')!r:.80}, which is not valid JSON") from error
        return message

    def _exchange(self, timeout: float | None) -> None:
        ready = [key.fd for key, _ in self._selector.select(timeout)]
        if self._errors in ready and not self._read_errors():
            self._selector.unregister(self._errors)
        if self._input in ready:
            try:
                self._unsent = self._unsent[os.write(self._input, self._unsent) :]
            except BrokenPipeError:
                self._unsent = b""
            if not self._unsent:
                self._selector.unregister(self._input)
        if self._output in ready:
            data = os.read(self._output, 1 << 16)
            if not data:
                raise self._ended()
            self._unread += data

    def _read_errors(self) -> bool:
        try:
            data = os.read(self._errors, 1 << 16)
        except BlockingIOError:
            return True
        if data:
            self._log.write(data)
        return bool(data)

    def _ended(self) -> Forfeit:
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            how = "closed its output"
        else:
            how = f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"
        self._read_errors()
        return Forfeit(f"{how} without answering", self._log.tail)
