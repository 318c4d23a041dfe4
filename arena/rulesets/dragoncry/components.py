"""What changes about a creature during a fight. The defaults describe a fresh one."""

import attrs

from arena.engine.components import Component
from arena.rulesets.dragoncry.sheet import Weapon


@attrs.frozen(cache_hash=True)
class Arms(Component):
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
class Dropped(Component):
    """On an item: a weapon on the floor."""

    weapon: Weapon
    size: int
    """Of whoever dropped it. No one smaller can wield it."""
    loaded: bool = True


@attrs.frozen
class Wind(Component):
    runs: int = 0
    rested: int = 0
    """Whole turns since its last run; -1 during the run itself."""


@attrs.frozen
class Halted(Component):
    """Stopped by a zone of control, for the rest of this turn."""


@attrs.frozen
class Reacted(Component):
    round: int = 0


@attrs.frozen
class Mana(Component):
    lasting = True
    spent: int = 0


@attrs.frozen
class Casting(Component):
    spell: str
    turns: int
    """Still needed."""
    target: str | None = None


@attrs.frozen
class Summoned(Component):
    spell: str


@attrs.frozen
class Experience(Component):
    lasting = True
    points: int = 0
