"""The base of `Fight` and `Replay`."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from arena.engine.rules.registry import load_ruleset
from arena.engine.serial.snapshot import read_setup
from arena.engine.state.components import Outcome
from arena.engine.state.events import Entry
from arena.engine.state.picture import Picture
from arena.engine.state.setup import Setup
from arena.scenario.controls import PERSON
from arena.storage.files import reading
from arena.storage.header import MAX_LINE, Header, read_controls
from arena.storage.summary import Summary, summarise
from arena.storage.timeline import Timeline

Note = bool | int | str
HELP = "help:"


class SavedFight:
    """A fight's header, frames and notes, as its save holds them."""

    def __init__(self, header: Header, path: Path | None) -> None:
        load_ruleset(header.terms.ruleset)  # Its events must be known before lines name them.
        self.header, self.path = header, path
        self.terms, self.seed, self.meta = header.terms, header.seed, header.meta
        self.controls: Mapping[str, str] = header.controls
        self.notes: dict[str, Note] = {}
        self.frames = Timeline(header.terms)
        self.rewinds = 0
        """How often frames have been taken back. When it grows, a follower's log is out of date."""
        self._lines_read = 1

    @cached_property
    def setup(self) -> Setup:
        with reading(self.path or Path(self.terms.name), " at line 1"):
            return read_setup(self.header.setup)

    @property
    def picture(self) -> Picture:
        return self.frames[-1].picture

    @property
    def outcome(self) -> Outcome | None:
        return self.picture.outcome

    @property
    def history(self) -> Sequence[tuple[Entry, ...]]:
        """The entries of each frame."""
        return self.frames.history

    @property
    def people(self) -> tuple[str, ...]:
        """The teams that a person plays."""
        return tuple(team for team, control in self.controls.items() if control == PERSON)

    @property
    def practice(self) -> bool:
        """Changing who plays a team midway makes it practice too."""
        return self.meta.practice or bool(self.notes.get("practice"))

    @property
    def help_taken(self) -> dict[str, int]:
        """How often each kind of help was taken from the AI."""
        taken = {key.removeprefix(HELP): note for key, note in self.notes.items() if key.startswith(HELP)}
        return {kind: count for kind, count in taken.items() if isinstance(count, int)}

    def summary(self) -> Summary:
        return summarise(self.history, self.picture)

    def _read_lines(self, content: bytes, path: Path) -> int:
        """Read the whole lines, and return how many bytes they were. What is left is a torn line."""
        start = 0
        while end := content.find(b"\n", start) + 1:
            with reading(path, f" at line {self._lines_read + 1}"):
                if end - start > MAX_LINE:
                    raise ValueError("the line is too long")
                if line := content[start:end].strip():
                    self._read_line(line)
            start, self._lines_read = end, self._lines_read + 1
        return start

    def _read_line(self, line: bytes) -> None:
        data = json.loads(line)
        if "frame" in data:
            self.frames.load(line, data)
        elif "back" in data:
            self.frames.cut(data["back"])
            self.rewinds += 1
        elif "controls" in data:
            self.controls = read_controls(data["controls"], self.terms)
        elif isinstance(data["value"], Note):
            self.notes[str(data["note"])] = data["value"]
        else:
            raise ValueError("a note is not a number or a text")
