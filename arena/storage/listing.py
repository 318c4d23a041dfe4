"""Lists saves, reading only the two ends of each file."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import attrs

from arena.engine.serial.codec import decode
from arena.engine.state.components import Outcome
from arena.storage.files import UnreadableFile, open_bounded, reading
from arena.storage.header import KIND, MAX_LINE, Header
from arena.storage.journal import LIMIT

SUFFIX = ".jsonl"
_TAIL_BYTES = 16_384


@attrs.frozen
class SaveInfo:
    """What a list shows of a save, or why it cannot be read."""

    path: Path
    modified: float
    header: Header | None = None
    """None if it cannot be read."""
    round: int = 0
    outcome: Outcome | None = None
    problem: str | None = None

    @property
    def unfinished(self) -> bool:
        return self.header is not None and self.outcome is None


def save_files(folder: Path) -> list[tuple[Path, os.stat_result]]:
    """The latest first. A folder that cannot be read has none."""
    found = []
    with suppress(OSError):
        for path in folder.glob(f"*{SUFFIX}"):
            with suppress(OSError):
                found.append((path, path.stat()))
    return sorted(found, key=lambda one: (one[1].st_mtime_ns, one[0]), reverse=True)


def read_save_info(path: Path, modified: float = 0.0) -> SaveInfo:
    try:
        with reading(path), open_bounded(path, LIMIT, KIND) as file:
            header, step = Header.read(file, path), json.loads(_last_frame(file))
            outcome = decode(step["outcome"], Outcome) if "outcome" in step else None
            return SaveInfo(path, modified, header, int(step["round"]), outcome)
    except UnreadableFile as error:
        return SaveInfo(path, modified, problem=str(error))


def _last_frame(file: BinaryIO) -> bytes:
    size, look = file.seek(0, os.SEEK_END), _TAIL_BYTES
    while True:
        file.seek(max(0, size - look))
        for line in reversed(file.read().split(b"\n")[1:-1]):
            if line.startswith(b'{"frame"'):
                return line
        if look > min(size, MAX_LINE):
            raise ValueError("it holds no part of a fight")
        look *= 8
