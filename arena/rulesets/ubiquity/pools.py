"""Attack dice against defence dice: how each pool is made up, and the stages that roll them."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import attrs

from arena.kit import Check, Cover, Dice, Modifier, Odds, odds_of, successes
from arena.rulesets.ubiquity.conditions import WARD_DICE, WARDED
from arena.rulesets.ubiquity.sheet import Sheet, Weapon

Modifiers = tuple[Modifier, ...]
TALENT_DICE = 2
RANGE_BANDS = ((4, -8, "extreme range"), (2, -4, "long range"), (1, -2, "medium range"))
"""Beyond so many times the weapon's range (UB-6)."""


class BlowKind(StrEnum):
    """What a blow is rolled against, and what its net successes do."""

    WOUND = "wound"
    VITAL = "vital"
    FINISH = "finish"
    ITEM = "item"
    DISARM = "disarm"
    SEIZE = "seize"
    PUSH = "push"
    TRIP = "trip"
    THROW = "throw"
    GRAPPLE = "grapple"


WOUNDING = (BlowKind.WOUND, BlowKind.VITAL, BlowKind.FINISH)
TOUCHING = (BlowKind.PUSH, BlowKind.TRIP, BlowKind.THROW, BlowKind.GRAPPLE)


@attrs.frozen(cache_hash=True)
class Blow:
    """One attack as its maker declares it, before the target has had its say."""

    weapon: Weapon
    modifiers: Modifiers
    rule: str
    kind: BlowKind = BlowKind.WOUND
    rider: str = ""
    """What a called shot does besides its damage."""
    accurate: bool = False
    least_defence: int = 0
    """That of the object which it is aimed at (UB-32)."""
    verb: str = ""


class Defender(NamedTuple):
    """A creature's sheet, and all about its state that bears on its defence pool."""

    sheet: Sheet
    passive_because: str = ""
    """Why it has only its passive defence, if so."""
    bonus: int = 0
    reaction: str = ""
    """The block, parry or dodge that it holds."""
    warded: bool = False


class AttackRoll(NamedTuple):
    """The value that `ATTACK_STAGES` pass along: the pools still to roll, and the result so far."""

    attack: int
    defence: int | None
    parry: int | None = None
    scored: int = 0
    parried: bool = False
    hit: bool = False
    damage: int = 0


def roll_attack(roll: AttackRoll, dice: Dice) -> AttackRoll:
    return AttackRoll(0, roll.defence, roll.parry, dice.roll(successes(roll.attack), "attack"))


def roll_parry(roll: AttackRoll, dice: Dice) -> AttackRoll:
    if roll.parry is None:
        return roll
    if dice.roll(successes(roll.parry), "parry") >= roll.scored:
        return AttackRoll(0, None, parried=True)
    return AttackRoll(0, roll.defence, None, roll.scored)


def roll_defence(roll: AttackRoll, dice: Dice) -> AttackRoll:
    if roll.parried:
        return roll
    if roll.defence is None:
        return AttackRoll(0, None, hit=roll.scored > 0, damage=roll.scored)
    net = roll.scored - dice.roll(successes(roll.defence), "defence")
    return AttackRoll(0, None, hit=net >= 0, damage=max(0, net))


DEFENCE_STAGES = (roll_parry, roll_defence)
ATTACK_STAGES = (roll_attack, *DEFENCE_STAGES)


class Pools(NamedTuple):
    """What a blow comes to against one defender: the pools as numbers, and as their named parts."""

    roll: AttackRoll
    checks: tuple[Check, ...]

    @property
    def odds(self) -> Odds:
        return odds_of(ATTACK_STAGES, self.roll)


def pool(name: str, modifiers: Iterable[Modifier]) -> Check:
    """UB-1: only the total is kept from going below 0."""
    counted = tuple([one for one in modifiers if one.amount or one.rule != "UB-2"])
    return Check(name, max(0, sum([one.amount for one in counted])), "{} dice", counted)


def skill_dice(sheet: Sheet, skill: str) -> Modifiers:
    return Modifier(sheet.rating(skill), skill.title(), "UB-2"), Modifier(-sheet.size, "own Size", "UB-2")


def weapon_dice(sheet: Sheet, weapon: Weapon) -> Modifiers:
    return (*skill_dice(sheet, weapon.skill), Modifier(weapon.damage, weapon.name, "UB-2"))


@lru_cache(maxsize=2048)
def shooting_dice(weapon_range: int, distance: int, cover: Cover, into_melee: bool = False) -> Modifiers:
    bands = (Modifier(dice, label, "UB-6") for times, dice, label in RANGE_BANDS if distance > times * weapon_range)
    found = [band] if (band := next(bands, None)) else []
    if cover:
        found.append(Modifier(-2 * cover, cover.label, "UB-6"))
    elif into_melee:
        found.append(Modifier(-2, "into a melee", "UB-33"))
    return tuple(found)


def defence_dice(defender: Defender, blow: Blow) -> Iterator[Modifier]:
    sheet, weapon = defender.sheet, blow.weapon
    passive = defender.passive_because or ("parrying" if defender.reaction == "parry" else "")
    dexterity, size = Modifier(sheet.dexterity, "Dexterity", "UB-2"), Modifier(-sheet.size, "Size", "UB-2")
    if blow.kind in TOUCHING:
        yield Modifier(0, f"{passive}: no active defence" if passive else "active defence alone", "UB-7")
        if not passive:
            yield from (dexterity, size)
    elif defender.reaction == "block" and not weapon.ranged:
        yield Modifier(sheet.rating("brawl"), "blocks with Brawl", "UB-35")
        if weapon.skill == "melee":
            yield Modifier(-2, "against a weapon", "UB-35")
    elif defender.reaction == "dodge" and weapon.ranged:
        yield Modifier(sheet.rating("athletics"), "dodges with Athletics", "UB-37")
    else:
        yield Modifier(sheet.body, "Body", "UB-2")
        yield Modifier(0, f"{passive}: no Dexterity", "UB-7") if passive else dexterity
        yield from (size, Modifier(sheet.armour, "armour", "UB-2"))
    if defender.bonus:
        yield Modifier(defender.bonus, "on guard", "UB-13" if defender.bonus > 2 else "UB-12")
    if defender.warded:
        yield Modifier(WARD_DICE, WARDED.name, WARDED.rule)


def called_shot_dice(penalty: int, label: str, rule: str, accurate: bool) -> Modifiers:
    """A called shot's penalty, and what accuracy gives back of it (UB-34)."""
    if not accurate or not penalty:
        return (Modifier(-penalty, label, rule),)
    return Modifier(-penalty, label, rule), Modifier(min(TALENT_DICE, penalty), "accuracy", "UB-34")


@lru_cache(maxsize=8192)
def opposed_pools(blow: Blow, defender: Defender) -> Pools:
    defence = pool("defence", defence_dice(defender, blow))
    if blow.kind in (BlowKind.VITAL, BlowKind.FINISH):
        penalty = (
            called_shot_dice(defence.value, "vital shot", "UB-29", blow.accurate) if blow.kind is BlowKind.VITAL else ()
        )
        attack = pool("attack", (*blow.modifiers, *penalty))
        no_roll = pool("defence", [Modifier(0, "no defence roll", blow.rule)])
        return Pools(AttackRoll(attack.value, None), (attack, no_roll))
    attack = pool("attack", blow.modifiers)
    if blow.least_defence > defence.value:
        defence = pool("defence", [Modifier(blow.least_defence, "the object's own", "UB-32")])
    if defender.reaction == "parry" and not blow.weapon.ranged and blow.kind not in TOUCHING:
        parry = pool("parry", [Modifier(defender.sheet.rating("melee"), "Melee", "UB-36")])
        return Pools(AttackRoll(attack.value, defence.value, parry.value), (attack, defence, parry))
    return Pools(AttackRoll(attack.value, defence.value), (attack, defence))


def opposed_test(pools: tuple[int, int], dice: Dice) -> bool:
    """Whether the first pool has more successes than the second."""
    return dice.roll(successes(pools[0]), "scores") > dice.roll(successes(pools[1]), "against")
