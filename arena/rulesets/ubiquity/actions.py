"""Which manoeuvres a creature is offered, given its sheet and what it holds."""

from collections.abc import Iterator
from functools import lru_cache

from arena.kit import Action
from arena.rulesets.ubiquity import attack_types as types
from arena.rulesets.ubiquity.attacks import Aim, AimedShot, Attack, Charge, Finish
from arena.rulesets.ubiquity.defences import TotalDefence
from arena.rulesets.ubiquity.equipment import Equipment, ready_weapons
from arena.rulesets.ubiquity.knacks import knack_action
from arena.rulesets.ubiquity.movement import Run, Sprint, Stand
from arena.rulesets.ubiquity.multi_attacks import Blast, DualWield, Strafe
from arena.rulesets.ubiquity.sheet import UNARMED, Sheet, Weapon
from arena.rulesets.ubiquity.weapons import Draw, Reload
from arena.rulesets.ubiquity.wrestling import Disarm, Grapple, ItemShot, Push, Throw, Trip


def _shots(sheet: Sheet, gun: Weapon) -> Iterator[Attack]:
    if gun.rate != "auto":
        yield from (AimedShot(types.AIMED_SHOT, sheet, gun), Aim(sheet, gun))
    if gun.rate != "single":
        yield Attack(types.RAPID_FIRE, sheet, gun)
    if gun.rate == "auto":
        yield from (Attack(types.BURST, sheet, gun), Attack(types.FULL_AUTO, sheet, gun))
        yield Strafe(types.STRAFE, sheet, gun)


def _attacks_with(sheet: Sheet, weapon: Weapon) -> Iterator[Action]:
    """Every way of attacking with one weapon."""
    if weapon.blast:
        yield Blast(sheet, weapon)
        return
    for how in (types.ATTACK, types.TOTAL_ATTACK, types.CAUTIOUS_ATTACK):
        yield Attack(how, sheet, weapon, milder=how is not types.TOTAL_ATTACK)
    if weapon.ranged:
        yield from (one for one in _shots(sheet, weapon) if not 0 < weapon.capacity < one.attack_type.rounds)
    else:
        yield from (Attack(types.FLURRY, sheet, weapon), Charge(types.CHARGE, sheet, weapon))
        yield Disarm(types.DISARM, sheet, weapon)
    yield from (Attack(how, sheet, weapon, milder=how is not types.VITAL_SHOT) for how in types.CALLED_SHOTS)
    yield from (ItemShot(types.ITEM_SHOT, sheet, weapon), Finish(sheet, weapon))


@lru_cache(maxsize=256)
def manoeuvres_for(sheet: Sheet, equipment: Equipment) -> tuple[Action, ...]:
    """The first ready weapon has every manoeuvre. The rest, bare hands among them, have only what it lacks."""
    first, *others = ready_weapons(equipment)
    actions = list(_attacks_with(sheet, first))
    if equipment.main and equipment.off:
        actions.append(DualWield(sheet, equipment.main, equipment.off))
    for weapon in others:
        if weapon is not UNARMED and (first.blast or weapon.blast or weapon.ranged != first.ranged):
            actions += _attacks_with(sheet, weapon)
        else:
            actions.append(Attack(types.ATTACK, sheet, weapon))
    if others:
        actions.append(Disarm(types.DISARM, sheet, UNARMED))
        if not any(action.id == types.CHARGE.id for action in actions):
            actions.append(Charge(types.CHARGE, sheet, UNARMED))
    actions += (Trip(types.TRIP, sheet), Throw(types.THROW, sheet))
    actions += (Grapple(types.GRAPPLE, sheet), Push(types.PUSH, sheet))
    actions += (knack_action(knack, sheet) for knack in sheet.knacks)
    actions += (Reload(one) for one in dict.fromkeys((first, equipment.off, *others)) if one and one.capacity)
    actions += (Draw(one, equipment) for one in equipment.carried if one != equipment.main and not one.natural)
    actions += (TotalDefence(), Run(), Sprint(), Stand())
    groups = list(dict.fromkeys(action.group for action in actions))
    return tuple(sorted(actions, key=lambda action: groups.index(action.group)))
