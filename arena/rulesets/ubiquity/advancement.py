"""What a hero can gain between the fights of a campaign."""

from collections.abc import Iterator

from attrs import evolve

from arena.kit import Improvement, schema
from arena.rulesets.ubiquity.sheet import UNARMED, Knack, Sheet

_FIRST_AID_KIT = "first-aid kit"


def _finer_weapons(sheet: Sheet) -> Sheet:
    return evolve(sheet, weapons=tuple(evolve(one, damage=one.damage + 1) for one in sheet.weapons))


def _first_aid(sheet: Sheet) -> Sheet:
    uses = sum(knack.uses for knack in sheet.knacks if knack.name == _FIRST_AID_KIT)
    knacks = (
        *(knack for knack in sheet.knacks if knack.name != _FIRST_AID_KIT),
        Knack(_FIRST_AID_KIT, "heal", "medicine", 1, uses + 1),
    )
    return evolve(sheet, knacks=knacks, skills={**sheet.skills, "medicine": max(6, sheet.rating("medicine"))})


def _candidates(sheet: Sheet) -> Iterator[Improvement]:
    skill = (sheet.weapons[0] if sheet.weapons else UNARMED).skill
    practised = evolve(sheet, skills={**sheet.skills, skill: sheet.rating(skill) + 1})
    if sheet.weapons:
        yield Improvement("gear", "Finer weapons", "+1 die with every weapon.", _finer_weapons(sheet))
    if sheet.weapons and not (main := sheet.weapons[0]).effect:
        for name, does, better in (
            ("Thunderstone", "driven back", evolve(main, effect="knock_back")),
            ("Frost rune", "slowed", evolve(main, effect="slow")),
        ):
            words = f"Whoever your {main.name} deals 2 or more damage is {does}."
            yield Improvement("gear", name, words, evolve(sheet, weapons=(better, *sheet.weapons[1:])))
    yield Improvement("gear", "Better armour", "+1 defence die.", evolve(sheet, armour=sheet.armour + 1))
    yield Improvement("gear", "First-aid kit", "One more use of a kit that heals about 3.", _first_aid(sheet))
    yield Improvement("training", f"{skill.title()} drill", f"+1 {skill.title()}.", practised)
    nimble = evolve(sheet, dexterity=sheet.dexterity + 1)
    yield Improvement("training", "Footwork", "+1 Dexterity: defence, move and initiative.", nimble)
    yield Improvement("training", "Grit", "+2 Health.", evolve(sheet, toughness=sheet.toughness + 2))
    if "accuracy" not in sheet.talents:
        accurate = evolve(sheet, talents=(*sheet.talents, "accuracy"))
        yield Improvement("training", "Accuracy", "Called shots cost 2 dice less.", accurate)


def improvements(sheet: Sheet) -> Iterator[Improvement]:
    """Only those that leave a sheet which can be read back, so none past a stat's bounds."""
    for improvement in _candidates(sheet):
        try:
            schema.read(Sheet, schema.write(improvement.sheet))
        except schema.Faults:
            continue
        yield improvement
