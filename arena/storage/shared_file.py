"""A small JSON file that several processes change, such as a server's list of challenges."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import attrs

from arena.engine.errors import ArenaError
from arena.storage.files import cause
from arena.storage.json_file import JsonFile
from arena.storage.locks import lock_for

T = TypeVar("T")
_LOCK_TIMEOUT = 10


@attrs.frozen
class SharedFile(Generic[T]):
    """Unlike a JsonFile it keeps nothing in memory: a change is on disk for all to see, or it raises ArenaError."""

    path: Path
    kind: str
    shape: type[T]

    def read(self) -> T | None:
        return JsonFile(self.path, self.kind, self.shape).read()

    def write(self, value: T) -> None:
        document = JsonFile(self.path, self.kind, self.shape)
        document.write(value)
        if document.problem:
            raise ArenaError(f"the server cannot write its {self.kind} file just now")

    @contextmanager
    def locked(self) -> Iterator[T | None]:
        """Gives the value, which no one else changes until the block ends."""
        with ExitStack() as held:
            try:
                held.enter_context(lock_for(self.path).acquire(_LOCK_TIMEOUT, poll_interval=0.002))
            except OSError as error:
                why = "it is busy" if isinstance(error, TimeoutError) else cause(error)
                raise ArenaError(f"the server cannot lock its {self.kind} file: {why}") from error
            yield self.read()
