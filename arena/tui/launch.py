"""What comes before the heavy imports of a game."""

import gc
import os
import sys

from arena.engine.errors import ArenaError

_USUAL_THRESHOLD = gc.get_threshold()


def tune_for_imports() -> None:
    """Imports make many objects and no garbage, and a game has no use for a thread of linear algebra on each core."""
    gc.set_threshold(50_000, 20, 20)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def tune_for_play() -> None:
    """Rare, large collections would now be felt as slow keys, and all that was imported need never be walked again."""
    gc.freeze()
    gc.set_threshold(*_USUAL_THRESHOLD)


def require_terminal() -> None:
    """Call it before anything is begun that a game which never opens would leave behind."""
    if not all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise ArenaError("the game needs a terminal; `arena sim` fights without one")
    if os.environ.get("TERM") == "dumb":
        raise ArenaError("the game needs a terminal that can move its cursor, and TERM is dumb")
