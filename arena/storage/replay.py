"""Reads a save, to show it or to play its commands again and compare."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from math import isclose
from pathlib import Path
from typing import Any, Self

import attrs

from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError, IllegalCommand
from arena.engine.serial.snapshot import restore
from arena.engine.state.components import PropKind
from arena.engine.state.events import Entry, Event, RuleEvent
from arena.engine.state.picture import Picture, picture_of
from arena.engine.turns.playable import PlayableBattle
from arena.engine.turns.start import start
from arena.storage.files import UnreadableFile, open_bounded, reading
from arena.storage.frames import Frame
from arena.storage.header import KIND, Header
from arena.storage.journal import LIMIT
from arena.storage.pictures import checked_rows
from arena.storage.saved_fight import SavedFight

_FIELDS = (PropKind.FIRE, PropKind.SMOKE, PropKind.MARK, PropKind.CRACKS)
CONCEDE = "!concede"
"""Stands where a command's action would, with the team and the reason as its picks."""
DRAW = "!draw"
"""The same for a draw that the players agree on, with the reason as its pick."""


class Divergence(ArenaError):
    """Today's rules do not give what the save recorded."""

    def __init__(self, frame: Frame, how: str) -> None:
        place = f"command {frame.index} (round {frame.picture.round})"
        super().__init__(f"the rules no longer play out as saved: at {place}, {how}")
        self.index = frame.index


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
        return next(islice(self.rerun(), range(len(self.frames))[index], None))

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
                    stored = restore(state.battle)
                if (stored.squares, stored.health) != (battle.squares, battle.health):
                    raise Divergence(frame, "its snapshot is of another position")
            yield battle


def apply_command(battle: PlayableBattle, command: Command) -> list[Entry]:
    if command.action == DRAW:
        return battle.agree_draw(str(command.picks[0]))
    if command.action != CONCEDE:
        return battle.apply(command)
    if len(command.picks) != 2 or command.picks[0] not in battle.teams:
        raise IllegalCommand("only a team of the fight can concede")
    return battle.concede(command.picks[0], str(command.picks[1]))


def rerun_frame(battle: PlayableBattle, frame: Frame) -> None:
    if frame.command is None or battle.over:
        raise Divergence(frame, "the fight is already over")
    try:
        apply_command(battle, frame.command)
    except IllegalCommand as error:
        raise Divergence(frame, f"the command is refused: {error}") from error
    except Exception as error:  # A damaged setup can lead the rules anywhere.
        raise Divergence(frame, f"the rules fail with {error!r:.200}") from error
    check_frame(battle, frame)


def check_frame(battle: PlayableBattle, frame: Frame) -> None:
    for then, now in zip_longest(frame.entries, battle.news):
        if then != now and not _alike(_facts(then), _facts(now)):
            raise Divergence(frame, f"the save has {_describe(then, frame)} and the rules give {_describe(now, frame)}")
    if comparable(picture_of(battle)) != comparable(frame.picture):
        raise Divergence(frame, "the creatures end up otherwise")


def comparable(picture: Picture) -> object:
    """The part of a picture that must not change between versions: no wording."""
    figures = [(one.id, one.square, one.hp, one.fate) for one in picture.figures.values()]
    fields = [(one.kind, one.squares) for one in picture.props.values() if one.kind in _FIELDS]
    return picture.rows, picture.round, figures, fields, picture.outcome and picture.outcome.winner


def _facts(entry: Entry | None) -> Event | None:
    """How a rule is explained may change without changing the outcome."""
    event = entry.event if entry else None
    return attrs.evolve(event, rule="", checks=()) if isinstance(event, RuleEvent) else event


def _describe(entry: Entry | None, frame: Frame) -> str:
    return "nothing more" if entry is None else f"{entry.event.words(frame.picture.name) or entry.event!r:.200}"


def _alike(then: Any, now: Any) -> bool:
    """Equal, but for the last digits of floats: a recorded chance may have been summed in another order."""
    if isinstance(then, float) and isinstance(now, float):
        return isclose(then, now, abs_tol=1e-9)
    if attrs.has(type(then)) and type(then) is type(now):
        return _alike(attrs.astuple(then, recurse=False), attrs.astuple(now, recurse=False))
    if isinstance(then, tuple) and isinstance(now, tuple):
        return len(then) == len(now) and all(map(_alike, then, now))
    return bool(then == now)
