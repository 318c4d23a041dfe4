"""Timed conditions, and being stunned, prone or held (UB-5, UB-16, UB-18)."""

from arena.kit import Battle, Condition, Did
from arena.kit.events import Gained, Lost
from arena.rulesets.ubiquity.state import Aiming, Impairments, Stance, change_impairments, sheet_of

SLOWED = Condition("slowed", rule="UB-31")
BLINDED = Condition("blinded", 3, power=-4, rule="UB-31")
POISONED = Condition("poisoned", 3, power=-2, rule="UB-2")
HEXED = Condition("hexed", 3, power=-3, rule="UB-23")
HEARTENED = Condition("heartened", 3, power=3, rule="UB-23", tone="good")
WARDED = Condition("warded", 3, rule="UB-23", tone="good")
PARALYSED = Condition("paralysed", 1, rule="UB-20")
"""A condition's `power` is in attack dice."""
HASTENED = Condition("hastened", tone="good")
STATUS_CONDITIONS = {"slowed": SLOWED, "weakened": HEXED, "guarded": WARDED, "hastened": HASTENED}
WARD_DICE = 3


def can_be_stunned(battle: Battle, who: str) -> bool:
    impairments = battle.get(who, Impairments)
    return not (impairments.reeling or impairments.forfeit)


def stun(battle: Battle, who: str, rule: str) -> None:
    if battle.standing(who) and can_be_stunned(battle, who):
        battle.emit(Gained(who, "stunned", rule=rule))
        if who == battle.turn.actor and not battle.turn.acted:
            change_impairments(battle, who, reeling=True)
            lose_manoeuvre(battle, who, rule)
        else:
            change_impairments(battle, who, forfeit="blow")


def lose_manoeuvre(battle: Battle, who: str, rule: str) -> None:
    """Take away the manoeuvre of the turn in progress, but not its move."""
    battle.act()
    battle.put(who, Stance(idle=True))
    battle.emit(Did(who, "has no manoeuvre this turn", rule=rule))


def can_knock_prone(battle: Battle, who: str) -> bool:
    """UB-16: not one that has only just stood up."""
    return not battle.get(who, Stance).stood


def knock_prone(battle: Battle, who: str, rule: str, phrase: str = "is knocked prone") -> None:
    release_hold(battle, who)
    battle.drop(who, Aiming)
    change_impairments(battle, who, prone=True)
    battle.emit(Did(who, phrase, rule=rule))


def can_hold(battle: Battle, holder: str, target: str) -> bool:
    small_enough = sheet_of(battle, target).size <= sheet_of(battle, holder).size + 1
    return small_enough and battle.get(target, Impairments).holder in ("", holder)


def start_hold(battle: Battle, holder: str, target: str, pinned: bool = False) -> None:
    if battle.get(holder, Impairments).holding != target:
        release_hold(battle, holder)
    change_impairments(battle, holder, holding=target)
    change_impairments(battle, target, holder=holder, pinned=pinned or battle.get(target, Impairments).pinned)
    battle.emit(Gained(target, "pinned" if pinned else "held", rule="UB-18"))


def release_hold(battle: Battle, holder: str) -> None:
    """End its hold, if it has one (UB-18)."""
    if held := battle.get(holder, Impairments).holding:
        change_impairments(battle, holder, holding="")
        change_impairments(battle, held, holder="", pinned=False)
        if battle.standing(held):
            battle.emit(Lost(held, "held", rule="UB-18"))


def end_holds(battle: Battle, who: str) -> None:
    """End both its hold and the hold on it."""
    release_hold(battle, who)
    if holder := battle.get(who, Impairments).holder:
        release_hold(battle, holder)
