"""Drawing, reloading and picking up weapons (UB-23, UB-24)."""

import attrs

from arena.engine.actions import Picks, Purpose, Slot, SlotKind
from arena.engine.battle import Battle
from arena.engine.components import Prop
from arena.engine.events import Did
from arena.engine.forecast import Forecast, Shift
from arena.engine.movement import Walk
from arena.engine.reach import Path
from arena.engine.squares import gap
from arena.engine.steps import Step
from arena.engine.weighing import edge_of
from arena.rulesets.ubiquity.kit import Dropped, Kit, fired, load, pairs, spare, take, wield
from arena.rulesets.ubiquity.manoeuvre import Manoeuvre, path_beside
from arena.rulesets.ubiquity.sheet import Weapon

_TURNS_OF_USE = 3
_OFF_HAND = "off hand"


class _Handling(Manoeuvre):
    group = "Weapons"
    purpose = Purpose.PREPARE
    upright = False


class Draw(_Handling):
    id = "draw"
    help = "Take it in hand, putting away what you hold."
    rule = "UB-23"

    def __init__(self, weapon: Weapon, kit: Kit) -> None:
        self.weapon, self.variant, self.label = weapon, weapon.name, f"Draw {weapon.name}"
        self.either_hand = weapon != kit.off and pairs(kit.main, weapon)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return Slot(SlotKind.CHOICE, "Into", ("main hand", _OFF_HAND)) if self.either_hand and not picks else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        if _OFF_HAND in picks:
            return Forecast(notes=("allows dual wielding",))
        edge = edge_of(battle, actor, lambda after: wield(after, actor, self.weapon), _TURNS_OF_USE, label=self.variant)
        return Forecast((edge,))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        wield(battle, actor, self.weapon, _OFF_HAND in picks)
        battle.emit(Did(actor, f"draws the {self.weapon.name}", rule=self.rule))


class Reload(_Handling):
    id = "reload"
    rule = "UB-24"

    def __init__(self, weapon: Weapon) -> None:
        self.weapon, self.variant, self.label = weapon, weapon.name, f"Reload {weapon.name}"
        self.help = "Load as many cartridges as your Dexterity." if weapon.revolver else "Load it to the full."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if not fired(battle, actor, self.weapon):
            return "it is full"
        return "no spare rounds" if spare(battle, actor, self.weapon) == 0 else super().blocked(battle, actor)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        turns = min(_TURNS_OF_USE, self.weapon.capacity)
        return Forecast((edge_of(battle, actor, lambda after: load(after, actor, self.weapon), turns, label="loaded"),))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        load(battle, actor, self.weapon)
        battle.emit(Did(actor, f"reloads the {self.weapon.name}", rule=self.rule))


def _at_hand(battle: Battle, who: str, item: str) -> bool:
    return gap(battle.squares[who], battle.units[who].size, battle.all(Prop)[item].squares[0], 1) <= 1


@attrs.frozen
class Stoop(Step):
    who: str
    item: str

    def run(self, battle: Battle) -> None:
        dropped = battle.find(self.item, Dropped)
        if dropped and battle.standing(self.who) and _at_hand(battle, self.who, self.item):
            battle.erase(self.item)
            take(battle, self.who, dropped)
            battle.emit(Did(self.who, f"picks up the {dropped.weapon.name}", rule="UB-23"))


class PickUp(_Handling):
    id = "pick_up"
    label = "Pick up a weapon"
    help = "Take one from the floor into your hand, walking to it first if need be."
    rule = "UB-23"

    def _path(self, view: Battle, actor: str, item: str) -> Path:
        if _at_hand(view, actor, item) or view.health[actor].hp <= 0:
            return ()
        return path_beside(view, actor, view.all(Prop)[item].squares[0])

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        near = [
            item for item in battle.all(Dropped) if _at_hand(battle, actor, item) or self._path(battle, actor, item)
        ]
        return Slot(SlotKind.ITEM, "Weapon", near, "none within your move")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        dropped, path = battle.all(Dropped)[picks[0]], self._path(battle, actor, picks[0])
        armed = edge_of(battle, actor, lambda after: take(after, actor, dropped), _TURNS_OF_USE, 1, dropped.weapon.name)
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
        battle.push(Stoop(actor, picks[0]))
