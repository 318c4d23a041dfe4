"""An attack as a sheet has it."""

from typing import Annotated, Literal

import attrs

from arena.kit import Between, Formula
from arena.rulesets.srd5.bounds import check_bounds
from arena.rulesets.srd5.effects import Damage, Effect
from arena.rulesets.srd5.target_filter import TargetFilter
from arena.rulesets.srd5.terms import (
    Bonus,
    Count,
    DamageType,
    Fact,
    Feet,
)


@attrs.frozen(eq=False)
class Attack:
    """A weapon, a natural attack, or the attack roll of a spell."""

    name: str
    bonus: Bonus
    damage: Formula | None = None
    type: DamageType | None = None
    range: tuple[Feet, Feet] | None = None
    reach: Annotated[int, Between(0, 100)] | None = None
    """With a range as well, it is a thrown weapon."""
    plus: tuple[Damage, ...] = ()
    effects: tuple[Effect, ...] = ()
    bloodied: Formula | None = None
    """Its damage at half hit points or fewer, as for a swarm."""
    properties: tuple[
        Literal[
            "finesse",
            "light",
            "two-handed",
            "loading",
            "magical",
            "silvered",
            "adamantine",
            "spell",
            "unerring",
            "brutal",
            "splash",
        ],
        ...,
    ] = ()
    advantage: tuple[Fact, ...] = ()
    only: TargetFilter | None = None
    on_held: Literal["only", "advantage", "hit"] | None = None
    """While its grapple is full it can attack no one else, and attacks the captive so."""
    uses: Count = 0
    recharge: Annotated[int, Between(0, 6)] = 0

    def __attrs_post_init__(self) -> None:
        check_bounds((*self.plus, *self.effects), self.damage, self.bloodied)
        if not self.name:
            raise ValueError("the name is empty")
        if self.damage is None and not self.effects:
            raise ValueError("damage is missing")
        if self.damage is not None and self.type is None:
            raise ValueError("type is missing: say what kind of damage it deals")
        if self.range and not 5 <= self.range[0] <= self.range[1]:
            raise ValueError("range is [normal, longest] in feet, each at least 5")
