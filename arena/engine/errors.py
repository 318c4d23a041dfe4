"""What goes wrong because of what someone gave us, as opposed to our own faults."""

from collections.abc import Iterable
from difflib import get_close_matches


class ArenaError(Exception):
    """Bad input. The message names the cause and is fit to show without a traceback."""


class IllegalCommand(ArenaError):
    """A command that the decision does not offer. The battle is unchanged."""


def nearest(name: str, known: Iterable[str]) -> str:
    """The tail of a message about an unknown name: the likely one, or else the choices."""
    names = sorted(known)
    if close := get_close_matches(name[:80], names, n=1):
        return f"; did you mean {close[0]!r}?"
    return f"; choose from {', '.join(names)}" if 0 < len(names) <= 12 else ""
