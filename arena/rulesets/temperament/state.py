"""The components that hold what changes about a creature during a fight."""

import attrs

from arena.kit import Component
from arena.rulesets.temperament.sheet import Weapon


@attrs.frozen(cache_hash=True)
class Equipment(Component, tag="temperament.Arms"):
    """Which of the sheet's weapons is in hand, and which need reloading."""

    held: int = 0
    loading: tuple[tuple[str, int], ...] = ()
    """Each empty weapon, with the actions of work left on it."""

    def reload_left(self, weapon: Weapon) -> int:
        return dict(self.loading).get(weapon.name, 0) if self.loading else 0

    def with_reload_left(self, weapon: Weapon, left: int) -> "Equipment":
        work = {**dict(self.loading), weapon.name: left}
        return Equipment(self.held, tuple(entry for entry in work.items() if entry[1]))


@attrs.frozen
class ArgumentsHeard(Component, tag="temperament.Swayed"):
    """Who has argued with this creature, and whether it has faltered once already (TE-16)."""

    heard: tuple[str, ...] = ()
    faltered: bool = False
