"""The keys of a sheet that are legal but can have no effect, for `arena check` to report."""

from collections.abc import Iterator

import attrs

from arena.rulesets.ubiquity.attack_types import ATTACK_TYPES
from arena.rulesets.ubiquity.equipment import can_dual_wield
from arena.rulesets.ubiquity.sheet import Knack, Sheet, Weapon

_LEAST_ROUNDS = {"semi": ATTACK_TYPES["rapid_fire"].rounds, "auto": ATTACK_TYPES["burst"].rounds}


def unsupported(sheet: Sheet) -> Iterator[str]:
    """Each such key, with the reason."""
    for weapon in sheet.weapons:
        yield from _given(weapon, _dead_weapon_keys(sheet, weapon))
    for knack in sheet.knacks:
        yield from _given(knack, {"range": knack.effect == "raise" and "the dead rise beside the user"})
    if "ambidexterity" in sheet.talents and not any(can_dual_wield(a, b) for a in sheet.weapons for b in sheet.weapons):
        yield "ambidexterity (needs two one-handed weapons)"
    if sheet.shield and not sheet.rating("melee"):
        yield "shield (a parry needs Melee, and its dice belong in armour)"
    used = [one.skill for one in sheet.weapons] + [one.skill for one in sheet.knacks]
    for skill in ("leadership", "medicine"):
        if skill in sheet.skills and skill not in used:
            yield f"skill {skill} (no knack or weapon uses it)"


def _dead_weapon_keys(sheet: Sheet, weapon: Weapon) -> dict[str, str | bool]:
    unloaded, natural = not weapon.capacity and "needs capacity", weapon.natural and "a natural weapon is never held"
    single = "only a weapon that shoots at one target has a rate" if weapon.blast or not weapon.ranged else False
    least = _LEAST_ROUNDS.get(weapon.rate, 0)
    paired = any(can_dual_wield(main, weapon) for main in sheet.weapons)
    return {
        "spare": unloaded,
        "revolver": unloaded,
        "rate": single or (0 < weapon.capacity < least and f"needs a capacity of {least}"),
        "off_hand": not paired and "needs another weapon, and both one-handed and without a blast",
        "size": natural,
        "defence": natural,
    }


def _given(item: Weapon | Knack, reasons: dict[str, str | bool]) -> Iterator[str]:
    """Those of the dead keys that differ from their defaults."""
    defaults = attrs.fields_dict(type(item))
    for key, reason in reasons.items():
        if reason and getattr(item, key) != defaults[key].default:
            yield f"{item.name}: {key} ({reason})"
