"""The hooks through which the loop plays a map feature, in fights where the ground acts."""

from collections.abc import Iterable, Sequence

import attrs

from arena.engine.actions.action import Action
from arena.engine.actions.forecast import Overlay
from arena.engine.actions.slots import Picks, Slot
from arena.engine.map.masks import Mask
from arena.engine.state.battle import Battle
from arena.engine.state.events import Event
from arena.engine.state.hazard import Hazard

GROUND = "<ground>"
"""The entity that holds the components of the map as a whole."""


@attrs.frozen
class GroundDanger:
    """What is about to happen to whoever stays on some squares."""

    label: str
    squares: Mask
    hazard: Hazard | None = None
    """None where the squares give way, and leave a chasm."""


def moment(battle: Battle) -> int:
    """A number that grows with each command and each round. What works only once in a moment cannot loop."""
    return battle.round + sum(battle.choices.values())


class WrappedAction(Action):
    """Another action, unchanged. A feature overrides `forecast` and `perform` to add to it."""

    def __init__(self, inner: Action) -> None:
        self.inner = inner
        self.id, self.variant, self.label, self.group = inner.id, inner.variant, inner.label, inner.group
        self.help, self.cost, self.rule, self.purpose = inner.help, inner.cost, inner.rule, inner.purpose
        self.span, self.milder, self.damage_kind = inner.span, inner.milder, inner.damage_kind

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return self.inner.blocked(battle, actor)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return self.inner.slot(battle, actor, picks)

    def overlays(self, battle: Battle, actor: str) -> Sequence[Overlay]:
        return self.inner.overlays(battle, actor)

    def resumes(self, battle: Battle, actor: str) -> bool:
        return self.inner.resumes(battle, actor)


class Feature:
    """Stateless, like a ruleset. `actions`, `wrap` and `dangers` are given a view, and the others the true battle."""

    def actions(self, battle: Battle, actor: str) -> Iterable[Action]:
        return ()

    def wrap(self, battle: Battle, action: Action) -> Action:
        """Any action of a turn, with what this feature adds to it."""
        return action

    def dangers(self, battle: Battle) -> Iterable[GroundDanger]:
        return ()

    def on_event(self, battle: Battle, event: Event) -> None:
        """Called for each event, once the step that made it is over. A walk is one step for each square."""

    def settle(self, battle: Battle) -> None:
        """Called whenever no action is half done. It must emit an event if it changes anything, and come to rest."""

    def turn_began(self, battle: Battle, who: str, plays: bool) -> None:
        """A creature's place in the order has come. `plays` is false if it loses the turn, or is gone."""

    def turn_ended(self, battle: Battle, who: str) -> None:
        """A creature's place in the order has gone, whether or not it is still there."""

    def round_ended(self, battle: Battle) -> None:
        """Called before the objectives that count rounds are judged."""
