"""The forfeit of a bot that breaks the rules, and its traceback."""

import os
from pathlib import Path
from traceback import TracebackException

from arena.engine.errors import ArenaError
from arena.scenario.text import plain

TIME_LIMIT = 5.0
"""Seconds for one decision."""
_OURS = f"{Path(__file__).parents[2]}{os.sep}"


class Forfeit(Exception):
    """A bot raised, answered illegally or ran out of time."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        """One line, to follow the bot's name: "raised KeyError: 3"."""
        self.detail = detail
        """Its traceback, or the last that it printed. Like the reason, it is the bot's own text."""

    def __str__(self) -> str:
        return self.reason

    def words(self, team: str) -> str:
        """Why the fight ended, for `Battle.concede`."""
        return plain(f"{team} forfeited: its AI {self.reason}")


def check_time_limit(seconds: float) -> None:
    if not 0 < seconds < 1e6:
        raise ArenaError(f"the time limit must be over 0 and under a million seconds, not {seconds:g}")


def stuck_at(printed: str) -> str:
    """The bot's own frames, from the stack that its process printed as it was ended."""
    _, heading, stack = printed.rpartition("Stack (most recent call first):\n")
    own = [line for line in stack.splitlines() if not line.lstrip().startswith((f'File "{_OURS}', 'File "<frozen'))]
    return heading + "\n".join(own) if heading and own else ""


def raised(error: BaseException) -> Forfeit:
    """The traceback starts at the bot's own code."""
    trace = TracebackException.from_exception(error)
    while trace.stack and trace.stack[0].filename.startswith((_OURS, "<frozen")):
        del trace.stack[0]
    message = str(trace).partition("\n")[0][:200]
    summary = f"{type(error).__name__}: {message}" if message else type(error).__name__
    return Forfeit(f"raised {summary}", "".join(trace.format())[-8000:])
