"""The opposed rolls of an attack: which traits each side adds (TE-4 to TE-12), and the dice."""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache, reduce
from typing import NamedTuple

import attrs

from arena.kit import Check, Cover, Dice, Formula, Modifier, Odds, odds_of
from arena.kit.dice import Distribution
from arena.rulesets.temperament.sheet import Sheet, Weapon, WeaponKind

VISION_BONUS = 2
SHAKEN_PENALTY = 1
GUARDED_BONUS = 2


@attrs.frozen
class _Traits:
    """The traits that each side adds to hit, with the rule and the verb for the log."""

    rule: str
    verb: str
    attacker: tuple[str, ...]
    defender: tuple[str, ...]


class AttackType(Enum):
    """The five kinds of attack (TE-3), and the traits that decide whether each one hits."""

    direct = _Traits("TE-4", "strikes", ("emotivity", "agility"), ("emotivity", "agility"))
    feint = _Traits("TE-5", "feints at", ("primarity", "flexibility"), ("primarity", "flexibility"))
    shot = _Traits("TE-6", "shoots", ("non_emotivity", "strength"), ("activity", "agility", "shield"))
    mechanical = _Traits("TE-7", "fires at", ("non_emotivity",), ("activity", "agility", "shield"))
    machine = _Traits("TE-8", "fires the {} at", ("non_emotivity", "strength"), ("activity", "agility"))

    # Members are singletons, and the caches hash them at every forecast.
    __hash__ = object.__hash__


MELEE = (AttackType.direct, AttackType.feint)
USES_VISION = (AttackType.shot, AttackType.mechanical)
ATTACK_TYPES = {
    WeaponKind.MELEE: MELEE,
    WeaponKind.SHOT: (AttackType.shot,),
    WeaponKind.MECHANICAL: (AttackType.mechanical,),
    WeaponKind.MACHINE: (AttackType.machine,),
}


class Combatant(NamedTuple):
    """One side of an attack. A plain tuple, since the caches key on it."""

    sheet: Sheet
    held: int = 0
    shaken: bool = False
    guarded: bool = False


class AttackRoll(NamedTuple):
    """The value that `ATTACK_STAGES` pass along: each pair of totals before its dice, and the result so far."""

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


def wins_opposed_roll(totals: tuple[int, int], dice: Dice, labels: tuple[str, str] = ("attack", "defence")) -> bool:
    """The first must come out above the second: a tie misses."""
    return dice.roll(d6_plus(totals[0]), labels[0]) > dice.roll(d6_plus(totals[1]), labels[1])


def roll_to_hit(blow: AttackRoll, dice: Dice) -> AttackRoll:
    # The first pair is dropped once rolled, so that all of them share the odds of the damage.
    return AttackRoll(0, 0, blow.force, blow.toughness, wins_opposed_roll((blow.attack, blow.defence), dice))


def roll_damage(blow: AttackRoll, dice: Dice) -> AttackRoll:
    if not blow.hit:
        return blow
    lost = dice.roll(d6_plus(blow.force), "force") - dice.roll(d6_plus(blow.toughness), "toughness")
    return AttackRoll(0, 0, 0, 0, True, max(0, lost))


ATTACK_STAGES = (roll_to_hit, roll_damage)


def trait_name(stat: str) -> str:
    return stat if stat in ("shield", "armour") else stat.replace("non_", "non-").replace("_", " ").capitalize()


def traits(sheet: Sheet, stats: tuple[str, ...], rule: str) -> Iterator[Modifier]:
    return (Modifier(getattr(sheet, stat), trait_name(stat), rule) for stat in stats)


def total(name: str, *modifiers: Modifier) -> Check:
    return Check.total(name, "d6 + {}", modifiers)


def toughness(sheet: Sheet, rule: str) -> Check:
    return total("toughness", *traits(sheet, ("physical_defence", "resistance", "armour"), rule))


def vision_band(sheet: Sheet, distance: int) -> int:
    """1 inside its vision area, 0 on the ring, -1 beyond (TE-9)."""
    return (distance < sheet.vision) - (distance > sheet.vision)


def _attack(attacker: Combatant, weapon: Weapon, attack_type: AttackType, band: int) -> Check:
    rule = attack_type.value.rule
    check = total(
        "attack",
        Modifier(weapon.precision, "precision", rule),
        *traits(attacker.sheet, attack_type.value.attacker, rule),
        Modifier(-SHAKEN_PENALTY if attacker.shaken else 0, "shaken"),
    )
    if attack_type not in USES_VISION:
        return check
    where = {1: "inside vision", 0: "on the vision ring", -1: "beyond vision"}[band]
    vision = Modifier(VISION_BONUS * band, where, "TE-9")
    return attrs.evolve(check, value=check.value + vision.amount, modifiers=(*check.modifiers, vision))


def _defence(defender: Combatant, attack_type: AttackType, cover: Cover) -> Check:
    rule, melee = attack_type.value.rule, attack_type in MELEE
    return total(
        "defence",
        Modifier(defender.sheet.weapon(defender.held).defence if melee else 0, "weapon defence", rule),
        *traits(defender.sheet, attack_type.value.defender, rule),
        Modifier(0 if melee else int(cover), cover.label, "TE-10"),
        Modifier(-SHAKEN_PENALTY if defender.shaken else 0, "shaken"),
        Modifier(GUARDED_BONUS if defender.guarded else 0, "guarded"),
    )


class PreparedAttack(NamedTuple):
    """One creature's attack on another, ready to roll."""

    blow: AttackRoll
    odds: Odds
    """Of all the weapon's blows together."""
    checks: tuple[Check, ...]
    rule: str


@lru_cache(maxsize=8192)
def prepare_attack(
    attacker: Combatant, weapon: Weapon, attack_type: AttackType, defender: Combatant, band: int, cover: Cover
) -> PreparedAttack:
    rule, force_traits = ("TE-11", ("physical_attack", "strength")) if attack_type in MELEE else ("TE-12", ())
    checks = (
        _attack(attacker, weapon, attack_type, band),
        _defence(defender, attack_type, cover),
        total("force", *traits(attacker.sheet, force_traits, rule), Modifier(weapon.attack, "weapon attack", rule)),
        toughness(defender.sheet, rule),
    )
    blow = AttackRoll(checks[0].value, checks[1].value, checks[2].value, checks[3].value)
    covered = cover and attack_type not in MELEE
    cited = (attack_type.value.rule, "TE-9" if attack_type in USES_VISION else "", "TE-10" if covered else "", rule)
    odds = reduce(Odds.then, [odds_of(ATTACK_STAGES, blow)] * weapon.blows)
    return PreparedAttack(blow, odds, checks, " ".join(filter(None, cited)))


@lru_cache(maxsize=16384)
def expected_damage(attacker: Combatant, weapon: Weapon, defender: Combatant, distance: int, cover: Cover) -> float:
    """The damage of the weapon's best kind of attack, or 0 out of its range."""
    if not weapon.span[0] <= distance <= weapon.span[1]:
        return 0.0
    band = vision_band(attacker.sheet, distance)
    types = ATTACK_TYPES[weapon.kind]
    return max(prepare_attack(attacker, weapon, one, defender, band, cover).odds.mean for one in types)
