"""The file of `--resume`: a line of JSON for each finished fight, so that a run can go on after a kill."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from hashlib import sha256
from operator import eq
from pathlib import Path
from typing import BinaryIO

import attrs
import cattrs

from arena.ai.bots.names import class_in
from arena.ai.parameters import split_parameters
from arena.engine.errors import ArenaError
from arena.engine.serial.snapshot import write_setup
from arena.lab.match import Match
from arena.lab.match_setup import MatchSetup
from arena.lab.record import MatchRecord
from arena.storage.files import cause

_HEADER = b'{"arena": "results", "format": 1}\n'
_converter = cattrs.Converter(detailed_validation=False)
_is_uses = partial(eq, Counter[tuple[str, str]])
_converter.register_unstructure_hook_func(_is_uses, lambda uses: [[*key, count] for key, count in uses.items()])
_converter.register_structure_hook_func(_is_uses, lambda rows, _: Counter({(a, b): count for a, b, count in rows}))


class ResultsFile:
    """Gives back what it holds, in order, and then takes more."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self._path, self._file, self._line = path, file, 1
        self._bots: dict[str, str] = {}
        file.seek(0)
        if not (header := file.readline(len(_HEADER))):
            file.write(_HEADER)
        elif header != _HEADER:
            raise ArenaError(f"{path} is not a file of results that this version wrote: give --resume another name")

    def recall(self, match: Match) -> MatchRecord | None:
        """The next record, which must be this match's. None once there are no more."""
        start, line = self._file.tell(), self._file.readline()
        if not line.endswith(b"\n"):
            self._file.truncate(self._file.seek(start))  # A kill can cut the last line short.
            return None
        self._line += 1
        try:
            data = json.loads(line)
            key, record = data["match"], _converter.structure(data["record"], MatchRecord)
        except (ValueError, LookupError, TypeError) as error:
            raise ArenaError(f"{self._path} is damaged at line {self._line}: delete the lines from there on") from error
        if key != self._key(match):
            raise ArenaError(
                f"{self._path} holds another run: its AIs, a bot's file, the scenario, the seed or --no-luck differ"
            )
        return record

    def append(self, match: Match, record: MatchRecord) -> None:
        data = {"match": self._key(match), "record": _converter.unstructure(attrs.evolve(record, answers=()))}
        try:
            self._file.write(json.dumps(data, separators=(",", ":")).encode() + b"\n")
            self._file.flush()
        except OSError as error:
            raise ArenaError(f"{self._path} cannot be written: {cause(error)}") from error

    def _key(self, match: Match) -> str:
        for ai in match.ais:
            if ai not in self._bots:
                place = class_in(split_parameters(ai)[0])
                self._bots[ai] = ai + (sha256(place[0].read_bytes()).hexdigest() if place else "")
        facts = _setup_key(match.match_setup), match.seed, [self._bots[ai] for ai in match.ais], match.luck
        return sha256(ascii(facts).encode()).hexdigest()[:16]


@lru_cache(maxsize=256)
def _setup_key(match_setup: MatchSetup) -> str:
    return sha256(json.dumps(write_setup(match_setup.setup(0))).encode()).hexdigest()


@contextmanager
def open_results(path: Path | None) -> Iterator[ResultsFile | None]:
    if path is None:
        yield None
        return
    try:
        file = path.open("a+b")
    except OSError as error:
        raise ArenaError(f"{path} cannot be opened: {cause(error)}") from error
    with file:
        yield ResultsFile(path, file)
