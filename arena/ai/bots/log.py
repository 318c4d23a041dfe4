"""Where a bot's prints go."""

import re
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from arena.scenario.paths import data_folder

_LARGEST = 5_000_000
_TAIL = 8000


def log_path(name: str) -> Path:
    """One file for each bot's name, so that `v1/bot.py:Bot` and `v2/bot.py:Bot` are kept apart."""
    readable = re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-")[-40:].lstrip("-")
    return data_folder() / "logs" / f"{readable}-{blake2b(ascii(name).encode(), digest_size=2).hexdigest()}.log"


class BotLog:
    """A bot's log file. None is made if it prints nothing, and a full disk costs only the prints."""

    def __init__(self, name: str) -> None:
        self.path = log_path(name)
        self._heading = self._tail = b""

    @property
    def tail(self) -> str:
        """The last that was printed in this fight."""
        return self._tail.decode(errors="replace")

    def begin(self, heading: str) -> None:
        self._heading, self._tail = f"--- {heading}\n".encode(errors="replace") if heading else b"", b""

    def write(self, printed: bytes) -> None:
        self._tail = (self._tail + printed)[-_TAIL:]
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists() and self.path.stat().st_size > _LARGEST:
                self.path.replace(self.path.with_suffix(".old"))
            with self.path.open("ab") as file:
                file.write(self._heading + printed)
        self._heading = b""
