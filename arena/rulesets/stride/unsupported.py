"""The keys of a sheet that are legal but can have no effect, for `arena check` to report."""

from collections.abc import Iterator

from arena.rulesets.stride.abilities import BRAWLING, loadout_for, weapon_ability
from arena.rulesets.stride.data import SPELLS
from arena.rulesets.stride.sheet import Sheet


def unsupported(sheet: Sheet) -> Iterator[str]:
    """Each such key, with the reason."""
    spells = loadout_for(sheet, 0).spells
    for ability in (*(weapon_ability(sheet, weapon) for weapon in sheet.weapons), *spells):
        if ability.unusable:
            yield f"{ability.name} ({ability.unusable})"
    for weapon in sheet.weapons:
        if weapon.multiplier != 1 and not spells:
            yield f"{weapon.name}: multiplier (it has no spells)"
        elif weapon.multiplier != round(weapon.multiplier, 2):
            yield f"{weapon.name}: multiplier {weapon.multiplier:g} (only two decimals count)"
        if weapon.reload == 1 and not weapon.level:
            yield f"{weapon.name}: reload (everyone has twice level 0, which halves 1 turn to none)"
    used = {BRAWLING, *(weapon.skill for weapon in sheet.weapons), *(spell.school for spell in SPELLS.values())}
    for name in sheet.skills:
        if name not in used:
            yield f"skill {name} (neither a school of magic nor the skill of one of its weapons)"
