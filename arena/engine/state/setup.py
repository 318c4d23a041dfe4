"""A scenario as resolved for one ruleset: all that a battle starts from, but the seed."""

from typing import Any

import attrs

from arena.engine.map.squares import Square
from arena.engine.state.components import Component, Prop
from arena.engine.state.terms import Terms
from arena.engine.state.triggers import Trigger


@attrs.frozen
class Recruit:
    """A creature before it enters."""

    id: str
    name: str
    label: str
    team: str
    square: Square
    sheet: Any
    creature: str = ""
    arrives: int = 1
    """The round at whose start it enters."""
    wounds: int = 0
    carried: tuple[Component, ...] = ()
    health_percent: int = 100
    """Its full health, against its sheet's."""

    def full_health(self, by_sheet: int) -> int:
        return by_sheet * self.health_percent // 100


@attrs.frozen
class Placed:
    """A prop that the scenario puts on the map, with what the ruleset makes of it."""

    id: str
    prop: Prop
    sheet: Component | None = None


@attrs.frozen
class Setup:
    terms: Terms
    rows: tuple[str, ...]
    """All of one length."""
    recruits: tuple[Recruit, ...]
    props: tuple[Placed, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    reserves: tuple[Recruit, ...] = ()
    """Those that only a trigger brings in, and the forms that one can turn a unit into."""
