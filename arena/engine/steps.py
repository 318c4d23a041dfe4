"""What is still to happen, as data: a battle can be saved and cloned between any two steps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

from arena.engine.actions import Action, Picks
from arena.engine.events import Names
from arena.engine.saved import Saved

if TYPE_CHECKING:
    from arena.engine.battle import Battle


class Step(Saved):
    """A frozen piece of work. The creatures that it names may have fallen or moved before it runs."""

    __slots__ = ()

    def run(self, battle: Battle) -> None:
        raise NotImplementedError


@attrs.frozen
class Ask(Step):
    """A step at which the battle waits for a creature's side to choose."""

    who: str

    def open(self, battle: Battle) -> bool:
        """Whether there is still a choice. If not, the step is run instead."""
        return battle.standing(self.who)

    def actions(self, battle: Battle) -> Sequence[Action]:
        raise NotImplementedError

    def prompt(self, name: Names) -> str:
        raise NotImplementedError


@attrs.frozen
class Reaction(Ask):
    """A chance to act out of turn. It is asked once, and its side sees all its fields.

    It carries whatever it interrupts. Each response carries that on in its `perform`, and `run` does
    so when the creature lets it pass.
    """

    def responses(self, battle: Battle) -> Sequence[Action]:
        raise NotImplementedError

    def actions(self, battle: Battle) -> Sequence[Action]:
        return (*self.responses(battle), _Pass(self))

    def run(self, battle: Battle) -> None:
        pass


class _Pass(Action):
    id = "pass"
    label = "Let it pass"
    help = "Do not react."
    group = "Reactions"
    cost = "free"

    def __init__(self, reaction: Reaction) -> None:
        self.reaction = reaction

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        self.reaction.run(battle)
