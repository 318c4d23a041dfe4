"""A sheet and a creature's state, in words for the screen."""

from collections.abc import Iterator

from arena.kit import Battle, Gauge, Tag
from arena.rulesets.stride.abilities import loadout_for, weapon_ability
from arena.rulesets.stride.movement import movement_left
from arena.rulesets.stride.sheet import Sheet
from arena.rulesets.stride.spells import MOST_RAISED, raised_by
from arena.rulesets.stride.state import Equipment, MoveState, Posture, loadout_of, stats_of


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


def gauges(battle: Battle, who: str) -> Iterator[Gauge]:
    if battle.turn.actor == who:
        posture, spent = stats_of(battle, who).posture, battle.turn.spent
        left = movement_left(battle, who).points
        yield Gauge("walk", min(left, max(0, posture.walk - spent)), posture.walk, lasting=False)
        yield Gauge("run", left, posture.run, lasting=False)
    if any(spell.raises for spell in loadout_of(battle, who).spells):
        yield Gauge("dead", MOST_RAISED - raised_by(battle, who), MOST_RAISED)


def tags(battle: Battle, who: str) -> Iterator[Tag]:
    posture, equipment = stats_of(battle, who).posture, battle.get(who, Equipment)
    weapon = loadout_of(battle, who).weapon
    if posture.weaving:
        yield Tag(f"on the move +{posture.walk + posture.sheet.run_level}", "good", "ST-6")
    elif posture.moved > 1:
        yield Tag(f"moving +{posture.moved // 2}", "good", "ST-5")
    if battle.get(who, MoveState).off_balance:
        yield Tag("off balance", "bad", "ST-6")
    if battle.turn.actor == who and battle.turn.spent > posture.walk:
        yield Tag("running", "bad", "ST-3")
    yield Tag(f"{weapon.name} empty", "bad", "ST-10") if equipment.wait(weapon) else Tag(weapon.name)
    for spell, _ in equipment.recovering:
        yield Tag(f"{spell} spent", "bad", "ST-13")
