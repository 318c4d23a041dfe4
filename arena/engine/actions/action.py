"""The classes that a ruleset's actions derive from."""

from collections.abc import Sequence
from enum import StrEnum

from arena.engine.actions.forecast import Forecast, Overlay
from arena.engine.actions.slots import Picks, Slot, one_of
from arena.engine.state.battle import Battle


class Purpose(StrEnum):
    """What an action is for, so that a player in a hurry knows which forecasts to ask for."""

    ATTACK = "attack"
    """Damages enemies."""
    CONTROL = "control"
    """Hinders, moves or removes enemies."""
    SUPPORT = "support"
    """Heals, strengthens or summons."""
    GUARD = "guard"
    """Protects the actor or answers an attack."""
    PREPARE = "prepare"
    """Makes the actor able to fight: reload, draw, pick up, stand, break free, go on casting."""
    TRAVEL = "travel"
    """Covers ground: run, dash, teleport."""
    SEARCH = "search"
    """Looks for the hidden."""
    OTHER = "other"


class Action:
    """Something that a creature can do. It holds no state of a battle, so a ruleset can cache it by sheet.

    Every method but `perform` is given the battle as the actor's side knows it, must not change it,
    and cannot roll. An unseen enemy has no square there.
    """

    id: str
    variant: str = ""
    """The weapon or spell. With the id it names one action of a decision."""
    label: str
    group: str = "Actions"
    help: str
    cost: str = "action"
    rule: str = ""
    purpose: Purpose = Purpose.OTHER
    span: tuple[int, int] | None = None
    """The least and greatest distance to an enemy at which it works; players walk into it first."""
    milder: bool = False
    """It gives up damage for something else: another action, open whenever this one is, always deals more."""
    damage_kind: str = "impact"
    """What an attack does to the ground: its area breaks things if "impact", and "fire" also lights them."""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        """Why it cannot be taken now, whatever the target."""
        return None

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        """The next thing to choose, or None once the picks are enough."""
        return None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast()

    def overlays(self, battle: Battle, actor: str) -> Sequence[Overlay]:
        return ()

    def resumes(self, battle: Battle, actor: str) -> bool:
        """Whether it completes what the actor has spent an earlier turn on, which any other action would waste."""
        return False

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        """Do it, on the true battle. Whatever a reaction could interrupt is pushed as steps."""
        raise NotImplementedError


class Aimed(Action):
    """An action at one standing enemy within its span and in the actor's line of sight."""

    span: tuple[int, int] = (1, 1)
    purpose = Purpose.ATTACK
    group = "Attacks"

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        return True

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        targets = battle.enemies_within(actor, *self.span)
        if targets and type(self).allows is not Aimed.allows:
            targets = [target for target in targets if self.allows(battle, actor, target)]
        return one_of(targets)
