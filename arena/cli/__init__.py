"""The `arena` command: its entry point and exit statuses."""

import io
import os
import sys
from collections.abc import Sequence

from arena.cli.commands import COMMANDS as COMMANDS
from arena.engine.errors import ArenaError
from arena.scenario.text import plain_lines

BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name must not crash a terminal that cannot spell it.
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except ArenaError as error:
        print(f"arena: {plain_lines(str(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    return status


def _run(arguments: list[str]) -> int:
    if arguments:
        from arena.cli.dispatch import dispatch

        return dispatch(arguments)
    from arena.cli.commands import title  # With no flags to parse, the game starts sooner without Typer.

    return title.command()
