"""Which weapons a creature holds, carries or has dropped, and the rounds in them."""

from functools import lru_cache

import attrs

from arena.kit import Battle, Component, Did, Square
from arena.kit.weapons import drop_weapon
from arena.rulesets.ubiquity.sheet import UNARMED, Sheet, Weapon
from arena.rulesets.ubiquity.state import Aiming, SuppliesUsed


@attrs.frozen(cache_hash=True)
class Equipment(Component, tag="ubiquity.Kit"):
    """The weapons that a creature carries, and those in its main and off hands."""

    carried: tuple[Weapon, ...]
    main: Weapon | None = None
    off: Weapon | None = None

    @property
    def held_weapon(self) -> Weapon | None:
        """What could be knocked out of its hand."""
        return None if self.main is None or self.main.natural else self.main


@attrs.frozen
class RoundsFired(Component, tag="ubiquity.Fired"):
    """Rounds gone from each weapon since it was full, by the weapon's name."""

    rounds: dict[str, int] = attrs.field(factory=dict)


@attrs.frozen
class DroppedWeapon(Component, tag="ubiquity.Dropped"):
    """The weapon that an item on the floor is, and the rounds gone from it."""

    weapon: Weapon
    fired: int = 0


def can_dual_wield(main: Weapon | None, off: Weapon) -> bool:
    """Whether these can be wielded together (UB-10)."""
    return main is not None and main != off and not (main.two_handed or off.two_handed or main.blast or off.blast)


def _equipped_with(carried: tuple[Weapon, ...], main: Weapon | None) -> Equipment:
    return Equipment(carried, main, next((one for one in carried if one.off_hand and can_dual_wield(main, one)), None))


@lru_cache(maxsize=512)
def starting_equipment(sheet: Sheet) -> Equipment:
    return _equipped_with(sheet.weapons, sheet.weapons[0] if sheet.weapons else None)


def equipment_of(battle: Battle, who: str) -> Equipment:
    return battle.find(who, Equipment) or starting_equipment(battle.sheets[who])


@lru_cache(maxsize=512)
def ready_weapons(equipment: Equipment) -> tuple[Weapon, ...]:
    """All that it can attack with at once: the weapon in hand first, and bare hands last."""
    held = () if equipment.main is None else (equipment.main,)
    return (*held, *(one for one in equipment.carried if one.natural and one != equipment.main), UNARMED)


def rounds_fired(battle: Battle, who: str, weapon: Weapon) -> int:
    return battle.get(who, RoundsFired).rounds.get(weapon.name, 0)


def rounds_loaded(battle: Battle, who: str, weapon: Weapon) -> int:
    return weapon.capacity - rounds_fired(battle, who, weapon)


def spare_rounds(battle: Battle, who: str, weapon: Weapon) -> int | None:
    if weapon.spare is None:
        return None
    return max(0, weapon.spare - battle.get(who, SuppliesUsed).rounds.get(weapon.name, 0))


def why_not_loaded(battle: Battle, who: str, weapon: Weapon, rounds: int) -> str | None:
    if not weapon.capacity or (left := rounds_loaded(battle, who, weapon)) >= rounds:
        return None
    return f"needs {rounds} rounds, and {left} are loaded" if left else "not loaded"


def _set_fired(battle: Battle, who: str, weapon: Weapon, rounds: int) -> None:
    battle.put(who, RoundsFired({**battle.get(who, RoundsFired).rounds, weapon.name: rounds}))


def spend_rounds(battle: Battle, who: str, weapon: Weapon, rounds: int) -> None:
    if weapon.capacity:
        _set_fired(battle, who, weapon, rounds_fired(battle, who, weapon) + rounds)


def reload_weapon(battle: Battle, who: str, weapon: Weapon) -> None:
    """UB-24. What is left in a magazine that is swapped goes back among the spare rounds."""
    gone, in_reserve = rounds_fired(battle, who, weapon), spare_rounds(battle, who, weapon)
    rounds = min(gone, max(1, battle.sheets[who].dexterity)) if weapon.revolver else gone
    if in_reserve is not None:
        rounds, used = min(rounds, in_reserve), battle.get(who, SuppliesUsed)
        battle.put(who, SuppliesUsed({**used.rounds, weapon.name: used.rounds.get(weapon.name, 0) + rounds}, used.uses))
    _set_fired(battle, who, weapon, gone - rounds)


def wield(battle: Battle, who: str, weapon: Weapon, off_hand: bool = False) -> None:
    equipment = equipment_of(battle, who)
    battle.put(who, attrs.evolve(equipment, off=weapon) if off_hand else _equipped_with(equipment.carried, weapon))


def remove_held_weapon(battle: Battle, who: str) -> DroppedWeapon | None:
    """Take away the weapon in its hand, which passes to the one in its other hand, if any."""
    equipment = equipment_of(battle, who)
    if (weapon := equipment.held_weapon) is None:
        return None
    battle.put(who, Equipment(tuple(one for one in equipment.carried if one != weapon), equipment.off))
    battle.drop(who, Aiming)
    return DroppedWeapon(weapon, rounds_fired(battle, who, weapon))


def take_weapon(battle: Battle, who: str, dropped: DroppedWeapon) -> None:
    """Put it in the main hand. Commands name weapons, so the second of a kind is renamed."""
    carried, weapon = equipment_of(battle, who).carried, dropped.weapon
    while any(one.name == weapon.name for one in carried):
        weapon = attrs.evolve(weapon, name=f"other {weapon.name}")
    battle.put(who, _equipped_with((*carried, weapon), weapon))
    _set_fired(battle, who, weapon, dropped.fired)


def disarm(battle: Battle, who: str, rule: str, square: Square | None = None) -> None:
    if dropped := remove_held_weapon(battle, who):
        drop_weapon(battle, dropped.weapon.name, square or battle.squares[who], dropped)
        battle.emit(Did(who, "is disarmed", rule=rule))
