"""A small versioned JSON file that holds one frozen value: settings, records, a gauntlet run."""

import json
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from arena.engine.serial.codec import decode, encode
from arena.storage.files import MB, UnreadableFile, cause, check_format, open_bounded, reading, write_atomically
from arena.storage.locks import lock_for

T = TypeVar("T")
LIMIT = 5 * MB


class JsonFile(Generic[T]):
    """The value is an attrs class that `arena.engine.serial.codec` can write. It may gain fields that have defaults.

    A fault of the disk or the file never raises: it is put in `problem`, and the value lives on in
    memory. A file that cannot be read is never written over.
    """

    def __init__(
        self, path: Path, kind: str, shape: type[T], version: int = 1, upgrade: Callable[[Any], T] | None = None
    ) -> None:
        """`upgrade` reads the data of an older version."""
        self.path, self._kind, self._shape, self._version = path, kind, shape, version
        self._upgrade = upgrade
        self.problem: str | None = None
        """Why the latest read or write failed, to tell the player."""
        self._unsaved: T | None = None

    def read(self) -> T | None:
        """None if there is no such file, or it cannot be read."""
        if self._unsaved is not None:
            return self._unsaved
        try:
            self.problem = None
            return self._stored()
        except UnreadableFile as error:
            self.problem = str(error)
            return None

    def write(self, value: T) -> None:
        self._unsaved = value
        data = {"arena": self._kind, "format": self._version, **encode(value)}
        try:
            self._stored()
            write_atomically(self.path, json.dumps(data, indent=1).encode() + b"\n")
        except UnreadableFile as error:
            self.problem = f"{error}. It is left as it is, so changes last only until you quit"
        except OSError as error:
            self.problem = f"{self.path} cannot be saved: {cause(error)}"
        else:
            self.problem = self._unsaved = None

    def update(self, change: Callable[[T | None], T]) -> T:
        """Read, change and write under a lock, so that two games at once keep each other's changes."""
        with ExitStack() as held:
            with suppress(OSError):  # Where no lock can be made, the write fails too, and says why.
                held.enter_context(lock_for(self.path).acquire(timeout=2))
            value = change(self.read())
            self.write(value)
        return value

    def delete(self) -> None:
        self.problem = self._unsaved = None
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            self.problem = f"{self.path} cannot be removed: {cause(error)}"

    def _stored(self) -> T | None:
        with reading(self.path):
            if not self.path.exists():
                return None
            with open_bounded(self.path, LIMIT, self._kind) as file:
                data = json.load(file)
            check_format(self.path, data, self._kind, self._version)
            if self._upgrade and data["format"] < self._version:
                return self._upgrade(data)
            return decode(data, self._shape)
