"""The frames of a fight, kept as the lines that a save holds and rebuilt when they are asked for."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, overload

import attrs

from arena.engine.state.events import Entry
from arena.engine.state.terms import Terms
from arena.storage.files import MB, Json
from arena.storage.frames import Frame, read_frame, write_frame
from arena.storage.header import json_line
from arena.storage.patches import difference, patched
from arena.storage.pictures import PictureCodec

_CHECKPOINT_EVERY = 32
"""Frames between the states that are kept whole: no frame is further than this from one."""
_LATEST = 3
_OPTIONS_KEPT = ((8 * MB, 200), (16 * MB, 10))
"""How many of the options that an AI weighed are written while the save is under each size. After that, one."""


@attrs.frozen
class FrameState:
    """The picture and the snapshot that the patches up to a frame add up to."""

    picture: Any = None
    battle: Any = None
    """The latest snapshot."""
    snapshot_frame: int = -1
    """The frame that it was taken at."""

    def after(self, index: int, step: Json) -> "FrameState":
        picture = patched(self.picture, step["picture"])
        if "battle" in step:
            return FrameState(picture, patched(self.battle, step["battle"]), index)
        return FrameState(picture, self.battle, self.snapshot_frame)


class Timeline(Sequence[Frame]):
    """A sequence of frames. Each is rebuilt from the nearest checkpoint and the patches since."""

    def __init__(self, terms: Terms) -> None:
        self.history: list[tuple[Entry, ...]] = []
        """Each frame's entries, for a log that needs no pictures."""
        self._teams, self._pictures = tuple(team.name for team in terms.teams), PictureCodec(terms.theme)
        self._lines: list[bytes] = []
        self._rounds: list[int] = []
        self._checkpoints: list[FrameState] = []
        self._cursor = (-1, FrameState())
        self._latest: dict[int, Frame] = {}
        """The last few, which the screen asks for at every key."""
        self._size = 0

    def __len__(self) -> int:
        return len(self._lines)

    @overload
    def __getitem__(self, index: int) -> Frame: ...
    @overload
    def __getitem__(self, index: slice) -> list[Frame]: ...
    def __getitem__(self, index: int | slice) -> Frame | list[Frame]:
        if isinstance(index, slice):
            return [self[one] for one in range(len(self))[index]]
        index = range(len(self))[index]
        return self._latest.get(index) or self.read_frame(self.step(index), self.state(index))

    def read_frame(self, step: Json, state: FrameState) -> Frame:
        return read_frame(step, self._pictures.read(state.picture))

    def start_of_round(self, number: int) -> int:
        """The first frame of that round, or the last frame if the fight did not get so far."""
        return min(bisect_left(self._rounds, number), len(self) - 1)

    def step(self, index: int) -> Json:
        step: Json = json.loads(self._lines[index])
        return step

    def state(self, index: int) -> FrameState:
        at, state = self._cursor
        checkpoint, since = divmod(index, _CHECKPOINT_EVERY)
        if not index - since <= at <= index:
            at, state = index - since, self._checkpoints[checkpoint]
        for later in range(at + 1, index + 1):
            state = state.after(later, self.step(later))
        self._cursor = index, state
        return state

    def record(self, frame: Frame, battle: Json | None, reversible: bool) -> bytes:
        """Add a frame that was just played, and give its line."""
        before, picture = self.state(len(self) - 1), self._pictures.write(frame.picture)
        step: Json = {"frame": frame.index, "round": frame.picture.round}
        if frame.picture.outcome is not None:
            step["outcome"] = picture["outcome"]
        if reversible:
            step["reversible"] = True
        step |= write_frame(frame, self._teams, next((most for size, most in _OPTIONS_KEPT if self._size < size), 1))
        step["picture"] = difference(before.picture, picture)
        state = FrameState(picture, before.battle, before.snapshot_frame)
        if battle is not None:
            step["battle"], state = difference(before.battle, battle), FrameState(picture, battle, frame.index)
        self._add(json_line(step), frame, state)
        return self._lines[-1]

    def load(self, line: bytes, step: Json) -> None:
        """Add a frame from a file. Raises if any part of it is unsound, so that none fails later, on screen."""
        index = len(self)
        if step["frame"] != index or ("command" in step) != (index > 0):
            raise ValueError(f"frame {index} is missing")
        state = self.state(index - 1).after(index, step)
        frame = self.read_frame(step, state)
        if state.battle is None or tuple(frame.picture.sides) != self._teams:
            raise ValueError("it is not the fight that the first line describes")
        for entry in frame.entries:
            entry.event.words(frame.picture.name)
        self._add(line, frame, state)

    def cut(self, last: int) -> None:
        """Forget the frames after this one."""
        if not 0 <= last < len(self):
            raise ValueError("it goes back to a frame that is not there")
        del self._lines[last + 1 :], self._rounds[last + 1 :], self.history[last + 1 :]
        del self._checkpoints[last // _CHECKPOINT_EVERY + 1 :]
        self._cursor = (-1, FrameState())
        self._latest = {index: frame for index, frame in self._latest.items() if index < last} | {last: self[last]}

    def _add(self, line: bytes, frame: Frame, state: FrameState) -> None:
        if frame.index % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(state)
        self._lines.append(line)
        self._rounds.append(frame.picture.round)
        self.history.append(frame.entries)
        self._cursor, self._size = (frame.index, state), self._size + len(line)
        self._latest[frame.index] = frame
        self._latest.pop(frame.index - _LATEST, None)
