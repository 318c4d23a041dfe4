"""What runs in a worker, whether on this machine or on a cluster."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Sequence
from multiprocessing.util import Finalize
from pathlib import Path

from arena.lab.interrupts import InterruptGuard
from arena.lab.match import Match, MatchRunner
from arena.lab.record import MatchRecord

Batch = tuple[list[MatchRecord], float]
"""Records, and the seconds that they took."""

_idle: dict[tuple[str, int], MatchRunner] = {}
"""In a worker, by run and thread."""
_finished = deque[str](maxlen=100)
_guard = InterruptGuard()


def play(run: str, matches: Sequence[Match], time_limit: float, folder: Path | None = None) -> Batch:
    """A worker that has the command's folder finds bots by the same relative paths."""
    key, began = (run, threading.get_ident()), time.perf_counter()
    runner = _idle.pop(key, None) or MatchRunner(time_limit, folder=folder if folder and folder.is_dir() else None)
    try:
        return [runner.play(match) for match in matches], time.perf_counter() - began
    finally:
        _idle[key] = runner
        if run in _finished:
            end_bots(run)


def end_bots(run: str) -> None:
    """End a run's bots. Those in the middle of a batch end after it."""
    if run not in _finished:
        _finished.append(run)
    for key in list(_idle):
        if key[0] == run and (runner := _idle.pop(key, None)):
            runner.close()


def play_until_interrupted(matches: Sequence[Match], time_limit: float) -> Batch:
    with _guard.interruptible():
        return play("", matches, time_limit)


def set_up() -> None:
    signal.signal(signal.SIGINT, _guard.press)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    Finalize(None, end_bots, ("",), exitpriority=0)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
