"""A fight whose save two processes take turns to write."""

from pathlib import Path
from typing import Self

from arena.engine.errors import ArenaError
from arena.storage import Fight
from arena.storage.files import cause, open_bounded, reading
from arena.storage.header import KIND, Header
from arena.storage.journal import LIMIT
from arena.storage.timeline import Timeline

_MOST_UNDOS = 200
"""Each makes the save longer, and this one is in no player's quota."""


class SharedFight(Fight):
    """Whoever holds the duel's lock is the one writer: it calls `follow`, then plays, then calls `commit`."""

    path: Path
    failure: str | None = None
    """Why the last attempt to play came to nothing."""
    _header_size = _size = 0
    _unwritten = b""

    @classmethod
    def open(cls, path: Path) -> Self:
        with reading(path, " at line 1"), open_bounded(path, LIMIT, KIND) as file:
            fight = cls(Header.read(file, path), path)
            fight._header_size = fight._size = file.tell()
        fight.follow()
        return fight

    @property
    def problem(self) -> str | None:
        return self.failure

    @property
    def can_undo(self) -> bool:
        """Never back into another creature's turn, which may be the other player's."""
        return super().can_undo and self.frames[-1].actor == self.decision.actor and self.rewinds < _MOST_UNDOS

    @property
    def behind(self) -> bool:
        with reading(self.path):
            return self.path.stat().st_size != self._size

    def follow(self) -> None:
        """Take in what the other process has written."""
        with reading(self.path), self.path.open("rb") as file:
            file.seek(self._size)
            taken = self._read_lines(file.read(), self.path)
        self._size += taken
        if taken:
            self._restore_battle()

    def commit(self) -> bool:
        """Write what was played, and say whether there was any. What the disk refuses is forgotten, unseen."""
        lines, self._unwritten = self._unwritten, b""
        if not lines:
            return False
        try:
            with self.path.open("ab") as file:
                file.truncate(self._size)  # A line that a kill tore, which no reader has taken.
                file.write(lines)
        except OSError as error:
            self.frames, self.notes, self._size = Timeline(self.terms), {}, self._header_size
            self.follow()
            self.rewinds += 1
            raise ArenaError(f"that could not be saved, so it has not happened: {cause(error)}") from error
        self._size += len(lines)
        return True

    def _write(self, lines: bytes) -> None:
        self._unwritten += lines
