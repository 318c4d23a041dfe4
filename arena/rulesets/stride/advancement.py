"""What a hero can gain between the fights of a campaign."""

from collections.abc import Iterator

from attrs import evolve

from arena.kit import Improvement
from arena.rulesets.stride.abilities import loadout_for
from arena.rulesets.stride.data import InflictedCondition
from arena.rulesets.stride.sheet import MOST_HP, MOST_MULTIPLIER, MOST_STAT, Sheet

_STAFF_STEP = 0.25
_BEST_SHIELD = 3
_FROST_RUNE = InflictedCondition("slowed", 3)


def _gear(sheet: Sheet) -> Iterator[Improvement]:
    if sheet.weapons:
        first, *others = sheet.weapons
        if first.multiplier > 1 and first.multiplier + _STAFF_STEP <= MOST_MULTIPLIER:
            better = evolve(first, multiplier=first.multiplier + _STAFF_STEP)
            words = f"Spells x{better.multiplier:g}."
            yield Improvement("gear", f"Runed {first.name}", words, evolve(sheet, weapons=(better, *others)))
        else:
            better = evolve(first, damage=first.damage + 1)
            words = f"{better.damage} damage."
            yield Improvement("gear", f"Finer {first.name}", words, evolve(sheet, weapons=(better, *others)))
        if first.multiplier == 1 and not first.push and not first.leaves:
            for name, does, better in (
                ("Thunderstone", "driven back 2 squares", evolve(first, push=2)),
                ("Frost rune", str(_FROST_RUNE), evolve(first, leaves=_FROST_RUNE)),
            ):
                words = f"Whoever your {first.name} hits is {does}."
                yield Improvement("gear", name, words, evolve(sheet, weapons=(better, *others)))
    if sheet.armour < MOST_STAT:
        yield Improvement("gear", "Better armour", "Armour +1.", evolve(sheet, armour=sheet.armour + 1))
    if sheet.shield < _BEST_SHIELD:
        name = "Broader shield" if sheet.shield else "Buckler"
        yield Improvement("gear", name, "Blows and shots at you are 1 harder.", evolve(sheet, shield=sheet.shield + 1))
    if sheet.walk < MOST_STAT:
        yield Improvement("gear", "Light boots", "Walk +1, and so Run +2.", evolve(sheet, walk=sheet.walk + 1))


def _training(sheet: Sheet) -> Iterator[Improvement]:
    loadout = loadout_for(sheet, 0)
    main = next((ability for ability in loadout.spells if ability.percent > 100), loadout.weapon)
    name, skill = main.skill, sheet.skill(main.skill)
    if skill.score > 0:
        skills = {**sheet.skills, name: evolve(skill, score=skill.score - 1)}
        words = f"Score {skill.score - 1}: every roll with it is 1 easier."
        yield Improvement("training", f"Practise {name}", words, evolve(sheet, skills=skills))
    gain = max(2, sheet.hp // 7)
    if sheet.hp + gain <= MOST_HP:
        yield Improvement("training", "Endurance", f"Hit points +{gain}.", evolve(sheet, hp=sheet.hp + gain))
    if max(sheet.run_level, sheet.physique) + 2 <= MOST_STAT:
        stronger = evolve(sheet, run_level=sheet.run_level + 1, physique=sheet.physique + 2)
        yield Improvement("training", "Sprinting", "Run level +1 and Physique +2.", stronger)


def improvements(sheet: Sheet) -> Iterator[Improvement]:
    """The gear and the training that this sheet can be given."""
    yield from _gear(sheet)
    yield from _training(sheet)
