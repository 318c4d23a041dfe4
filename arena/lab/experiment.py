"""Runs an experiment's matches, to the end or to Ctrl+C."""

import gc
import time
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from typing import Protocol, Self

import attrs

from arena.engine.errors import ArenaError
from arena.lab.executors import Executor
from arena.lab.interrupts import InterruptGuard
from arena.lab.match import Match, MatchRunner
from arena.lab.record import ForfeitRecord, MatchRecord
from arena.lab.results_file import ResultsFile

_DETAILED_FORFEITS = 20
_COLLECT_AFTER = 20_000


class Experiment(Protocol):
    """A simulation, comparison, tournament or survey: it names its matches, and counts their records in order."""

    total: int
    settled: bool = False
    """Whether it needs no more."""

    def lineups(self) -> Iterable[tuple[str, ...]]: ...
    def match(self, number: int) -> Match:
        """Numbered from 1."""

    def add(self, record: MatchRecord) -> None: ...


@attrs.define
class ExperimentResult:
    """The counts, digest and forfeits of a run, whatever the experiment."""

    fights: int = 0
    turns: int = 0
    seconds: float = 0.0
    digest: str = ""
    interrupted: bool = False
    error: ArenaError | None = None
    """What cut it short, if not Ctrl+C. Raise it once the finished fights are reported."""
    forfeits: list[ForfeitRecord] = attrs.field(factory=list)
    """Only each bot's first few keep their tracebacks."""
    scripted_records: dict[int, MatchRecord] = attrs.field(factory=dict)
    _forfeit_counts: Counter[str] = attrs.field(factory=Counter, init=False)

    def require_complete(self) -> Self:
        """For callers that have no use for part of a run."""
        if self.interrupted:
            raise self.error or KeyboardInterrupt
        return self

    def add(self, record: MatchRecord) -> None:
        self.fights += 1
        self.turns += record.turns
        for forfeit in record.forfeits:
            self._forfeit_counts[forfeit.ai] += 1
            detailed = self._forfeit_counts[forfeit.ai] <= _DETAILED_FORFEITS
            self.forfeits.append(forfeit if detailed else attrs.evolve(forfeit, detail=""))


def run_experiment(
    experiment: Experiment,
    executor: Executor,
    *,
    keep: Container[int] = (),
    watch: Callable[[MatchRecord], object] = id,
    results_file: ResultsFile | None = None,
) -> ExperimentResult:
    """Play the matches, showing each record to `watch`. Those numbered in `keep` keep their answers, to be saved.

    What was finished before Ctrl+C is always the first so many, and so equals a shorter run.
    """
    result, digest, guard = ExperimentResult(), sha256(), InterruptGuard()

    def unfinished() -> bool:
        return result.fights < experiment.total and not experiment.settled

    def count(record: MatchRecord) -> None:
        digest.update(record.ending.encode())
        result.add(record)
        experiment.add(record)
        if record.number in keep:
            result.scripted_records[record.number] = record
        watch(record)

    with closing(MatchRunner(executor.time_limit, executor.debug)) as runner:
        for lineup in experiment.lineups():
            runner.seats(lineup)
        while results_file and unfinished() and (record := results_file.recall(experiment.match(result.fights + 1))):
            count(record)
        numbers = range(result.fights + 1, experiment.total + 1)
        matches = (
            attrs.evolve(one, scripted=True) if one.number in keep else one for one in map(experiment.match, numbers)
        )
        began = time.perf_counter()
        with (
            guard.installed(),
            _rare_collections(),
            closing(executor.records(matches, len(numbers), runner)) as records,
        ):
            try:
                while unfinished():
                    with guard.interruptible():
                        record = next(records)
                    if results_file:
                        results_file.append(experiment.match(record.number), record)
                    count(record)
            except KeyboardInterrupt:
                pass
            except ArenaError as error:
                if not result.fights:
                    raise
                result.error = error
            result.seconds = time.perf_counter() - began
    result.interrupted = unfinished()
    result.digest = digest.hexdigest()[:32]
    return result


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Fights make many short-lived objects and few cycles, so most collections would only walk the caches."""
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and max(usual[0], _COLLECT_AFTER))
    try:
        yield
    finally:
        gc.set_threshold(*usual)
