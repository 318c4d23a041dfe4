"""Attack dice against defence dice: how each pool is made up, and the stages that roll them."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import attrs

from arena.kit import Battle, Check, Cover, Dice, Modifier, Odds, odds_of, successes
from arena.kit.state import conditions_of
from arena.rulesets.ubiquity.sheet import Sheet, Weapon
from arena.rulesets.ubiquity.state import BLINDED, PARALYSED, WARD_DICE, WARDED, Plight, Stance, personal

Modifiers = tuple[Modifier, ...]

TALENT_DICE = 2
RANGE_BANDS = ((4, -8, "extreme range"), (2, -4, "long range"), (1, -2, "medium range"))
"""Beyond so many times the weapon's range (UB-6)."""


class Kind(StrEnum):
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


WOUNDING = (Kind.WOUND, Kind.VITAL, Kind.FINISH)
TOUCHING = (Kind.PUSH, Kind.TRIP, Kind.THROW, Kind.GRAPPLE)


@attrs.frozen(cache_hash=True)
class Blow:
    """One attack as its maker declares it, before the target has had its say."""

    weapon: Weapon
    modifiers: Modifiers
    rule: str
    kind: Kind = Kind.WOUND
    rider: str = ""
    """What a called shot does besides its damage."""
    accurate: bool = False
    least_defence: int = 0
    """That of the object which it is aimed at (UB-32)."""
    verb: str = ""


class Guard(NamedTuple):
    """All about a creature's state that bears on its defence."""

    bare: str = ""
    """Why it has only its passive defence, if so."""
    bonus: int = 0
    defence: str = ""
    warded: bool = False


FRESH_GUARD = Guard()


class Contest(NamedTuple):
    attack: int
    defence: int | None
    parry: int | None = None
    scored: int = 0
    parried: bool = False
    hit: bool = False
    damage: int = 0


def roll_attack(contest: Contest, dice: Dice) -> Contest:
    return Contest(0, contest.defence, contest.parry, dice.roll(successes(contest.attack), "attack"))


def roll_parry(contest: Contest, dice: Dice) -> Contest:
    if contest.parry is None:
        return contest
    if dice.roll(successes(contest.parry), "parry") >= contest.scored:
        return Contest(0, None, parried=True)
    return Contest(0, contest.defence, None, contest.scored)


def roll_defence(contest: Contest, dice: Dice) -> Contest:
    if contest.parried:
        return contest
    if contest.defence is None:
        return Contest(0, None, hit=contest.scored > 0, damage=contest.scored)
    net = contest.scored - dice.roll(successes(contest.defence), "defence")
    return Contest(0, None, hit=net >= 0, damage=max(0, net))


ANSWER = (roll_parry, roll_defence)
STAGES = (roll_attack, *ANSWER)


def odds(contest: Contest) -> Odds:
    return odds_of(STAGES, contest)


def pool(name: str, modifiers: Iterable[Modifier]) -> Check:
    """UB-1: only the total is kept from going below 0."""
    counted = tuple([one for one in modifiers if one.amount or one.rule != "UB-2"])
    return Check(name, max(0, sum([one.amount for one in counted])), "{} dice", counted)


def skill_dice(sheet: Sheet, skill: str) -> Modifiers:
    return Modifier(sheet.rating(skill), skill.title(), "UB-2"), Modifier(-sheet.size, "own Size", "UB-2")


def weapon_dice(sheet: Sheet, weapon: Weapon) -> Modifiers:
    return (*skill_dice(sheet, weapon.skill), Modifier(weapon.damage, weapon.name, "UB-2"))


@personal
def condition_dice(battle: Battle, who: str) -> Modifiers:
    return tuple([Modifier(one.power, one.name, one.rule) for one in conditions_of(battle, who) if one.power])


@lru_cache(maxsize=2048)
def shooting_dice(weapon_range: int, distance: int, cover: Cover, into_melee: bool = False) -> Modifiers:
    bands = (Modifier(dice, label, "UB-6") for times, dice, label in RANGE_BANDS if distance > times * weapon_range)
    found = [band] if (band := next(bands, None)) else []
    if cover:
        found.append(Modifier(-2 * cover, cover.label, "UB-6"))
    elif into_melee:
        found.append(Modifier(-2, "into a melee", "UB-33"))
    return tuple(found)


@personal
def guard_of(battle: Battle, who: str) -> Guard:
    stance, plight = battle.get(who, Stance), battle.get(who, Plight)
    bare = "prone" if plight.prone else "pinned" if plight.pinned else "Passive" if stance.passive else ""
    warded = False
    for one in conditions_of(battle, who):
        warded = warded or one.name == WARDED.name
        if one.name in (BLINDED.name, PARALYSED.name):
            bare = one.name
    if not (bare or stance.bonus or stance.defence or warded):
        return FRESH_GUARD
    return Guard(bare, stance.bonus, "" if bare else stance.defence, warded)


def _defence_dice(sheet: Sheet, guard: Guard, blow: Blow) -> Iterator[Modifier]:
    weapon = blow.weapon
    bare = guard.bare or ("parrying" if guard.defence == "parry" else "")
    if blow.kind in TOUCHING:
        yield Modifier(0, f"{bare}: no active defence" if bare else "active defence alone", "UB-7")
        if not bare:
            yield from (Modifier(sheet.dexterity, "Dexterity", "UB-2"), Modifier(-sheet.size, "Size", "UB-2"))
    elif guard.defence == "block" and not weapon.ranged:
        yield Modifier(sheet.rating("brawl"), "blocks with Brawl", "UB-35")
        if weapon.skill == "melee":
            yield Modifier(-2, "against a weapon", "UB-35")
    elif guard.defence == "dodge" and weapon.ranged:
        yield Modifier(sheet.rating("athletics"), "dodges with Athletics", "UB-37")
    else:
        yield Modifier(sheet.body, "Body", "UB-2")
        yield Modifier(0, f"{bare}: no Dexterity", "UB-7") if bare else Modifier(sheet.dexterity, "Dexterity", "UB-2")
        yield from (Modifier(-sheet.size, "Size", "UB-2"), Modifier(sheet.armour, "armour", "UB-2"))
    if guard.bonus:
        yield Modifier(guard.bonus, "on guard", "UB-13" if guard.bonus > 2 else "UB-12")
    if guard.warded:
        yield Modifier(WARD_DICE, WARDED.name, WARDED.rule)


def called(penalty: int, label: str, rule: str, accurate: bool) -> Modifiers:
    """A called shot's penalty, and what accuracy gives back of it (UB-34)."""
    if not accurate or not penalty:
        return (Modifier(-penalty, label, rule),)
    return Modifier(-penalty, label, rule), Modifier(min(TALENT_DICE, penalty), "accuracy", "UB-34")


@lru_cache(maxsize=8192)
def oppose(blow: Blow, sheet: Sheet, guard: Guard) -> tuple[Contest, tuple[Check, ...]]:
    """The pools that a blow comes to against this defender, as numbers and as their named parts."""
    defence = pool("defence", _defence_dice(sheet, guard, blow))
    if blow.kind in (Kind.VITAL, Kind.FINISH):
        penalty = called(defence.value, "vital shot", "UB-29", blow.accurate) if blow.kind is Kind.VITAL else ()
        attack = pool("attack", (*blow.modifiers, *penalty))
        return Contest(attack.value, None), (attack, pool("defence", [Modifier(0, "no defence roll", blow.rule)]))
    attack = pool("attack", blow.modifiers)
    if blow.least_defence > defence.value:
        defence = pool("defence", [Modifier(blow.least_defence, "the object's own", "UB-32")])
    if guard.defence == "parry" and not blow.weapon.ranged and blow.kind not in TOUCHING:
        parry = pool("parry", [Modifier(sheet.rating("melee"), "Melee", "UB-36")])
        return Contest(attack.value, defence.value, parry.value), (attack, defence, parry)
    return Contest(attack.value, defence.value), (attack, defence)


def opposed_test(pools: tuple[int, int], dice: Dice) -> bool:
    """Whether the first pool has more successes than the second."""
    return dice.roll(successes(pools[0]), "scores") > dice.roll(successes(pools[1]), "against")
