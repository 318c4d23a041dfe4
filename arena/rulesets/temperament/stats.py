"""The numbers worked out from a creature's sheet and components, and the damage that it threatens."""

from functools import lru_cache

import attrs

from arena.kit import Battle, Cover, Menace
from arena.kit.state import conditions_of, per_creature
from arena.rulesets.temperament.conditions import GUARDED, HASTENED, PINNED, SHAKEN
from arena.rulesets.temperament.rolls import Combatant, expected_damage
from arena.rulesets.temperament.sheet import Sheet, Weapon
from arena.rulesets.temperament.state import Equipment

_HASTE = 3


@attrs.frozen(eq=False)
class Stats:
    """The numbers that follow from a creature's sheet and components. `stats_for` makes equal ones one object."""

    combatant: Combatant
    equipment: Equipment
    conditions: frozenset[str]
    machines: tuple[Weapon, ...]
    """Those that it stands beside."""
    menace: Menace


@lru_cache(maxsize=2048)
def stats_for(sheet: Sheet, equipment: Equipment, conditions: frozenset[str], machines: tuple[Weapon, ...]) -> Stats:
    nearest, farthest = sheet.weapon(equipment.held).span
    move = 0 if PINNED.name in conditions else sheet.move + (_HASTE if HASTENED.name in conditions else 0)
    menace = Menace(move, nearest, max([farthest, *(one.range for one in machines)]))
    combatant = Combatant(sheet, equipment.held, SHAKEN.name in conditions, GUARDED.name in conditions)
    return Stats(combatant, equipment, conditions, machines, menace)


@per_creature
def stats_of(battle: Battle, who: str) -> Stats:
    """Its stats wherever it stands, so without war machines."""
    conditions = frozenset([one.name for one in conditions_of(battle, who)])
    return stats_for(battle.sheets[who], battle.get(who, Equipment), conditions, ())


@lru_cache(maxsize=16384)
def best_damage(attacker: Stats, defender: Combatant, distance: int, cover: Cover) -> float:
    """Expected damage a turn: spread over the reloading, and a little less while that is owed."""
    own, owed = attacker.combatant, attacker.equipment.reload_left
    turns = [(one, 1 + one.reload + owed(one) / 2) for one in own.sheet.ready_weapons(own.held)]
    turns += [(machine, 1) for machine in attacker.machines]
    return max([expected_damage(own, weapon, defender, distance, cover) / each for weapon, each in turns])
