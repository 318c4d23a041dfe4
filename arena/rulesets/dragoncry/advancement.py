"""What a hero can gain between the fights of a campaign."""

from collections.abc import Iterator

import attrs

from arena.kit import Improvement
from arena.rulesets.dragoncry.checks import Attribute
from arena.rulesets.dragoncry.data import SPELLS, Rider
from arena.rulesets.dragoncry.sheet import HIGHEST, MOST_HP, Sheet

_HEAVY_ARMOUR = 8
"""From here on, each point of armour would be worth far more than any other choice."""
_BEST_DEFLECT = 5
_NEXT_SPELL = {"fire_dart": "haste", "mend": "ward", "hex": "hold", "haste": "mend", "fireball": "lightning"}
"""The spell that can be learnt by whoever knows another."""
_RIDERS = {
    "Thunderstone": Rider(knockback=2, save=Attribute.STRENGTH, difficulty=18),
    "Frost rune": Rider("pinned", save=Attribute.CONSTITUTION, difficulty=18),
}


def _bounded_sum(value: int, by: int) -> int:
    return max(-HIGHEST, min(HIGHEST, value + by))


def _gear(sheet: Sheet) -> Iterator[tuple[str, str, Sheet]]:
    if sheet.weapons:
        main = sheet.weapons[0]
        more = max(1, round((main.damage.mean + (sheet.strength if main.adds_strength else 0)) / 8))
        keener = tuple(attrs.evolve(weapon, damage=weapon.damage + more) for weapon in sheet.weapons)
        yield "Masterwork arms", f"+{more} damage with every weapon.", attrs.evolve(sheet, weapons=keener)
        for name, rider in _RIDERS.items() if main.rider is None else ():
            runed = attrs.evolve(sheet, weapons=(attrs.evolve(main, rider=rider), *sheet.weapons[1:]))
            yield name, f"Whoever your {main.name} hits is {rider}.", runed
    if sheet.armour < _HEAVY_ARMOUR:
        yield "Finer armour", "+1 armour.", attrs.evolve(sheet, armour=sheet.armour + 1)
    padding = max(2, sheet.hp // 8)
    yield "Quilted coat", f"+{padding} health.", attrs.evolve(sheet, hp=min(MOST_HP, sheet.hp + padding))
    mending = _bounded_sum(sheet.regeneration, 1)
    yield "Troll-tooth charm", "Regain 1 more health a turn.", attrs.evolve(sheet, regeneration=mending)
    if sheet.spells:
        yield "Mana stone", "+5 mana.", attrs.evolve(sheet, mana=min(999, sheet.mana + 5))


def _training(sheet: Sheet) -> Iterator[tuple[str, str, Sheet]]:
    surer = tuple(
        attrs.evolve(
            one, to_hit=_bounded_sum(one.to_hit, -1), aim=None if one.aim is None else _bounded_sum(one.aim, -1)
        )
        for one in sheet.weapons
    )
    if surer:
        yield "Weapon drill", "Every weapon needs 1 less to aim and to hit.", attrs.evolve(sheet, weapons=surer)
    quicker = attrs.evolve(sheet, agility=_bounded_sum(sheet.agility, 4))
    yield "Footwork", "+4 Agility: a longer move, an earlier turn and a firmer zone of control.", quicker
    hardier = attrs.evolve(
        sheet,
        strength=_bounded_sum(sheet.strength, 1),
        constitution=_bounded_sum(sheet.constitution, 2),
        hp=min(MOST_HP, sheet.hp + 4),
    )
    yield "Hard marching", "+1 Strength, +2 Constitution and +4 health.", hardier
    if sheet.weapons and sheet.weapons[0].used_discipline and not sheet.weapons[0].ranged:
        needs = max(_BEST_DEFLECT, sheet.deflect - 1) if sheet.deflect else 11
        if not sheet.deflect or needs < sheet.deflect:
            yield "Parrying", f"Deflect a hit on {needs} or more, once a round.", attrs.evolve(sheet, deflect=needs)
    if sheet.spells:
        wiser = attrs.evolve(sheet, intelligence=_bounded_sum(sheet.intelligence, 4))
        yield "Study", "+4 Intelligence: spells do 2 more, and are 1 harder to resist.", wiser
    lesson = next(
        (new for known, new in _NEXT_SPELL.items() if known in sheet.spells and new not in sheet.spells), None
    )
    if lesson:
        title = SPELLS[lesson].title
        yield f"Learn {title}", f"Add {title} to your spells.", attrs.evolve(sheet, spells=(*sheet.spells, lesson))


def improvements(sheet: Sheet) -> Iterator[Improvement]:
    """The gear and the training that this sheet can be given."""
    yield from (Improvement("gear", *choice) for choice in _gear(sheet))
    yield from (Improvement("training", *choice) for choice in _training(sheet))
