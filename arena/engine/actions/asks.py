"""The steps at which a battle waits for a side to choose."""

from collections.abc import Sequence

import attrs

from arena.engine.actions.action import Action
from arena.engine.actions.slots import Picks
from arena.engine.state.battle import Battle, Step
from arena.engine.state.events import Names


@attrs.frozen
class Ask(Step, tag="engine.Ask"):
    """A step at which the battle waits for a creature's side to choose."""

    who: str

    @property
    def chooser(self) -> str:
        return self.who

    def open(self, battle: Battle) -> bool:
        """Whether there is still a choice. If not, the step is run instead."""
        return battle.standing(self.who)

    def actions(self, battle: Battle) -> Sequence[Action]:
        raise NotImplementedError

    def prompt(self, name: Names) -> str:
        raise NotImplementedError


@attrs.frozen
class Reaction(Ask, tag="engine.Reaction"):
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
