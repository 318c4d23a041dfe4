"""What changes about a creature during a fight. The defaults describe a fresh one."""

import attrs

from arena.kit import Component
from arena.rulesets.dragoncry.sheet import Weapon


@attrs.frozen(cache_hash=True)
class Arms(Component, tag="dragoncry.Arms"):
    """Its weapons and its stance, where they differ from its sheet. Weapons go by name."""

    drawn: str | None = None
    """None for the sheet's first weapon, and empty for an empty hand."""
    lost: tuple[str, ...] = ()
    captured: tuple[Weapon, ...] = ()
    """Other creatures' weapons, as their owners wield them."""
    unloaded: tuple[str, ...] = ()
    stance: str | None = None
    """None for the stance that its sheet starts in, and empty for none."""


@attrs.frozen
class Dropped(Component, tag="dragoncry.Dropped"):
    """On an item: a weapon on the floor."""

    weapon: Weapon
    size: int
    """Of whoever dropped it. No one smaller can wield it."""
    loaded: bool = True


@attrs.frozen
class Wind(Component, tag="dragoncry.Wind"):
    runs: int = 0
    rested: int = 0
    """Whole turns since its last run; -1 during the run itself."""


@attrs.frozen
class Halted(Component, tag="dragoncry.Halted"):
    """Stopped by a zone of control, for the rest of this turn."""


@attrs.frozen
class Reacted(Component, tag="dragoncry.Reacted"):
    round: int = 0


@attrs.frozen
class Mana(Component, tag="dragoncry.Mana"):
    lasting = True
    spent: int = 0


@attrs.frozen
class Casting(Component, tag="dragoncry.Casting"):
    spell: str
    turns: int
    """Still needed."""
    target: str | None = None


@attrs.frozen
class Summoned(Component, tag="dragoncry.Summoned"):
    spell: str


@attrs.frozen
class Experience(Component, tag="dragoncry.Experience"):
    lasting = True
    points: int = 0
