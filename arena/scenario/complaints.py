"""What is wrong with a file or a flag, and where."""

from collections.abc import Iterable

import attrs

from arena.engine.errors import ArenaError

MOST_COMPLAINTS = 100


@attrs.frozen
class Complaint:
    source: str
    """A file, or a flag as it was typed."""
    line: int
    """0 where it is not known."""
    cause: str

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: {self.cause}" if self.line else f"{self.source}: {self.cause}"


class Refused(ArenaError):
    """Every fault found, once each, in the order of their lines."""

    def __init__(self, complaints: Iterable[Complaint]) -> None:
        self.complaints = sorted(dict.fromkeys(complaints), key=lambda one: (one.source, one.line))
        super().__init__(self.complaints)

    def __str__(self) -> str:
        lines = [str(complaint) for complaint in self.complaints[:MOST_COMPLAINTS]]
        return "\n".join([*lines, "and more"] if len(self.complaints) > MOST_COMPLAINTS else lines)


def refuse(complaints: Iterable[Complaint]) -> None:
    if found := list(complaints):
        raise Refused(found)
