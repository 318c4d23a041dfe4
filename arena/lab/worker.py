"""What runs in a worker, whether on this machine or on a cluster."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Sequence
from multiprocessing.connection import Connection, wait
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


def play(run: str, time_limit: float, folder: Path | None, matches: Sequence[Match]) -> Batch:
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


def play_until_interrupted(time_limit: float, matches: Sequence[Match]) -> Batch:
    with _guard.interruptible():
        return play("", time_limit, None, matches)


def set_up(stopped: "Connection[None, None]") -> None:
    """`stopped` becomes readable when the run ends. A signal from the parent could come before the handler is set."""
    signal.signal(signal.SIGINT, _guard.press)
    threading.Thread(target=_follow_parent, args=(stopped,), daemon=True).start()
    Finalize(None, end_bots, ("",), exitpriority=0)


def _follow_parent(stopped: "Connection[None, None]") -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([stopped, parent.sentinel])
    os.kill(os.getpid(), signal.SIGINT)
    parent.join()
    os._exit(1)
