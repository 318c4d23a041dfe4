"""What an action asks its player to choose, and the command that answers it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Any

import attrs

from arena.engine.map.squares import Square

Pick = str | Square | tuple[str, ...]
Picks = tuple[Any, ...]
"""One `Pick` for each slot filled so far; its type follows from the slot's kind."""
NOBODY = "no enemy in reach"


class SlotKind(StrEnum):
    """What a slot asks for, and so which picker the screen shows."""

    CREATURE = "creature"
    """An id."""
    CREATURES = "creatures"
    """A tuple of ids."""
    SQUARE = "square"
    DIRECTION = "direction"
    AREA = "area"
    """The square aimed at; the forecast gives the squares covered."""
    ITEM = "item"
    """A prop's id."""
    CHOICE = "choice"
    """A word."""


@attrs.frozen
class Slot:
    """One thing to choose. Every option must leave a way to fill the slots after it."""

    kind: SlotKind
    prompt: str
    options: Collection[Any]
    empty: str = "nothing in reach"
    """Why the action cannot be taken when there are too few options."""
    labels: Mapping[str, str] | None = None
    """How the options of a choice read, where not as they are."""
    least: int = 1
    most: int = 1
    repeats: bool = False
    """Whether one creature can be picked several times."""

    @property
    def fillable(self) -> bool:
        return bool(self.options) and (self.repeats or self.least <= 1 or len(self.options) >= self.least)

    def accepts(self, pick: object) -> bool:
        if self.kind is SlotKind.CREATURES:
            return (
                isinstance(pick, tuple)
                and self.least <= len(pick) <= self.most
                and all(isinstance(one, str) and one in self.options for one in pick)
                and (self.repeats or len(set(pick)) == len(pick))
            )
        whole = isinstance(pick, tuple) and len(pick) == 2 and type(pick[0]) is int and type(pick[1]) is int
        return (whole or isinstance(pick, str)) and pick in self.options


def _frozen(picks: Sequence[Any]) -> Picks:
    return tuple([tuple(pick) if isinstance(pick, list) else pick for pick in picks])


@attrs.frozen
class Command:
    """An answer to a decision."""

    action: str
    variant: str = ""
    picks: Picks = attrs.field(default=(), converter=_frozen)


def one_of(targets: Iterable[str], empty: str = NOBODY) -> Slot:
    """The slot for one target."""
    return _one_of(tuple(targets), empty)


@lru_cache(maxsize=2048)
def _one_of(targets: tuple[str, ...], empty: str) -> Slot:
    return Slot(SlotKind.CREATURE, "Target", targets, empty)
