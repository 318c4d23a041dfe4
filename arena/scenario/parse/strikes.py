"""Reads what marks squares and strikes them a round later: a creature's warned attacks, a trigger's warnings."""

from collections.abc import Mapping
from typing import Any

from arena.engine import schema
from arena.engine.schema import Place
from arena.engine.state.hazard import Hazard
from arena.engine.state.triggers import Strike, Warn, WarnedAttack
from arena.scenario.limits import MAX_EFFECTS
from arena.scenario.model.trigger_tables import StrikeTable, WarnedAttackTable, WarnTable
from arena.scenario.toml.document import Document


def read_warned_attacks(
    document: Document, owner: Place, data: object, inherited: tuple[WarnedAttack, ...]
) -> tuple[WarnedAttack, ...]:
    """Those of a unit or a creature. As with any list, its own replace those that it inherits."""
    attacks: dict[str, WarnedAttack] = {}
    for place, one in document.read_each((*owner, "warned_attacks"), data, MAX_EFFECTS):
        entry, table = document.read_table(WarnedAttackTable, place, one, required=("name",))
        if entry.name and entry.name in attacks:
            document.add_error((*place, "name"), "is repeated")
        if entry.shape != "circle" and "range" in table:
            document.add_error((*place, "range"), f"means nothing to the shape {entry.shape}, which reaches its size")
        if entry.shape != "circle" and not entry.size:
            document.add_error((*place, "size"), "can be 0 only for a circle")
        strike = _strike(document, place, entry, table)
        attacks[entry.name] = WarnedAttack(strike, entry.shape, entry.size, entry.range, entry.recharge)
    return inherited if data is None else tuple(attacks.values())


def write_warned_attack(attack: WarnedAttack) -> Any:
    """As a file has it, without the defaults."""
    strike, hazard = attack.strike, attack.strike.hazard
    harm = hazard.name, hazard.severity, hazard.kind, hazard.avoidable, strike.push, strike.status, strike.rounds
    return schema.write(WarnedAttackTable(*harm, attack.shape, attack.size, attack.range, attack.recharge))


def read_warn(document: Document, place: Place, data: object) -> Warn:
    entry, table = document.read_table(WarnTable, place, data, required=("name",))
    document.require_any(place, table, "squares", "around")
    document.require_with(place, table, radius="around")
    return Warn(_strike(document, place, entry, table), entry.squares, entry.around, entry.radius)


def _strike(document: Document, place: Place, entry: StrikeTable, table: Mapping[str, object]) -> Strike:
    document.require_with(place, table, rounds="status")
    hazard = Hazard(entry.name, entry.severity, entry.kind, entry.avoidable, "GR-13")
    return Strike(hazard, entry.push, entry.status, entry.rounds)
