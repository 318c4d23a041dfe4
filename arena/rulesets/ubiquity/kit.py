"""Weapons in hand, on the belt and on the floor, and the rounds in them."""

from functools import lru_cache

import attrs

from arena.kit import Battle, Component, Square
from arena.kit.props import Prop, PropKind, add_prop
from arena.rulesets.ubiquity.sheet import UNARMED, Sheet, Weapon
from arena.rulesets.ubiquity.state import Sights, Supplies


@attrs.frozen(cache_hash=True)
class Kit(Component, tag="ubiquity.Kit"):
    carried: tuple[Weapon, ...]
    main: Weapon | None = None
    off: Weapon | None = None

    @property
    def grip(self) -> Weapon | None:
        """What could be knocked out of its hand."""
        return None if self.main is None or self.main.natural else self.main


@attrs.frozen
class Fired(Component, tag="ubiquity.Fired"):
    """Rounds gone from each weapon since it was full, by the weapon's name."""

    rounds: dict[str, int] = attrs.field(factory=dict)


@attrs.frozen
class Dropped(Component, tag="ubiquity.Dropped"):
    """Belongs to an item on the floor."""

    weapon: Weapon
    fired: int = 0


def pairs(main: Weapon | None, off: Weapon) -> bool:
    """Whether these can be wielded together (UB-10)."""
    return main is not None and main != off and not (main.two_handed or off.two_handed or main.blast or off.blast)


def _holding(carried: tuple[Weapon, ...], main: Weapon | None) -> Kit:
    return Kit(carried, main, next((one for one in carried if one.off_hand and pairs(main, one)), None))


@lru_cache(maxsize=512)
def fresh_kit(sheet: Sheet) -> Kit:
    return _holding(sheet.weapons, sheet.weapons[0] if sheet.weapons else None)


def kit_of(battle: Battle, who: str) -> Kit:
    return battle.find(who, Kit) or fresh_kit(battle.sheets[who])


@lru_cache(maxsize=512)
def ready(kit: Kit) -> tuple[Weapon, ...]:
    """All that it can attack with at once: the weapon in hand first, and bare hands last."""
    held = () if kit.main is None else (kit.main,)
    return (*held, *(one for one in kit.carried if one.natural and one != kit.main), UNARMED)


def fired(battle: Battle, who: str, weapon: Weapon) -> int:
    return battle.get(who, Fired).rounds.get(weapon.name, 0)


def loaded(battle: Battle, who: str, weapon: Weapon) -> int:
    return weapon.capacity - fired(battle, who, weapon)


def spare(battle: Battle, who: str, weapon: Weapon) -> int | None:
    if weapon.spare is None:
        return None
    return max(0, weapon.spare - battle.get(who, Supplies).rounds.get(weapon.name, 0))


def lacks_rounds(battle: Battle, who: str, weapon: Weapon, rounds: int) -> str | None:
    if not weapon.capacity or (left := loaded(battle, who, weapon)) >= rounds:
        return None
    return f"needs {rounds} rounds, and {left} are loaded" if left else "not loaded"


def _set_fired(battle: Battle, who: str, weapon: Weapon, rounds: int) -> None:
    battle.put(who, Fired({**battle.get(who, Fired).rounds, weapon.name: rounds}))


def fire(battle: Battle, who: str, weapon: Weapon, rounds: int) -> None:
    if weapon.capacity:
        _set_fired(battle, who, weapon, fired(battle, who, weapon) + rounds)


def load(battle: Battle, who: str, weapon: Weapon) -> None:
    """UB-24. What is left in a magazine that is swapped goes back among the spare rounds."""
    gone, in_reserve = fired(battle, who, weapon), spare(battle, who, weapon)
    rounds = min(gone, max(1, battle.sheets[who].dexterity)) if weapon.revolver else gone
    if in_reserve is not None:
        rounds, used = min(rounds, in_reserve), battle.get(who, Supplies)
        battle.put(who, Supplies({**used.rounds, weapon.name: used.rounds.get(weapon.name, 0) + rounds}, used.uses))
    _set_fired(battle, who, weapon, gone - rounds)


def wield(battle: Battle, who: str, weapon: Weapon, off_hand: bool = False) -> None:
    kit = kit_of(battle, who)
    battle.put(who, Kit(kit.carried, kit.main, weapon) if off_hand else _holding(kit.carried, weapon))


def lose_grip(battle: Battle, who: str) -> Dropped | None:
    """Take away the weapon in its hand, which passes to the one in its other hand, if any."""
    kit = kit_of(battle, who)
    if (weapon := kit.grip) is None:
        return None
    battle.put(who, Kit(tuple(one for one in kit.carried if one != weapon), kit.off))
    battle.drop(who, Sights)
    return Dropped(weapon, fired(battle, who, weapon))


def leave_on_floor(battle: Battle, dropped: Dropped, square: Square) -> None:
    battle.put(add_prop(battle, Prop(PropKind.ITEM, dropped.weapon.name, ")", (square,))), dropped)


def take(battle: Battle, who: str, dropped: Dropped) -> None:
    """Into its hand. Commands name weapons, so the second of a kind is renamed."""
    carried, weapon = kit_of(battle, who).carried, dropped.weapon
    while any(one.name == weapon.name for one in carried):
        weapon = attrs.evolve(weapon, name=f"other {weapon.name}")
    battle.put(who, _holding((*carried, weapon), weapon))
    _set_fired(battle, who, weapon, dropped.fired)
