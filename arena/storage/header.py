"""The first line of a save: all that the fight starts from."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO, Self

import attrs

from arena.engine.serial.codec import decode, encode
from arena.engine.state.terms import Terms
from arena.storage.files import MB, Json, UnreadableFile, check_format

KIND, FORMAT = "fight", 2
MAX_LINE = 8 * MB


@attrs.frozen
class Meta:
    """Which scenario or run a fight belongs to. None of it changes the rules."""

    scenario: str = ""
    """The name that a best result is kept under."""
    practice: bool = False
    """It changes no run and no best result."""
    run: str = ""
    """The gauntlet run that it belongs to."""
    extra: dict[str, str] = attrs.field(factory=dict)
    """For the mode that began it."""


@attrs.frozen
class Header:
    """A fight's setup, seed and players."""

    terms: Terms
    seed: int
    controls: Mapping[str, str]
    """For each team `player` or an AI's name, which is only a label: nothing here loads it."""
    meta: Meta
    setup: Json = attrs.field(repr=False)
    """Left as data, so that a replay outlives changes to the sheets."""

    def to_line(self) -> bytes:
        head = {"arena": KIND, "format": format_for(self.terms), "seed": self.seed, "controls": dict(self.controls)}
        return json_line({**head, "meta": encode(self.meta), "setup": self.setup})

    @classmethod
    def read(cls, file: BinaryIO, path: Path) -> Self:
        line = file.readline(MAX_LINE)
        if not line.removeprefix(b"\xef\xbb\xbf").startswith(b"{"):
            raise UnreadableFile(f"{path} is not a saved fight" if line else f"{path} is empty")
        data = json.loads(line)
        check_format(path, data, KIND, FORMAT)
        terms = decode(data["setup"]["terms"], Terms)
        controls = read_controls(data["controls"], terms)
        return cls(terms, int(data["seed"]), controls, decode(data["meta"], Meta), data["setup"])


def format_for(terms: Terms) -> int:
    """Of a save or a position: the oldest that can hold the fight."""
    return 2 if terms.ground_acts else 1


def read_controls(data: Json, terms: Terms) -> dict[str, str]:
    return {team.name: str(data[team.name]) for team in terms.teams}


def json_line(data: Json) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"
