"""Drawing, dropping, breaking, picking up and reloading weapons (DC-8, DC-16, GR-7)."""

from functools import lru_cache

import attrs

from arena.kit import Battle, Did, Edge, Forecast, Picks, Slot, SlotKind, Square, d, weapons
from arena.kit.grid import COMPASS, DIRECTIONS, Direction, shifted
from arena.rulesets.dragoncry.attack_profiles import EMPTY_RATE, LOADED_RATE, forecast_stats_change
from arena.rulesets.dragoncry.data import plural
from arena.rulesets.dragoncry.describe import describe_weapon
from arena.rulesets.dragoncry.sheet import Weapon
from arena.rulesets.dragoncry.state import UNFAMILIAR, Dropped, Equipment, Stats, as_captured, stats_of


def _set_equipment(battle: Battle, who: str, equipment: Equipment) -> None:
    """A stance ends for good when its gear leaves the hand (DC-24)."""
    stance = stats_of(battle, who).stance
    battle.put(who, equipment)
    if stance and not stats_of(battle, who).stance:
        battle.put(who, attrs.evolve(equipment, stance=""))
        battle.emit(Did(who, f"can no longer keep up {stance.title}", rule="DC-24"))


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(one for one in names if one != name)


def equipment_without(equipment: Equipment, weapon: Weapon) -> Equipment:
    captured = tuple(one for one in equipment.captured if as_captured(one) != weapon)
    lost = (*equipment.lost, weapon.name) if captured == equipment.captured else equipment.lost
    drawn = "" if equipment.drawn == weapon.name else equipment.drawn
    return Equipment(drawn, lost, captured, _without(equipment.unloaded, weapon.name), equipment.stance)


def lose_weapon(battle: Battle, who: str, weapon: Weapon) -> None:
    _set_equipment(battle, who, equipment_without(battle.get(who, Equipment), weapon))


def _drop_square(battle: Battle, who: str, direction: Direction, squares: int) -> tuple[Square, int]:
    """It flies until something solid stops it, and lies on the last square of that flight that can be walked on."""
    here = max(battle.body(who), key=lambda square: square[0] * direction[0] + square[1] * direction[1])
    landing = here, 0
    for flown in range(1, squares + 1):
        there = shifted(here, direction, flown)
        terrain = battle.grid[there]
        if terrain.opaque or not terrain.flyable:
            break
        if terrain.cost:
            landing = there, flown
    return landing


def drop_weapon(battle: Battle, who: str, weapon: Weapon, rule: str = "DC-16") -> None:
    """Send it 1d3 squares in a random direction (DC-16)."""
    squares = battle.dice.roll(d(1, 3))
    direction = DIRECTIONS[battle.dice.roll(d(1, len(DIRECTIONS))) - 1]
    square, flown = _drop_square(battle, who, direction, squares)
    equipment = battle.get(who, Equipment)
    original = next((one for one in equipment.captured if as_captured(one) == weapon), weapon)
    item = Dropped(original, battle.units[who].size, weapon.name not in equipment.unloaded)
    weapons.drop_weapon(battle, original.name, square, item)
    where = f"skitters {plural(flown, 'square')} {COMPASS[direction]}" if flown else "lands underfoot"
    battle.emit(Did(who, f"drops the {weapon.name}, which {where}", rule=rule))
    lose_weapon(battle, who, weapon)


def unload(battle: Battle, who: str, weapon: Weapon) -> None:
    battle.put(who, _loading(battle.get(who, Equipment), weapon.name, False))


@lru_cache(maxsize=1024)
def _loading(equipment: Equipment, name: str, loaded: bool) -> Equipment:
    unloaded = _without(equipment.unloaded, name) if loaded else (*equipment.unloaded, name)
    return attrs.evolve(equipment, unloaded=unloaded)


class _EquipmentAction(weapons.WeaponAction):
    """An action that changes only the actor's `Equipment`."""

    group = "Gear"
    turns_of_use = 4

    def equipment_after(self, battle: Battle, actor: str, picks: Picks) -> Equipment:
        raise NotImplementedError

    def rearm(self, battle: Battle, actor: str, picks: Picks) -> None:
        _set_equipment(battle, actor, self.equipment_after(battle, actor, picks))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        after = stats_of(battle, actor).with_equipment(self.equipment_after(battle, actor, picks))
        return Forecast((forecast_stats_change(battle, actor, after, self.turns_of_use, label=self.label.lower()),))


class Draw(_EquipmentAction, weapons.Draw):
    """Take another carried weapon in hand."""

    def __init__(self, weapon: Weapon) -> None:
        super().__init__(weapon.name, f"Put away what is in hand, and take up the {describe_weapon(weapon)}.")

    def equipment_after(self, battle: Battle, actor: str, picks: Picks) -> Equipment:
        return attrs.evolve(battle.get(actor, Equipment), drawn=self.variant)


class Reload(_EquipmentAction, weapons.Reload):
    """Load a weapon that has been fired."""

    rule = "DC-14"

    def __init__(self, weapon: Weapon) -> None:
        super().__init__(weapon.name, "Make it ready for another shot.")

    def equipment_after(self, battle: Battle, actor: str, picks: Picks) -> Equipment:
        return _loading(battle.get(actor, Equipment), self.variant, True)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        """One whole shot in the next turn, which `threat` spreads over several."""
        after = stats_of(battle, actor).with_equipment(self.equipment_after(battle, actor, picks))
        shot = forecast_stats_change(battle, actor, after, 1).attack / (LOADED_RATE - EMPTY_RATE)
        return Forecast((Edge(actor, shot, label="loaded"),))


def _owns(stats: Stats, weapon: Weapon) -> bool:
    return weapon.name in stats.equipment.lost and weapon in stats.sheet.weapons


def _can_wield(stats: Stats, item: Dropped) -> bool:
    if _owns(stats, item.weapon):
        return True
    name = as_captured(item.weapon).name
    return item.size <= stats.sheet.size and all(one.name != name for one in (*stats.sheet.weapons, *stats.carried))


class PickUp(_EquipmentAction):
    id = "pick_up"
    label = "Pick up"
    help = f"Take a weapon in hand from your square or one beside it. Another's is {UNFAMILIAR} harder to use."
    rule = "DC-8"

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        stats, dropped = stats_of(battle, actor), battle.all(Dropped)
        beside = weapons.weapons_beside(battle, actor, Dropped)
        items = {item: dropped[item].weapon.name for item in beside if _can_wield(stats, dropped[item])}
        return Slot(SlotKind.ITEM, "Pick up", list(items), "no weapon for you within a square", items)

    def equipment_after(self, battle: Battle, actor: str, picks: Picks) -> Equipment:
        stats, item = stats_of(battle, actor), battle.all(Dropped)[picks[0]]
        equipment, weapon = stats.equipment, item.weapon
        if _owns(stats, weapon):
            equipment = attrs.evolve(equipment, lost=_without(equipment.lost, weapon.name))
        else:
            equipment, weapon = attrs.evolve(equipment, captured=(*equipment.captured, weapon)), as_captured(weapon)
        beside = weapon.off_hand and not any(one.two_handed or one.ranged for one in stats.held)
        unloaded = equipment.unloaded if item.loaded else (*equipment.unloaded, weapon.name)
        return attrs.evolve(equipment, drawn=equipment.drawn if beside else weapon.name, unloaded=unloaded)

    def phrase(self, battle: Battle, actor: str, picks: Picks) -> str:
        return f"snatches up the {battle.all(Dropped)[picks[0]].weapon.name}"

    def rearm(self, battle: Battle, actor: str, picks: Picks) -> None:
        super().rearm(battle, actor, picks)
        battle.erase(picks[0])


PICK_UP = PickUp()


def forecast_disarming(battle: Battle, who: str, weapon: Weapon, odds: float) -> Edge:
    """Reckoned at two turns: one to walk to the weapon or draw another, and one to take it up."""
    stats = stats_of(battle, who)
    after = stats.with_equipment(equipment_without(stats.equipment, weapon))
    return forecast_stats_change(battle, who, after, 2, odds, "disarmed")
