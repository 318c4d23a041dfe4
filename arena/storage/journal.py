"""Writes a save."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from arena.engine.errors import ArenaError
from arena.storage.files import MB, cause, write_atomically
from arena.storage.locks import lock_for, lock_path

LIMIT = 50 * MB


class InUse(ArenaError):
    """Another game has the save open."""


class Journal:
    """A locked, append-only file. Lines wait in memory while the disk refuses them."""

    def __init__(self, path: Path, room: int = LIMIT) -> None:
        self.path, self.room = path, min(room, LIMIT)
        self.problem: str | None = None
        self._content = bytearray()
        self._written = 0
        self._found: int | None = None
        """The file's size as last known, a torn line included. None until there is a file."""
        self._lock = lock_for(path)
        with suppress(OSError):  # On a read-only disk the game goes on, and locks when it can write.
            self._claim()

    def continue_from(self, whole_lines: bytes, size: int) -> None:
        """Go on from a file that was read."""
        self._content, self._written, self._found = bytearray(whole_lines), len(whole_lines), size

    def append(self, lines: bytes) -> None:
        self._content += lines
        self.flush()

    def flush(self) -> None:
        if self._written == len(self._content):
            return
        try:
            self._claim()
            self._write()
        except OSError as error:
            self.problem = f"The fight is not being saved: {cause(error)}. Saving resumes when it can."
        except ArenaError as error:
            self.problem = f"The fight is not being saved: {error}."
        else:
            self.problem = None

    def close(self) -> None:
        self.flush()
        if self._lock.is_locked:
            with suppress(OSError):
                lock_path(self.path).unlink()
            self._lock.release()

    def _claim(self) -> None:
        if not self._lock.is_locked:
            try:
                self._lock.acquire(blocking=False)
            except TimeoutError:
                raise InUse(f"{self.path} is open in another game") from None

    def _write(self) -> None:
        if len(self._content) > LIMIT:
            raise ArenaError(f"it has outgrown the limit of {LIMIT // MB} MB")
        if len(self._content) > self.room:
            raise OSError(errno.EDQUOT, "your share of the disk is used up")
        if not self.path.exists():
            write_atomically(self.path, bytes(self._content), durable=False)
            self._written = self._found = len(self._content)
            return
        with self.path.open("ab", buffering=0) as file:
            if os.fstat(file.fileno()).st_size != self._found:
                raise ArenaError("something else has changed its file")
            try:
                if self._found != self._written:
                    file.truncate(self._written)  # A torn line, which no reader has taken.
                done = self._written
                while done < len(self._content):
                    done += file.write(self._content[done:])
                    self._written = self._content.rfind(b"\n", 0, done) + 1
            finally:
                self._found = os.fstat(file.fileno()).st_size
