"""A sheet and a creature's state, in words for the screen."""

from collections.abc import Iterator

from arena.kit import Battle, Tag, condition
from arena.rulesets.temperament.argument import GROUNDS, argument_value, would_surrender
from arena.rulesets.temperament.rolls import trait_name
from arena.rulesets.temperament.sheet import Machine, Sheet
from arena.rulesets.temperament.state import ArgumentsHeard, Equipment

_TRAITS = {
    "Character": ("initiative", "activity", "emotivity", "non_emotivity", "primarity"),
    "Body": ("agility", "flexibility", "strength", "resistance"),
    "Fighting": ("physical_attack", "physical_defence", "armour", "shield"),
}


def describe(sheet: Sheet) -> Iterator[tuple[str, str]]:
    regrows = f", regains {sheet.regeneration} a turn" if sheet.regeneration else ""
    yield "Health", f"{sheet.hp} hit points{regrows}"
    yield "Range", f"{'flies' if sheet.flying else 'moves'} {sheet.move}, vision {sheet.vision}"
    for heading, stats in _TRAITS.items():
        yield heading, ", ".join(f"{trait_name(stat)} {getattr(sheet, stat)}" for stat in stats)
    roles = () if sheet.beast else ("attack",) if sheet.hero else ("attack", "defence")
    values = [str(argument_value(sheet, ground, role)) for role in roles for ground in GROUNDS]
    deaf = ["a beast, deaf to reason"] if sheet.beast else ["a hero, never swayed"] if sheet.hero else []
    yield "Argument", ", ".join((*values, *deaf))
    for weapon in sheet.weapons:
        yield weapon.name, f"{weapon.kind}: {weapon}"


def describe_machine(sheet: Machine) -> str:
    numbers = f"precision {sheet.precision}, attack {sheet.attack}, range {sheet.min_range}-{sheet.range}"
    return f"Anyone beside it can fire it: {numbers}."


def tags(battle: Battle, who: str) -> Iterator[Tag]:
    sheet, equipment = battle.sheets[who], battle.get(who, Equipment)
    weapon = sheet.weapon(equipment.held)
    yield Tag(f"{weapon.name} empty", "bad") if equipment.reload_left(weapon) else Tag(weapon.name)
    if not sheet.hero and not sheet.beast and would_surrender(battle, who):
        yield Tag("may surrender", "bad", "TE-16")
    elif battle.get(who, ArgumentsHeard).faltered and not condition(battle, who, "faltering"):
        yield Tag("has faltered", rule="TE-16")
