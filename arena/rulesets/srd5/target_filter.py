"""The `only` of an effect or an attack."""

from typing import Literal

import attrs

from arena.rulesets.srd5.terms import (
    Armour,
    ConditionName,
    Count,
    CreatureType,
    Size,
    Subtype,
)


@attrs.frozen
class TargetFilter:
    """Whom something works on."""

    size: Size = "gargantuan"
    """Or smaller."""
    types: tuple[CreatureType, ...] = ()
    not_types: tuple[Literal[CreatureType, Subtype], ...] = ()
    conditions: tuple[ConditionName, ...] = ()
    """Any one of them; "grappled" means by the user."""
    hp: int | None = None
    above: Size | None = None
    """Larger than this."""
    grappling: bool = False
    """It has the user grappled."""
    armour: tuple[Armour, ...] = ()
    intelligence: tuple[Count, Count] = (1, 30)
    """The least and the most."""
    not_immune: tuple[ConditionName, ...] = ()
    having: tuple[str, ...] = ()
    """All of these conditions, which can be a sheet's own. It must have none of the next."""
    lacking: tuple[str, ...] = ()
