"""Weapons changing hands: drawn, dropped, broken, picked up and reloaded (DC-8, DC-16, GR-7)."""

from functools import lru_cache

import attrs

from arena.kit import Battle, Did, Edge, Forecast, Picks, Purpose, Slot, SlotKind, Square, d
from arena.kit.grid import COMPASS, DIRECTIONS, Direction, gap, shifted
from arena.kit.props import Prop, PropKind, add_prop
from arena.rulesets.dragoncry.components import Arms, Dropped
from arena.rulesets.dragoncry.describe import weapon_line
from arena.rulesets.dragoncry.edges import edge_towards
from arena.rulesets.dragoncry.form import UNFAMILIAR, Form, as_captured, form_of
from arena.rulesets.dragoncry.lore import plural
from arena.rulesets.dragoncry.plans import EMPTY_RATE, LOADED_RATE
from arena.rulesets.dragoncry.sheet import Weapon
from arena.rulesets.dragoncry.turn import Act

WEAPON_GLYPH = ")"
_TURNS_OF_USE = 4
"""How long a change of weapon is reckoned to matter."""


def _rearm(battle: Battle, who: str, arms: Arms) -> None:
    """A stance ends for good when its gear leaves the hand (DC-24)."""
    stance = form_of(battle, who).stance
    battle.put(who, arms)
    if stance and not form_of(battle, who).stance:
        battle.put(who, attrs.evolve(arms, stance=""))
        battle.emit(Did(who, f"can no longer keep up {stance.title}", rule="DC-24"))


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(one for one in names if one != name)


def arms_without(arms: Arms, weapon: Weapon) -> Arms:
    captured = tuple(one for one in arms.captured if as_captured(one) != weapon)
    lost = (*arms.lost, weapon.name) if captured == arms.captured else arms.lost
    drawn = "" if arms.drawn == weapon.name else arms.drawn
    return Arms(drawn, lost, captured, _without(arms.unloaded, weapon.name), arms.stance)


def lose(battle: Battle, who: str, weapon: Weapon) -> None:
    _rearm(battle, who, arms_without(battle.get(who, Arms), weapon))


def _landing(battle: Battle, who: str, direction: Direction, squares: int) -> tuple[Square, int]:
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


def drop(battle: Battle, who: str, weapon: Weapon, rule: str = "DC-16") -> None:
    squares = battle.dice.roll(d(1, 3))
    direction = DIRECTIONS[battle.dice.roll(d(1, len(DIRECTIONS))) - 1]
    square, flown = _landing(battle, who, direction, squares)
    arms = battle.get(who, Arms)
    original = next((one for one in arms.captured if as_captured(one) == weapon), weapon)
    item = add_prop(battle, Prop(PropKind.ITEM, original.name, WEAPON_GLYPH, (square,)))
    battle.put(item, Dropped(original, battle.units[who].size, weapon.name not in arms.unloaded))
    where = f"skitters {plural(flown, 'square')} {COMPASS[direction]}" if flown else "lands underfoot"
    battle.emit(Did(who, f"drops the {weapon.name}, which {where}", rule=rule))
    lose(battle, who, weapon)


def unload(battle: Battle, who: str, weapon: Weapon) -> None:
    battle.put(who, _loading(battle.get(who, Arms), weapon.name, False))


@lru_cache(maxsize=1024)
def _loading(arms: Arms, name: str, loaded: bool) -> Arms:
    return attrs.evolve(arms, unloaded=_without(arms.unloaded, name) if loaded else (*arms.unloaded, name))


class _Handling(Act):
    """An action that changes only the actor's `Arms`."""

    group = "Gear"
    purpose = Purpose.PREPARE

    def arms_after(self, battle: Battle, actor: str, picks: Picks) -> Arms:
        raise NotImplementedError

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        after = form_of(battle, actor).armed(self.arms_after(battle, actor, picks))
        return Forecast((edge_towards(battle, actor, after, _TURNS_OF_USE, label=self.label.lower()),))


@lru_cache(maxsize=1024)
def _drawn(arms: Arms, name: str) -> Arms:
    return attrs.evolve(arms, drawn=name)


class Draw(_Handling):
    id = "draw"
    rule = "GR-7"

    def __init__(self, weapon: Weapon) -> None:
        self.variant, self.label = weapon.name, f"Draw {weapon.name}"
        self.help = f"Put away what is in hand, and take up the {weapon_line(weapon)}."

    def arms_after(self, battle: Battle, actor: str, picks: Picks) -> Arms:
        return _drawn(battle.get(actor, Arms), self.variant)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, f"draws the {self.variant}", rule=self.rule))
        _rearm(battle, actor, self.arms_after(battle, actor, picks))


class Reload(_Handling):
    id = "reload"
    help = "Make it ready for another shot."
    rule = "DC-14"

    def __init__(self, weapon: Weapon) -> None:
        self.variant, self.label = weapon.name, f"Reload {weapon.name}"

    def arms_after(self, battle: Battle, actor: str, picks: Picks) -> Arms:
        return _loading(battle.get(actor, Arms), self.variant, True)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        """One whole shot in the next turn, which `threat` spreads over several."""
        after = form_of(battle, actor).armed(self.arms_after(battle, actor, picks))
        shot = edge_towards(battle, actor, after, 1).attack / (LOADED_RATE - EMPTY_RATE)
        return Forecast((Edge(actor, shot, label="loaded"),))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, f"reloads the {self.variant}", rule=self.rule))
        battle.put(actor, self.arms_after(battle, actor, picks))


def _owns(form: Form, weapon: Weapon) -> bool:
    return weapon.name in form.arms.lost and weapon in form.sheet.weapons


def _can_wield(form: Form, item: Dropped) -> bool:
    if _owns(form, item.weapon):
        return True
    name = as_captured(item.weapon).name
    return item.size <= form.sheet.size and all(one.name != name for one in (*form.sheet.weapons, *form.carried))


class PickUp(_Handling):
    id = "pick_up"
    label = "Pick up"
    help = f"Take a weapon in hand from your square or one beside it. Another's is {UNFAMILIAR} harder to use."
    rule = "DC-8"

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        here, form, props = battle.squares[actor], form_of(battle, actor), battle.all(Prop)
        items = {
            item: dropped.weapon.name
            for item, dropped in battle.all(Dropped).items()
            if gap(here, form.sheet.size, props[item].squares[0], 1) <= 1 and _can_wield(form, dropped)
        }
        return Slot(SlotKind.ITEM, "Pick up", list(items), "no weapon for you within a square", items)

    def arms_after(self, battle: Battle, actor: str, picks: Picks) -> Arms:
        form, item = form_of(battle, actor), battle.all(Dropped)[picks[0]]
        arms, weapon = form.arms, item.weapon
        if _owns(form, weapon):
            arms = attrs.evolve(arms, lost=_without(arms.lost, weapon.name))
        else:
            arms, weapon = attrs.evolve(arms, captured=(*arms.captured, weapon)), as_captured(weapon)
        beside = weapon.off_hand and not any(one.two_handed or one.ranged for one in form.held)
        unloaded = arms.unloaded if item.loaded else (*arms.unloaded, weapon.name)
        return attrs.evolve(arms, drawn=arms.drawn if beside else weapon.name, unloaded=unloaded)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, f"snatches up the {battle.all(Prop)[picks[0]].name}", rule=self.rule))
        _rearm(battle, actor, self.arms_after(battle, actor, picks))
        battle.erase(picks[0])


PICK_UP = PickUp()
