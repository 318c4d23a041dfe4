"""Reads a save, to show it or to verify it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Self

from arena.engine.errors import ArenaError
from arena.engine.serial.snapshot import restore
from arena.engine.state.picture import picture_of
from arena.engine.turns.playable import PlayableBattle
from arena.engine.turns.start import start
from arena.storage.files import UnreadableFile, open_bounded, reading
from arena.storage.header import KIND, Header
from arena.storage.journal import LIMIT
from arena.storage.pictures import checked_rows
from arena.storage.rerun import Divergence, check_frame, rerun_frame
from arena.storage.saved_fight import SavedFight


class Replay(SavedFight):
    """A save opened read-only. Showing it runs no rules and takes no lock."""

    path: Path
    size = 0
    """Bytes of whole lines read so far."""

    @classmethod
    def open(cls, path: Path) -> Self:
        with reading(path, " at line 1"), open_bounded(path, LIMIT, KIND) as file:
            header, size = Header.read(file, path), file.tell()
        try:
            replay = cls(header, path)
        except ArenaError as error:
            raise UnreadableFile(f"{path} cannot be opened: {error}") from error
        replay.size = size
        replay.follow()
        if not replay.frames:
            raise UnreadableFile(f"{path} is damaged: it ends before the fight begins")
        return replay

    def follow(self) -> bool:
        """Take in what has been written since, and say whether there was any. An undo shortens `frames`."""
        with reading(self.path), open_bounded(self.path, LIMIT, KIND) as file:
            file.seek(self.size)
            taken = self._read_lines(file.read(), self.path)
        self.size += taken
        return taken > 0

    def verify(self) -> Divergence | None:
        """Play the commands again under today's rules: where that first differs from the record, if it does."""
        try:
            for _ in self.rerun():
                pass
        except Divergence as divergence:
            return divergence
        return None

    def battle_at(self, index: int) -> PlayableBattle:
        """The battle after that frame. Raises `Divergence` if today's rules do not lead there."""
        wanted = range(len(self.frames))[index]
        return next(battle for at, battle in enumerate(self.rerun()) if at == wanted)

    def rerun(self) -> Iterator[PlayableBattle]:
        """One battle, as it stands after each frame in turn."""
        setup = self.setup
        with reading(self.path, " at line 1"):
            checked_rows(list(setup.rows))
            battle = start(setup, self.seed)
            picture_of(battle)  # Fails here, as damage, if the setup contradicts itself.
        check_frame(battle, self.frames[0])
        for frame in self.frames:
            if frame.index:
                rerun_frame(battle, frame)
            state = self.frames.state(frame.index)
            if state.snapshot_frame == frame.index:
                with reading(self.path, f" at frame {frame.index}"):
                    stored = restore(state.battle or {})
                if (stored.squares, stored.health) != (battle.squares, battle.health):
                    raise Divergence(frame, "its snapshot is of another position")
            yield battle
