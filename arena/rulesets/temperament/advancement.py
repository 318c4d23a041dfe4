"""What a hero can gain between the fights of a campaign."""

from collections.abc import Iterator
from typing import Literal

from attrs import evolve

from arena.kit import Improvement
from arena.rulesets.temperament.rolls import trait_name
from arena.rulesets.temperament.sheet import MOST_HP, MOST_STAT, Sheet, WeaponKind


def _raise_stats(kind: Literal["gear", "training"], name: str, sheet: Sheet, **gains: int) -> Iterator[Improvement]:
    stats = {stat: getattr(sheet, stat) + gain for stat, gain in gains.items()}
    if all(value <= (MOST_HP if stat == "hp" else MOST_STAT) for stat, value in stats.items()):
        told = (f"{'hit points' if stat == 'hp' else trait_name(stat)} +{gain}" for stat, gain in gains.items())
        words = ", ".join(told)
        yield Improvement(kind, name, f"{words[0].upper()}{words[1:]}.", evolve(sheet, **stats))


def _finer_weapon(sheet: Sheet) -> Iterator[Improvement]:
    weapon = sheet.weapon(0)
    for name, better in (
        ("Keener", evolve(weapon, attack=weapon.attack + 1)),
        ("Truer", evolve(weapon, precision=weapon.precision + 1)),
    ):
        if sheet.weapons and max(better.attack, better.precision) <= MOST_STAT:
            words = f"Precision {better.precision}, attack {better.attack}."
            yield Improvement(
                "gear", f"{name} {weapon.name}", words, evolve(sheet, weapons=(better, *sheet.weapons[1:]))
            )


def _runes(sheet: Sheet) -> Iterator[Improvement]:
    weapon = sheet.weapon(0)
    if sheet.weapons and not weapon.push and weapon.leaves == "nothing":
        for name, does, better in (
            ("Thunderstone", "driven back 2 squares", evolve(weapon, push=2)),
            ("Frost rune", "pinned for a turn", evolve(weapon, leaves="pinned")),
        ):
            words = f"Whoever your {weapon.name} wounds is {does}."
            yield Improvement("gear", name, words, evolve(sheet, weapons=(better, *sheet.weapons[1:])))


def improvements(sheet: Sheet) -> Iterator[Improvement]:
    yield from _finer_weapon(sheet)
    yield from _runes(sheet)
    yield from _raise_stats("gear", "Better armour", sheet, armour=1)
    if sheet.weapon(0).kind is WeaponKind.MELEE:
        yield from _raise_stats("gear", "Broader shield" if sheet.shield else "Buckler", sheet, shield=2)
        if sheet.emotivity + sheet.agility >= sheet.primarity + sheet.flexibility:
            yield from _raise_stats("training", "Fervour", sheet, emotivity=1)
        else:
            yield from _raise_stats("training", "Guile", sheet, primarity=1)
    else:
        yield from _raise_stats("gear", "Spyglass", sheet, vision=3)
        yield from _raise_stats("training", "Composure", sheet, non_emotivity=1)
    yield from _raise_stats("training", "Endurance", sheet, hp=max(2, sheet.hp // 7))
    yield from _raise_stats("training", "Rhetoric", sheet, ideological_attack=2, intellectual_attack=2)
