"""Harm that comes from the map or a scenario, in terms that every ruleset shares."""

from typing import Literal

import attrs

Severity = Literal["light", "heavy", "deadly"]
"""About one, two and four ordinary blows."""
DamageKind = Literal["fire", "impact", "poison"]


@attrs.frozen
class Hazard:
    """Harm that comes from the map or a scenario, rather than from an attack of the ruleset's own."""

    name: str
    """Reads after "takes 4 damage from": "falling rocks"."""
    severity: Severity = "light"
    kind: DamageKind = "impact"
    avoidable: bool = True
    rule: str = "GR-6"
    noun: str = ""
    """Reads after "is caught by", where the name does not: "the rocks"."""
