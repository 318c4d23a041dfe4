"""Plays matches in this process, on this machine's cores or on a cluster."""

import logging
import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4

import attrs

from arena.ai.bots.forfeit import TIME_LIMIT, check_time_limit
from arena.engine.errors import ArenaError
from arena.lab import worker
from arena.lab.match import Match, MatchRunner
from arena.lab.record import MatchRecord
from arena.lab.worker import Batch

Records = Generator[MatchRecord, None, None]

_BATCH_SECONDS = 0.15
"""Long enough to pay for the messages, short enough for the progress bar and for Ctrl+C."""
_CONNECTING_SECONDS = 10
_MOST_JOBS = 61 if sys.platform == "win32" else 4 * (os.cpu_count() or 1)  # Windows allows no larger pool.


@attrs.frozen
class Executor:
    """Where and under what limits matches are played. Records always come back in order."""

    jobs: int = 1
    cluster: str | None = None
    """The address of a dask.distributed scheduler."""
    time_limit: float = TIME_LIMIT
    debug: bool = False

    def __attrs_post_init__(self) -> None:
        if self.jobs < 1:
            raise ArenaError(f"the number of jobs must be at least 1, not {self.jobs}")
        check_time_limit(self.time_limit)
        if self.debug and (self.jobs > 1 or self.cluster):
            raise ArenaError("--debug runs bots in this process: leave out --jobs and --cluster")

    def records(self, matches: Iterator[Match], total: int, runner: MatchRunner) -> Records:
        """Close it to stop the work. The runner is used if the fights are played in this process."""
        if self.cluster is None and min(self.jobs, total) <= 1:
            return (runner.play(match) for match in matches)
        runner.close()
        return self._on_cores(matches, total) if self.cluster is None else self._on_cluster(matches, total)

    def _on_cores(self, matches: Iterator[Match], total: int) -> Records:
        jobs = min(self.jobs, total, _MOST_JOBS)
        # Forking keeps the imports, and spares a script that calls us a `__main__` guard.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
        stopped, stop = context.Pipe(duplex=False)
        pool = ProcessPoolExecutor(jobs, context, worker.set_up, (stopped,))
        try:
            _check_started(pool)
            play = partial(worker.play_until_interrupted, self.time_limit)
            yield from _in_order(lambda batch: pool.submit(play, batch), matches, total, jobs)
        except BrokenExecutor as error:
            raise ArenaError("a worker process was killed, perhaps for want of memory: try fewer --jobs") from error
        finally:
            stop.send(None)
            pool.shutdown(cancel_futures=True)

    def _on_cluster(self, matches: Iterator[Match], total: int) -> Records:
        address, run, here = self.cluster, uuid4().hex, Path.cwd()
        with _unlogged(), closing(_connect(address)) as client:
            from distributed import KilledWorker

            with suppress(TimeoutError):
                client.wait_for_workers(1, timeout=_CONNECTING_SECONDS)
            threads = sum(client.nthreads().values())
            if not threads:
                raise ArenaError(f"the cluster at {address} has no workers")
            try:
                submit = partial(client.submit, worker.play, run, self.time_limit, here, pure=False)
                yield from _in_order(submit, matches, total, threads)
            except (CancelledError, KilledWorker, OSError) as error:
                raise ArenaError(f"the cluster at {address} gave up: {error}") from error
            finally:
                if client.status == "running":
                    with suppress(OSError):
                        client.run(worker.end_bots, run, on_error="ignore")


def _check_started(pool: ProcessPoolExecutor) -> None:
    """Where workers are not forked, each runs the calling script again, and dies if that asks for workers too."""
    if multiprocessing.current_process().daemon:
        raise ArenaError("a daemonic process, such as a worker of a multiprocessing.Pool, can only use jobs=1")
    try:
        pool.submit(int).result()
    except RuntimeError:
        raise ArenaError('no worker started: a script with jobs over 1 needs `if __name__ == "__main__":`') from None


def _in_order(
    submit: Callable[[list[Match]], Future[Batch]], matches: Iterator[Match], left: int, workers: int
) -> Records:
    """Only a few batches are out at once, so memory stays flat and a run can stop early."""
    futures, size = deque[Future[Batch]](), 1
    while True:
        while len(futures) < 3 * workers and (batch := list(islice(matches, max(1, min(size, left // (3 * workers)))))):
            futures.append(submit(batch))
            left -= len(batch)
        if not futures:
            return
        records, seconds = futures.popleft().result()
        size = min(4 * size, round(_BATCH_SECONDS * len(records) / max(seconds, 1e-6))) or 1
        yield from records


@contextmanager
def _unlogged() -> Iterator[None]:
    """dask's client logs tracebacks for a lost connection, which is reported in one line instead."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(before)


def _connect(address: str | None) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise ArenaError("--cluster needs an extra: pip install 'tabletop-arena[cluster]'") from error
    connect: Callable[..., Any] = Client
    try:
        return connect(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ArenaError(f"there is no dask scheduler at {address}: {error}") from error
