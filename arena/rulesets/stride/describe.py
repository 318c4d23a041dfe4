"""A sheet in words."""

from collections.abc import Iterator

from arena.rulesets.stride.abilities import loadout_for, weapon_ability
from arena.rulesets.stride.sheet import Sheet
from arena.rulesets.stride.state import Posture


def describe(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """A sheet as headings and their text."""
    flies = ", flies" if sheet.flying else ""
    regains = f", regains {sheet.regeneration} a turn" if sheet.regeneration else ""
    yield "Body", f"{sheet.hp} hit points{regains}, Physique {sheet.physique}"
    yield "Movement", f"Walk {sheet.walk}, Run {Posture(sheet).run} (run level {sheet.run_level}){flies}"
    yield "Defence", f"armour {sheet.armour}, shield {sheet.shield}"
    skills = (f"{name} score {skill.score} level {skill.level}" for name, skill in sheet.skills.items())
    yield "Skills", "; ".join(skills) or "none"
    for weapon in sheet.weapons:
        staff = "" if weapon.multiplier == 1 else f", spells x{weapon.multiplier:g}"
        yield weapon.name, f"{weapon.skill} level {weapon.level}: {weapon_ability(sheet, weapon)}{staff}"
    for spell in loadout_for(sheet, 0).spells:
        yield spell.name, f"{spell.skill} spell: {spell}"
