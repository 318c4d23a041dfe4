"""The keys of a sheet that are legal but can have no effect, for `arena check` to report."""

from collections.abc import Iterator

from arena.rulesets.dragoncry.attack_profiles import CHARGE_DISTANCE
from arena.rulesets.dragoncry.checks import NORMAL
from arena.rulesets.dragoncry.data import SPELLS, STANCES
from arena.rulesets.dragoncry.sheet import ANY_RANGE, Sheet, Skill, Weapon
from arena.rulesets.dragoncry.state import Equipment, stats_for


def unsupported(sheet: Sheet) -> Iterator[str]:
    """Each such key, with the reason."""
    start = stats_for(sheet, None, ())
    grips = [start, *(start.with_equipment(Equipment(weapon.name)) for weapon in start.carried)]
    for weapon in sheet.weapons:
        yield from (f"{weapon.name}: {problem}" for problem in _weapon_problems(weapon))
    for name in sheet.stances:
        if not any(grip.equipped_for(STANCES[name]) for grip in grips):
            yield f"stance {name} (needs {STANCES[name].gear})"
        elif name == sheet.stance and not start.stance:
            yield f"starting in stance {name} (needs {STANCES[name].gear} in hand)"
    for name in sheet.spells:
        if SPELLS[name].mana > sheet.mana:
            yield f"spell {name} (needs {SPELLS[name].mana} mana, has {sheet.mana})"
    if sheet.mana and not sheet.spells:
        yield "mana (it has no spells)"
    if all(weapon.ranged for weapon in start.carried):
        reactions = (name for name in ("deflect", "disarm") if getattr(sheet, name))
        yield from (f"{name} (needs a melee weapon that is not natural)" for name in reactions)
    if Skill.CHARGER in sheet.skills and start.half_move < CHARGE_DISTANCE:
        yield f"charger (it cannot move {CHARGE_DISTANCE} squares and still act)"


def _weapon_problems(weapon: Weapon) -> Iterator[str]:
    if not weapon.ranged and weapon.range not in (1, ANY_RANGE):
        yield "range (without aim it is a melee weapon)"
    if weapon.natural and weapon.two_handed:
        yield "two_handed (a natural weapon is never held)"
    if weapon.natural and weapon.discipline:
        yield "discipline (a natural weapon has no stances or tables)"
    if rider := weapon.rider:
        if not (rider.inflicts or rider.knockback or rider.weapon != "kept"):
            yield "rider (needs inflicts, knockback or weapon)"
        if rider.turns != 1 and not rider.inflicts:
            yield "rider turns (needs inflicts)"
        if rider.difficulty != NORMAL and not rider.save:
            yield "rider difficulty (needs save)"
