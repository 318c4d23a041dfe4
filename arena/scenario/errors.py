"""Errors in a file or a flag, each with its place."""

from collections.abc import Iterable

import attrs

from arena.engine.errors import ArenaError
from arena.scenario.limits import MAX_ERRORS


@attrs.frozen
class Diagnostic:
    """One error: where it is, and its cause."""

    source: str
    """A file, or a flag as it was typed."""
    line: int
    """0 where it is not known."""
    cause: str

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: {self.cause}" if self.line else f"{self.source}: {self.cause}"


class ValidationError(ArenaError):
    """Every error that was found, once each, in the order of their lines."""

    def __init__(self, errors: Iterable[Diagnostic]) -> None:
        self.errors = sorted(dict.fromkeys(errors), key=lambda one: (one.source, one.line))
        super().__init__(self.errors)

    def __str__(self) -> str:
        lines = [str(error) for error in self.errors[:MAX_ERRORS]]
        return "\n".join([*lines, "and more"] if len(self.errors) > MAX_ERRORS else lines)


def raise_if_any(errors: Iterable[Diagnostic]) -> None:
    if found := list(errors):
        raise ValidationError(found)
