"""What a fight keeps track of for monsters' traits."""

import attrs

from arena.kit import Component

RULE = "S5-28"


@attrs.frozen
class DamageThisTurn(Component, tag="srd5.DamageThisTurn"):
    """What it has taken in the turn in progress. Kept only where a head or a swallowed creature hangs on it."""

    total: int = 0
    from_inside: int = 0


@attrs.frozen
class Stumps(Component, tag="srd5.Stumps"):
    """What has happened to its heads since its last turn ended."""

    count: int = 0
    burnt: bool = False
