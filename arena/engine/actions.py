"""The contract between a ruleset and whoever plays it: actions, their slots, and commands."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import attrs

from arena.engine.forecast import Forecast, Overlay
from arena.engine.squares import Square

if TYPE_CHECKING:
    from arena.engine.battle import Battle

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
        return _one_of(tuple(targets), NOBODY)


def one_of(targets: Iterable[str], empty: str = NOBODY) -> Slot:
    """The slot for one target."""
    return _one_of(tuple(targets), empty)


@lru_cache(maxsize=2048)
def _one_of(targets: tuple[str, ...], empty: str) -> Slot:
    return Slot(SlotKind.CREATURE, "Target", targets, empty)
