"""The numbers worked out from a creature's sheet and components, and the damage that it threatens."""

from functools import lru_cache

import attrs

from arena.kit import Battle, Cover, Menace, condition
from arena.rulesets.temperament.rolls import Combatant, expected_damage
from arena.rulesets.temperament.sheet import Sheet, Weapon
from arena.rulesets.temperament.state import Equipment


@attrs.frozen(eq=False)
class Stats:
    """The numbers that follow from a creature's sheet and components. `stats_for` makes equal ones one object."""

    combatant: Combatant
    equipment: Equipment
    pinned: bool
    machines: tuple[Weapon, ...]
    """Those that it stands beside."""
    menace: Menace


@lru_cache(maxsize=2048)
def stats_for(sheet: Sheet, equipment: Equipment, shaken: bool, pinned: bool, machines: tuple[Weapon, ...], /) -> Stats:
    nearest, farthest = sheet.weapon(equipment.held).span
    menace = Menace(0 if pinned else sheet.move, nearest, max([farthest, *(one.range for one in machines)]))
    return Stats(Combatant(sheet, equipment.held, shaken), equipment, pinned, machines, menace)


def stats_of(battle: Battle, who: str) -> Stats:
    """Its stats wherever it stands, so without war machines."""
    stats: Stats | None = battle.forms.get(who)
    if stats is None:
        shaken, pinned = condition(battle, who, "shaken") is not None, condition(battle, who, "pinned") is not None
        stats = battle.forms[who] = stats_for(battle.sheets[who], battle.get(who, Equipment), shaken, pinned, ())
    return stats


@lru_cache(maxsize=16384)
def best_damage(attacker: Stats, defender: Combatant, distance: int, cover: Cover) -> float:
    """Expected damage a turn: spread over the reloading, and a little less while that is owed."""
    combatant = attacker.combatant
    in_hand = [
        expected_damage(combatant, weapon, defender, distance, cover)
        / (1 + weapon.reload + attacker.equipment.reload_left(weapon) / 2)
        for weapon in combatant.sheet.ready_weapons(combatant.held)
    ]
    return max(
        in_hand + [expected_damage(combatant, machine, defender, distance, cover) for machine in attacker.machines]
    )
