"""Which manoeuvres a creature has, with what it holds."""

from collections.abc import Iterator
from functools import lru_cache

from arena.kit import Action
from arena.rulesets.ubiquity import techniques as t
from arena.rulesets.ubiquity.footwork import Run, Sprint, Stand, TotalDefence
from arena.rulesets.ubiquity.handling import Draw, Reload
from arena.rulesets.ubiquity.kit import Kit, ready
from arena.rulesets.ubiquity.knacks import use_of
from arena.rulesets.ubiquity.sheet import UNARMED, Sheet, Weapon
from arena.rulesets.ubiquity.strikes import Aim, AimedShot, Charge, Finish, Strike
from arena.rulesets.ubiquity.volleys import Blast, DualWield, Strafe
from arena.rulesets.ubiquity.wrestling import Disarm, Grapple, ItemShot, Push, Throw, Trip


def _gunplay(sheet: Sheet, gun: Weapon) -> Iterator[Strike]:
    if gun.rate != "auto":
        yield from (AimedShot(t.AIMED_SHOT, sheet, gun), Aim(sheet, gun))
    if gun.rate != "single":
        yield Strike(t.RAPID_FIRE, sheet, gun)
    if gun.rate == "auto":
        yield from (Strike(t.BURST, sheet, gun), Strike(t.FULL_AUTO, sheet, gun), Strafe(t.STRAFE, sheet, gun))


def _with(sheet: Sheet, weapon: Weapon) -> Iterator[Action]:
    """Every way of attacking with one weapon."""
    if weapon.blast:
        yield Blast(sheet, weapon)
        return
    yield from (
        Strike(how, sheet, weapon, how is not t.TOTAL_ATTACK) for how in (t.ATTACK, t.TOTAL_ATTACK, t.CAUTIOUS_ATTACK)
    )
    if weapon.ranged:
        yield from (one for one in _gunplay(sheet, weapon) if not 0 < weapon.capacity < one.technique.rounds)
    else:
        yield from (Strike(t.FLURRY, sheet, weapon), Charge(t.CHARGE, sheet, weapon), Disarm(t.DISARM, sheet, weapon))
    yield from (Strike(how, sheet, weapon, how is not t.VITAL_SHOT) for how in t.CALLED_SHOTS)
    yield from (ItemShot(t.ITEM_SHOT, sheet, weapon), Finish(sheet, weapon))


@lru_cache(maxsize=256)
def repertoire(sheet: Sheet, kit: Kit) -> tuple[Action, ...]:
    """The first ready weapon has every manoeuvre. The rest, bare hands among them, have only what it lacks."""
    first, *others = ready(kit)
    actions = list(_with(sheet, first))
    if kit.main and kit.off:
        actions.append(DualWield(sheet, kit.main, kit.off))
    for weapon in others:
        if weapon is not UNARMED and (first.blast or weapon.blast or weapon.ranged != first.ranged):
            actions += _with(sheet, weapon)
        else:
            actions.append(Strike(t.ATTACK, sheet, weapon))
    if others:
        actions.append(Disarm(t.DISARM, sheet, UNARMED))
        if not any(action.id == t.CHARGE.id for action in actions):
            actions.append(Charge(t.CHARGE, sheet, UNARMED))
    actions += (Trip(t.TRIP, sheet), Throw(t.THROW, sheet), Grapple(t.GRAPPLE, sheet), Push(t.PUSH, sheet))
    actions += (use_of(knack, sheet) for knack in sheet.knacks)
    actions += (Reload(one) for one in dict.fromkeys((first, kit.off, *others)) if one and one.capacity)
    actions += (Draw(one, kit) for one in kit.carried if one != kit.main and not one.natural)
    actions += (TotalDefence(), Run(), Sprint(), Stand())
    groups = list(dict.fromkeys(action.group for action in actions))
    return tuple(sorted(actions, key=lambda action: groups.index(action.group)))
