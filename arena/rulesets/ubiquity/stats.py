"""The numbers worked out from a creature's sheet and components."""

from functools import lru_cache

import attrs

from arena.kit import Battle, Cover, Menace, Modifier, condition
from arena.kit.state import conditions_of, per_creature
from arena.rulesets.ubiquity import conditions
from arena.rulesets.ubiquity.conditions import BLINDED, HASTENED, PARALYSED, SLOWED, WARDED
from arena.rulesets.ubiquity.equipment import Equipment, equipment_of, ready_weapons, rounds_loaded, spare_rounds
from arena.rulesets.ubiquity.pools import Defender, Modifiers, pool, shooting_dice, weapon_dice
from arena.rulesets.ubiquity.sheet import Sheet, Weapon
from arena.rulesets.ubiquity.state import Impairments, Stance, sheet_of

_HASTE = 3
_SINGLE_SHOT, _EMPTY = 0.7, 0.3


@attrs.frozen(eq=False)
class Armament:
    """All about an attacker that its plain attacks depend on. Equal ones are one object."""

    sheet: Sheet
    weapons: tuple[tuple[Weapon, float], ...]
    """Those that are ready and not spent for good, each with its readiness."""
    condition_dice: Modifiers


_interned_armament = lru_cache(maxsize=1024)(Armament)


@attrs.frozen
class Stats:
    """The numbers that follow from a creature's sheet and components."""

    equipment: Equipment
    armament: Armament
    defender: Defender
    move: int
    """Squares in one move (UB-3)."""
    can_be_stunned: bool
    can_be_knocked_prone: bool
    menace: Menace
    stationary_menace: Menace
    """For when it cannot both move and attack."""


@per_creature
def stats_of(battle: Battle, who: str) -> Stats:
    sheet, equipment, impairments = sheet_of(battle, who), equipment_of(battle, who), battle.get(who, Impairments)
    weapons = [(one, share) for one in ready_weapons(equipment) if (share := readiness(battle, who, one))]
    dice = [Modifier(one.power, one.name, one.rule) for one in conditions_of(battle, who) if one.power]
    armament = _interned_armament(sheet, tuple(weapons), tuple(dice))
    defender = _defender(battle, who)
    move = sheet.move + (_HASTE if condition(battle, who, HASTENED.name) else 0)
    move = (move + 1) // 2 if condition(battle, who, SLOWED.name) else move
    can_fall = defender.passive_because != "prone" and conditions.can_knock_prone(battle, who)
    stuck = impairments.prone or impairments.holder or condition(battle, who, "held")
    menaces = _menace(armament, 0 if stuck else move), _menace(armament, 0)
    return Stats(equipment, armament, defender, move, conditions.can_be_stunned(battle, who), can_fall, *menaces)


def _defender(battle: Battle, who: str) -> Defender:
    stance, impairments = battle.get(who, Stance), battle.get(who, Impairments)
    passive = "prone" if impairments.prone else "pinned" if impairments.pinned else "Passive" if stance.passive else ""
    warded = False
    for one in conditions_of(battle, who):
        warded = warded or one.name == WARDED.name
        if one.name in (BLINDED.name, PARALYSED.name):
            passive = one.name
    return Defender(sheet_of(battle, who), passive, stance.bonus, "" if passive else stance.defence, warded)


def readiness(battle: Battle, who: str, weapon: Weapon) -> float:
    """The share of the coming turns in which a weapon attacks, rather than being reloaded."""
    if not weapon.capacity:
        return 1.0
    if rounds_loaded(battle, who, weapon) > 0:
        return _SINGLE_SHOT if weapon.capacity == 1 else 1.0
    return 0.0 if spare_rounds(battle, who, weapon) == 0 else _EMPTY


@lru_cache(maxsize=1024)
def _menace(arms: Armament, pace: int) -> Menace:
    """A shot has no greatest range, so this is the last band in which there are dice left to roll."""
    farthest = 1
    for weapon, _ in arms.weapons:
        for distance in [times * weapon.range for times in (1, 2, 4, 8)] if weapon.ranged else ():
            dice = weapon_dice(arms.sheet, weapon) + shooting_dice(weapon.range, distance, Cover.NONE)
            if pool("attack", dice).value:
                farthest = max(farthest, distance)
    return Menace(pace, 1, farthest)
