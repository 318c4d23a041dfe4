"""Drawing, reloading and picking up weapons (UB-23, UB-24)."""

import attrs

from arena.kit import Battle, Did, Forecast, Picks, Purpose, Shift, Slot, SlotKind, Step, Walk, edge_of, weapons
from arena.kit.forecasts import nearest_foe
from arena.kit.grid import Path
from arena.kit.props import Prop
from arena.rulesets.ubiquity import equipment as gear
from arena.rulesets.ubiquity.equipment import DroppedWeapon, Equipment, can_dual_wield, take_weapon
from arena.rulesets.ubiquity.manoeuvre import Manoeuvre, path_beside
from arena.rulesets.ubiquity.sheet import Weapon
from arena.rulesets.ubiquity.stats import readiness, stats_of

_OFF_HAND = "off hand"
_SECOND_WEAPON = Forecast(notes=("allows dual wielding",))
_MEASURED: dict[object, Forecast] = {}
_MOST_MEASURED = 4096


class _ChangeWeapons(Manoeuvre, weapons.WeaponAction):
    """A change to the weapons that are ready. Measuring it takes a copy of the battle, so the result is kept."""

    needs_standing = False
    weapon: Weapon

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        foe, apart = nearest_foe(battle, actor) or (actor, 0)
        own = stats_of(battle, actor).armament, battle.rules.menace(battle, actor).pace
        key = self, actor, own, readiness(battle, actor, self.weapon), stats_of(battle, foe).defender, apart
        if key not in _MEASURED:
            if len(_MEASURED) >= _MOST_MEASURED:
                _MEASURED.clear()
            _MEASURED[key] = super().forecast(battle, actor, picks)
        return _MEASURED[key]


class Draw(weapons.Draw, _ChangeWeapons):
    """Taking a carried weapon into either hand (UB-23)."""

    rule = "UB-23"

    def __init__(self, weapon: Weapon, equipment: Equipment) -> None:
        super().__init__(weapon.name, "Take it in hand, putting away what you hold.")
        self.weapon, self.either_hand = weapon, weapon != equipment.off and can_dual_wield(equipment.main, weapon)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return Slot(SlotKind.CHOICE, "Into", ("main hand", _OFF_HAND)) if self.either_hand and not picks else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return _SECOND_WEAPON if _OFF_HAND in picks else super().forecast(battle, actor, picks)

    def rearm(self, battle: Battle, actor: str, picks: Picks) -> None:
        gear.wield(battle, actor, self.weapon, _OFF_HAND in picks)


class Reload(weapons.Reload, _ChangeWeapons):
    """Loading a weapon that is ready (UB-24)."""

    rule = "UB-24"

    def __init__(self, weapon: Weapon) -> None:
        words = "Load as many cartridges as your Dexterity." if weapon.revolver else "Load it to the full."
        super().__init__(weapon.name, words)
        self.weapon = weapon

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if not gear.rounds_fired(battle, actor, self.weapon):
            return "it is full"
        return (
            "no spare rounds" if gear.spare_rounds(battle, actor, self.weapon) == 0 else super().blocked(battle, actor)
        )

    def rearm(self, battle: Battle, actor: str, picks: Picks) -> None:
        gear.reload_weapon(battle, actor, self.weapon)


def _is_beside(battle: Battle, who: str, item: str) -> bool:
    return item in weapons.weapons_beside(battle, who, DroppedWeapon)


@attrs.frozen
class PickUpStep(Step, tag="ubiquity.Stoop"):
    """Takes a weapon from the floor, if the walk to it was not cut short."""

    who: str
    item: str

    def run(self, battle: Battle) -> None:
        dropped = battle.find(self.item, DroppedWeapon)
        if dropped and battle.standing(self.who) and _is_beside(battle, self.who, self.item):
            battle.erase(self.item)
            take_weapon(battle, self.who, dropped)
            battle.emit(Did(self.who, f"picks up the {dropped.weapon.name}", rule="UB-23"))


class PickUp(Manoeuvre):
    id = "pick_up"
    label = "Pick up a weapon"
    help = "Take one from the floor into your hand, walking to it first if need be."
    group = "Weapons"
    rule = "UB-23"
    purpose = Purpose.PREPARE
    needs_standing = False

    def _path(self, view: Battle, actor: str, item: str) -> Path:
        if _is_beside(view, actor, item) or view.health[actor].hp <= 0:
            return ()
        return path_beside(view, actor, view.all(Prop)[item].squares[0])

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        items = battle.all(DroppedWeapon)
        near = [item for item in items if _is_beside(battle, actor, item) or self._path(battle, actor, item)]
        return Slot(SlotKind.ITEM, "Weapon", near, "none within your move")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        dropped, path = battle.all(DroppedWeapon)[picks[0]], self._path(battle, actor, picks[0])
        turns = weapons.WeaponAction.turns_of_use
        armed = edge_of(battle, actor, lambda after: take_weapon(after, actor, dropped), turns, 1, dropped.weapon.name)
        if not path:
            return Forecast((armed,))
        return Forecast((armed, Shift(actor, path[-1])), path=path, risks=battle.reach(actor).risks(path))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        if path := self._path(battle.known(), actor, picks[0]):
            battle.spend(battle.known().reach(actor).cost(path))
        super().perform(battle, actor, picks)
        if path:
            battle.push(Walk(actor, path, paid=False, heedless=True))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.push(PickUpStep(actor, picks[0]))
