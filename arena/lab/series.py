"""A run of bouts, to its end or to Ctrl+C."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from hashlib import sha256
from typing import Protocol, Self

import attrs

from arena.engine.errors import ArenaError
from arena.lab.bouts import Bout, Referee
from arena.lab.crews import Crew
from arena.lab.interrupts import Latch
from arena.lab.record import Forfeited, Record

_DETAILED_FORFEITS = 20


class Study(Protocol):
    """A question that fights answer. It names them, and counts their records as they come in order."""

    @property
    def total(self) -> int: ...
    @property
    def settled(self) -> bool:
        """Whether it needs no more."""

    def lineups(self) -> Iterable[tuple[str, ...]]: ...
    def bout(self, number: int) -> Bout:
        """Numbered from 1."""

    def add(self, record: Record) -> None: ...


@attrs.frozen
class Lapse:
    """A forfeit, and where to find it again."""

    fight: int
    seed: int
    forfeit: Forfeited


@attrs.define
class Series:
    """What is known of a run, whatever it studied."""

    fights: int = 0
    turns: int = 0
    seconds: float = 0.0
    digest: str = ""
    interrupted: bool = False
    trouble: ArenaError | None = None
    """What cut it short, if not Ctrl+C. Raise it once the finished fights are reported."""
    lapses: list[Lapse] = attrs.field(factory=list)
    """Only each bot's first few keep their tracebacks."""
    kept: Record | None = None
    _forfeits: Counter[str] = attrs.field(factory=Counter, init=False)

    def whole(self) -> Self:
        """For callers that have no use for part of a run."""
        if self.interrupted:
            raise self.trouble or KeyboardInterrupt
        return self

    def add(self, record: Record) -> None:
        self.fights += 1
        self.turns += record.turns
        for forfeit in record.forfeits:
            self._forfeits[forfeit.ai] += 1
            brief = forfeit if self._forfeits[forfeit.ai] <= _DETAILED_FORFEITS else attrs.evolve(forfeit, detail="")
            self.lapses.append(Lapse(record.number, record.seed, brief))


def hold(study: Study, crew: Crew, *, keep: int | None = None, watch: Callable[[Record], object] = id) -> Series:
    """Fight a study's bouts, showing each record to `watch`. Bout number `keep` is kept whole, to be saved.

    What was finished before Ctrl+C is always the first so many, and so equals a shorter run.
    """
    series, digest, latch = Series(), sha256(), Latch()
    with closing(Referee(crew.time_limit, crew.debug)) as referee:
        for lineup in study.lineups():
            referee.seats(lineup)
        began = time.perf_counter()
        with latch.installed(), closing(crew.records(_bouts(study, keep), study.total, referee)) as records:
            try:
                while series.fights < study.total and not study.settled:
                    with latch.opened():
                        record = next(records)
                    digest.update(record.ending.encode())
                    series.add(record)
                    study.add(record)
                    if record.number == keep:
                        series.kept = record
                    watch(record)
            except KeyboardInterrupt:
                pass
            except ArenaError as error:
                if not series.fights:
                    raise
                series.trouble = error
            series.seconds = time.perf_counter() - began
    series.interrupted = series.fights < study.total and not study.settled
    series.digest = digest.hexdigest()[:32]
    return series


def _bouts(study: Study, keep: int | None) -> Iterator[Bout]:
    for number in range(1, study.total + 1):
        bout = study.bout(number)
        yield attrs.evolve(bout, scripted=True) if number == keep else bout
