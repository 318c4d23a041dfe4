"""The opposed rolls of an attack: which traits each side adds (TE-4 to TE-12), and the dice."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache, reduce
from typing import NamedTuple

import attrs

from arena.kit import Check, Cover, Dice, Formula, Modifier, Odds, odds_of
from arena.kit.dice import Distribution
from arena.rulesets.temperament.sheet import Kind, Sheet, Weapon

VISION_BONUS = 2
SHAKEN_PENALTY = 1


@attrs.frozen
class _Traits:
    rule: str
    verb: str
    attacker: tuple[str, ...]
    defender: tuple[str, ...]


class Manner(Enum):
    """The five kinds of attack (TE-3), and the traits that decide whether each one hits."""

    direct = _Traits("TE-4", "strikes", ("emotivity", "agility"), ("emotivity", "agility"))
    feint = _Traits("TE-5", "feints at", ("primarity", "flexibility"), ("primarity", "flexibility"))
    shot = _Traits("TE-6", "shoots", ("non_emotivity", "strength"), ("activity", "agility", "shield"))
    mechanical = _Traits("TE-7", "fires at", ("non_emotivity",), ("activity", "agility", "shield"))
    machine = _Traits("TE-8", "fires the {} at", ("non_emotivity", "strength"), ("activity", "agility"))

    # Members are singletons, and the caches hash them at every forecast.
    __hash__ = object.__hash__


MELEE = (Manner.direct, Manner.feint)
SIGHTED = (Manner.shot, Manner.mechanical)
MANNERS = {
    Kind.MELEE: MELEE,
    Kind.SHOT: (Manner.shot,),
    Kind.MECHANICAL: (Manner.mechanical,),
    Kind.MACHINE: (Manner.machine,),
}


class Party(NamedTuple):
    """One side of an attack. A plain tuple, since the caches key on it."""

    sheet: Sheet
    held: int = 0
    shaken: bool = False


class Blow(NamedTuple):
    """Each pair of totals, before its dice."""

    attack: int
    defence: int
    force: int
    toughness: int
    hit: bool = False
    damage: int = 0


@lru_cache(maxsize=256)
def d6_plus(bonus: int) -> Distribution:
    """Rolled whole, so that the log shows the totals that were compared."""
    return Formula(((1, 6),), bonus).distribution


def prevails(totals: tuple[int, int], dice: Dice, labels: tuple[str, str] = ("attack", "defence")) -> bool:
    """The first must come out above the second: a tie misses."""
    return dice.roll(d6_plus(totals[0]), labels[0]) > dice.roll(d6_plus(totals[1]), labels[1])


def to_hit(blow: Blow, dice: Dice) -> Blow:
    # The first pair is dropped once rolled, so that all of them share the odds of the damage.
    return Blow(0, 0, blow.force, blow.toughness, prevails((blow.attack, blow.defence), dice))


def to_wound(blow: Blow, dice: Dice) -> Blow:
    if not blow.hit:
        return blow
    lost = dice.roll(d6_plus(blow.force), "force") - dice.roll(d6_plus(blow.toughness), "toughness")
    return Blow(0, 0, 0, 0, True, max(0, lost))


STAGES = (to_hit, to_wound)


def trait_name(stat: str) -> str:
    return stat if stat in ("shield", "armour") else stat.replace("non_", "non-").replace("_", " ").capitalize()


def traits(sheet: Sheet, stats: tuple[str, ...], rule: str) -> Iterator[Modifier]:
    return (Modifier(getattr(sheet, stat), trait_name(stat), rule) for stat in stats)


def total(name: str, *modifiers: Modifier, form: str = "d6 + {}") -> Check:
    return Check(name, sum(one.amount for one in modifiers), form, tuple(one for one in modifiers if one.amount))


def toughness(sheet: Sheet, rule: str) -> Check:
    return total("toughness", *traits(sheet, ("physical_defence", "resistance", "armour"), rule))


def vision_band(sheet: Sheet, distance: int) -> int:
    """1 inside its vision area, 0 on the ring, -1 beyond (TE-9)."""
    return (distance < sheet.vision) - (distance > sheet.vision)


def _attack(attacker: Party, weapon: Weapon, manner: Manner, band: int) -> Check:
    rule = manner.value.rule
    check = total(
        "attack",
        Modifier(weapon.precision, "precision", rule),
        *traits(attacker.sheet, manner.value.attacker, rule),
        Modifier(-SHAKEN_PENALTY * attacker.shaken, "shaken"),
    )
    if manner not in SIGHTED:
        return check
    where = {1: "inside vision", 0: "on the vision ring", -1: "beyond vision"}[band]
    vision = Modifier(VISION_BONUS * band, where, "TE-9")
    return attrs.evolve(check, value=check.value + vision.amount, modifiers=(*check.modifiers, vision))


def _defence(defender: Party, manner: Manner, cover: Cover) -> Check:
    rule, melee = manner.value.rule, manner in MELEE
    return total(
        "defence",
        Modifier(defender.sheet.weapon(defender.held).defence * melee, "weapon defence", rule),
        *traits(defender.sheet, manner.value.defender, rule),
        Modifier(0 if melee else int(cover), cover.label, "TE-10"),
        Modifier(-SHAKEN_PENALTY * defender.shaken, "shaken"),
    )


class Contest(NamedTuple):
    """One creature's attack on another, ready to roll."""

    blow: Blow
    odds: Odds
    """Of all the weapon's blows together."""
    checks: tuple[Check, ...]
    rule: str


@lru_cache(maxsize=8192)
def contest(attacker: Party, weapon: Weapon, manner: Manner, defender: Party, band: int, cover: Cover) -> Contest:
    rule, muscle = ("TE-11", ("physical_attack", "strength")) if manner in MELEE else ("TE-12", ())
    checks = (
        _attack(attacker, weapon, manner, band),
        _defence(defender, manner, cover),
        total("force", *traits(attacker.sheet, muscle, rule), Modifier(weapon.attack, "weapon attack", rule)),
        toughness(defender.sheet, rule),
    )
    blow = Blow(checks[0].value, checks[1].value, checks[2].value, checks[3].value)
    cited = (manner.value.rule, "TE-9" * (manner in SIGHTED), "TE-10" * bool(cover and manner not in MELEE), rule)
    odds = reduce(Odds.then, [odds_of(STAGES, blow)] * weapon.blows)
    return Contest(blow, odds, checks, " ".join(filter(None, cited)))


@lru_cache(maxsize=16384)
def expected(attacker: Party, weapon: Weapon, defender: Party, distance: int, cover: Cover) -> float:
    """The damage of the weapon's best kind of attack, or 0 out of its range."""
    if not weapon.span[0] <= distance <= weapon.span[1]:
        return 0.0
    band = vision_band(attacker.sheet, distance)
    return max(contest(attacker, weapon, manner, defender, band, cover).odds.mean for manner in MANNERS[weapon.kind])
