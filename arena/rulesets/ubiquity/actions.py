"""Which manoeuvres a creature is offered, given its sheet and what it holds."""

from collections.abc import Iterator
from functools import lru_cache

from arena.kit import Action
from arena.rulesets.ubiquity.attack_types import CALLED_SHOTS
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
        yield from (AimedShot("aimed_shot", sheet, gun), Aim(sheet, gun))
    if gun.rate != "single":
        yield Attack("rapid_fire", sheet, gun)
    if gun.rate == "auto":
        yield from (Attack("burst", sheet, gun), Attack("full_auto", sheet, gun))
        yield Strafe("strafe", sheet, gun)


def _attacks_with(sheet: Sheet, weapon: Weapon) -> Iterator[Action]:
    """Every way of attacking with one weapon."""
    if weapon.blast:
        yield Blast(sheet, weapon)
        return
    for how in ("attack", "total_attack", "cautious_attack"):
        yield Attack(how, sheet, weapon, milder=how != "total_attack")
    if weapon.ranged:
        yield from (one for one in _shots(sheet, weapon) if not 0 < weapon.capacity < one.attack_type.rounds)
    else:
        yield from (Attack("flurry", sheet, weapon), Charge("charge", sheet, weapon))
        yield Disarm("disarm", sheet, weapon)
    yield from (Attack(how, sheet, weapon, milder=how != "vital_shot") for how in CALLED_SHOTS)
    yield from (ItemShot("item_shot", sheet, weapon), Finish(sheet, weapon))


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
            actions.append(Attack("attack", sheet, weapon))
    if others:
        actions.append(Disarm("disarm", sheet, UNARMED))
        if not any(action.id == "charge" for action in actions):
            actions.append(Charge("charge", sheet, UNARMED))
    actions += (Trip("trip", sheet), Throw("throw", sheet))
    actions += (Grapple("grapple", sheet), Push("push", sheet))
    actions += (knack_action(knack, sheet) for knack in sheet.knacks)
    actions += (Reload(one) for one in dict.fromkeys((first, equipment.off, *others)) if one and one.capacity)
    actions += (Draw(one, equipment) for one in equipment.carried if one != equipment.main and not one.natural)
    actions += (TotalDefence(), Run(), Sprint(), Stand())
    groups = list(dict.fromkeys(action.group for action in actions))
    return tuple(sorted(actions, key=lambda action: groups.index(action.group)))
