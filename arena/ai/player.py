"""The interface of an AI, and the reasons that it can give for a choice."""

from collections.abc import Callable, Iterable
from typing import Protocol

import attrs

from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.map.squares import Square
from arena.engine.state.view import View


@attrs.frozen
class Weighed:
    """One option that a player considered."""

    label: str
    score: float
    parts: dict[str, float] = attrs.field(factory=dict)
    """What the score is the sum of."""
    square: Square | None = None
    """Where the actor would stand."""


def _as_tuple(options: Iterable[Weighed]) -> tuple[Weighed, ...]:
    return tuple(options)


@attrs.frozen
class Choice:
    """A command, with the reasons that the viewer shows for it."""

    command: Command
    options: tuple[Weighed, ...] = attrs.field(default=(), converter=_as_tuple)
    """Best first. Their squares and scores make the heat map."""
    note: str = ""


class Player(Protocol):
    """Anything that answers decisions."""

    def choose(self, view: View, decision: Decision) -> Command | Choice: ...


def command_of(player: Player, decision: Decision) -> Command:
    answer = player.choose(decision.view, decision)
    return answer.command if isinstance(answer, Choice) else answer


def choice_of(player: Player, decision: Decision) -> Choice:
    """The same command with its reasons. A player that saves time by not giving them has an `explain` as well."""
    ask: Callable[[View, Decision], Command | Choice] = getattr(player, "explain", player.choose)
    answer = ask(decision.view, decision)
    return answer if isinstance(answer, Choice) else Choice(answer)
