"""A trait that a sheet has for good, which can change with its level."""

from itertools import pairwise
from typing import Any, Self

from arena.rulesets.srd5.effects import Trait
from arena.rulesets.srd5.shipped import ShippedEntry, at_level


class Feature(ShippedEntry, Trait):
    """A trait that a sheet has for good."""

    __slots__ = ()
    file = "features.toml"

    @classmethod
    def from_table(cls, table: dict[str, Any]) -> Self:
        tables = [at_level(table, level) for level in range(1, 21)]
        later = [[level, new] for level, (old, new) in enumerate(pairwise(tables), 2) if new != old]
        return super().from_table({**tables[0], "from_level": later} if later else tables[0])
