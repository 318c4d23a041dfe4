"""The components that hold what changes about a creature during a fight."""

from typing import Any

import attrs

from arena.kit import Battle, Component
from arena.rulesets.ubiquity.sheet import Sheet

HOUSE_RULE = "vital_collapse"


@attrs.frozen
class Stance(Component, tag="ubiquity.Stance"):
    """What its last manoeuvre or defence left it with, until its next turn (UB-3)."""

    passive: bool = False
    bonus: int = 0
    defence: str = ""
    """The reaction that it holds: block, parry or dodge."""
    pace: int = 1
    """Moves that this turn allows."""
    stood: bool = False
    idle: bool = False
    """This turn's manoeuvre was lost, not taken."""


@attrs.frozen
class Impairments(Component, tag="ubiquity.Plight"):
    """Being prone, stunned, held, bruised or knocked out, and whom the creature holds."""

    prone: bool = False
    forfeit: str = ""
    """What has cost it its next manoeuvre: a "blow", a "defence", or a "collapse", which costs the move too."""
    reeling: bool = False
    """It lost its last manoeuvre to a blow."""
    holder: str = ""
    pinned: bool = False
    holding: str = ""
    bruises: int = 0
    """How much of the Health that it has lost is non-lethal damage."""
    knocked_out: bool = False


@attrs.frozen
class Aiming(Component, tag="ubiquity.Sights"):
    """It has spent a turn aiming (UB-28)."""

    target: str


@attrs.frozen
class Fatigue(Component, tag="ubiquity.Winded"):
    """How long it has sprinted, and the turns of rest that it owes (UB-22)."""

    sprints: int = 0
    """In a row, up to its last turn."""
    rest: int = 0


@attrs.frozen
class SuppliesUsed(Component, tag="ubiquity.Supplies"):
    """Spare rounds and uses of knacks that are gone, by the name of the weapon or knack."""

    lasting = True
    rounds: dict[str, int] = attrs.field(factory=dict)
    uses: dict[str, int] = attrs.field(factory=dict)


def sheet_of(battle: Battle, who: str) -> Sheet:
    sheet: Sheet = battle.sheets[who]
    return sheet


def change_impairments(battle: Battle, who: str, **changes: Any) -> None:
    battle.put(who, attrs.evolve(battle.get(who, Impairments), **changes))
