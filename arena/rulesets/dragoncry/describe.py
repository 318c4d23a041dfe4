"""Sheets, weapons, spells and a creature's state, in words for the screen."""

from collections.abc import Iterator

from arena.kit import Battle, Gauge, Tag
from arena.rulesets.dragoncry.attack_profiles import CHARGE_DISTANCE, SKILL_DAMAGE
from arena.rulesets.dragoncry.checks import Attribute
from arena.rulesets.dragoncry.data import CONDITIONS, SPELLS, STANCES, Spell, plural
from arena.rulesets.dragoncry.sheet import ANY_RANGE, Sheet, Skill, Weapon
from arena.rulesets.dragoncry.state import (
    Casting,
    Experience,
    Stamina,
    braking,
    mana_left,
    stats_for,
    stats_of,
    support_for,
)

_SKILL_APPLIES = {Skill.FLANKER: "on a target beside an ally", Skill.CHARGER: f"after moving {CHARGE_DISTANCE} squares"}


def describe_weapon(weapon: Weapon) -> str:
    details = (
        weapon.ranged and f"aim {weapon.aim}",
        f"to hit {weapon.to_hit:+d}",
        f"{weapon.damage}{' + Strength' if weapon.adds_strength else ''}",
        weapon.blows > 1 and f"{weapon.blows} blows",
        weapon.ranged and weapon.range < ANY_RANGE and f"range {weapon.range}",
        weapon.reloads and "reloads",
        weapon.rider and str(weapon.rider),
    )
    return f"{weapon.name} ({', '.join(detail for detail in details if detail)})"


def describe_spell(spell: Spell) -> str:
    if spell.summons:
        return f"{plural(spell.count, spell.summons)} serve you for {plural(spell.lasts, 'turn')}"
    whom = {
        "enemy": f"All within {spell.radius} of an enemy" if spell.radius else "An enemy",
        "ally": "You or an ally",
        "cone": "All in a cone",
        "line": "All in a line",
        "foes": "Every enemy",
        "friends": "You and every ally",
    }[spell.aim]
    does = (
        spell.damage and f"{spell.damage} + half Intelligence damage",
        spell.leeches and "half of which heals you",
        spell.heals and f"heals {spell.heals} + half Intelligence",
        spell.inflicts and f"{spell.inflicts} for {plural(spell.lasts, 'turn')} ({CONDITIONS[spell.inflicts]})",
    )
    save = f"; {spell.save.title()} saves" if spell.save else ""
    return f"{whom}, range {spell.range}: {', '.join(part for part in does if part)}{save}"


def _skills(sheet: Sheet) -> Iterator[str]:
    for skill in sheet.skills:
        yield f"{skill.title()}: +{SKILL_DAMAGE[skill]} melee damage {_SKILL_APPLIES[skill]}"
    for name, difficulty in (("Deflect", sheet.deflect), ("Disarm", sheet.disarm)):
        if difficulty:
            yield f"{name}: a reaction, on {difficulty} or more"
    if sheet.regeneration:
        yield f"Regains {sheet.regeneration} health a turn"
    if sheet.immune:
        yield f"Never {' or '.join(sheet.immune)}"


def describe(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """A sheet as headings and their text."""
    stats = stats_for(sheet, None, ())
    yield "Attributes", ", ".join(f"{name.title()} {getattr(sheet, name)}" for name in Attribute)
    yield "Health", str(sheet.hp)
    armour = f"{sheet.armour}, with a shield" if sheet.shield else str(sheet.armour)
    yield "Armour", f"{armour} (Agility -{sheet.burden})" if sheet.burden else armour
    yield "Move", f"{stats.full_move}, or {stats.half_move} and an action{', flying' if sheet.flying else ''}"
    yield from (((one.used_discipline or "natural").title(), describe_weapon(one)) for one in sheet.weapons)
    for stance in (STANCES[name] for name in sheet.stances):
        yield "Stance", f"{stance.title}: {stance}" + (f" (needs {stance.gear})" if stance.gear else "")
    if sheet.spells:
        yield "Mana", str(sheet.mana)
    for spell in (SPELLS[name] for name in sheet.spells):
        yield "Spell", f"{spell.title} ({spell.mana} mana, {plural(spell.turns, 'turn')}). {describe_spell(spell)}"
    yield from (("Skill", line) for line in _skills(sheet))
    yield "Worth", f"{sheet.worth} experience"


def gauges(battle: Battle, who: str) -> Iterator[Gauge]:
    sheet = battle.sheets[who]
    if sheet.mana:
        yield Gauge("mana", mana_left(battle, who), sheet.mana)
    if stamina := battle.find(who, Stamina):
        yield Gauge("breath", sheet.constitution - stamina.runs, sheet.constitution, lasting=False)


def tags(battle: Battle, who: str) -> Iterator[Tag]:
    stats = stats_of(battle, who)
    for weapon in stats.held:
        unloaded = weapon.name in stats.equipment.unloaded
        yield Tag(f"{weapon.name} (empty)", "bad", "DC-14") if unloaded else Tag(weapon.name)
    if stats.equipment.lost and not stats.held:
        yield Tag("disarmed", "bad", "DC-16")
    if stats.stance:
        yield Tag(stats.stance.title, "good", "DC-24")
    if bonus := support_for(battle, who)[0]:
        yield Tag(f"support +{bonus}", "good", "DC-25")
    if braking(battle, who):
        yield Tag("running", "plain", "DC-11")
    if casting := battle.find(who, Casting):
        yield Tag(f"casting {SPELLS[casting.spell].title}", "good", "DC-21")
    if points := battle.get(who, Experience).points:
        yield Tag(f"experience {points}", "plain", "DC-6")
