"""Dealing and healing damage: stuns, knockouts, dying and death (UB-5, UB-30)."""

from enum import IntEnum

from arena.kit import Battle, Dice, Fate, Odds, Tried, heal, lay_down, raise_up, retire, successes, wound
from arena.kit.state import Down
from arena.rulesets.ubiquity.conditions import end_holds, knock_prone, stun
from arena.rulesets.ubiquity.state import Aiming, Impairments, change_impairments, sheet_of

DEAD_AT = -5


class Shock(IntEnum):
    """What a single blow or a vital shot does to a creature besides taking Health."""

    NONE = 0
    SHAKEN = 1
    """Stunned by a blow, or collapsed after a vital shot."""
    KNOCKED_OUT = 2


def shock(damage: int, body: int) -> Shock:
    return Shock.KNOCKED_OUT if damage > 2 * body else Shock.SHAKEN if damage > body else Shock.NONE


def pain_test(pain: tuple[int, int], dice: Dice) -> Shock:
    """UB-30: a test of Body against a vital shot's damage."""
    damage, body = pain
    scored = dice.roll(successes(2 * body), "Body", damage)
    return Shock.NONE if scored >= damage else Shock.SHAKEN if scored else Shock.KNOCKED_OUT


def deal_damage(
    battle: Battle, who: str, amount: int, source: str | None, cause: str = "", lethal: bool = True
) -> None:
    """Take Health, and stun, knock out or kill the creature as UB-5 says."""
    if amount <= 0:
        return
    hp = wound(battle, who, amount, source, cause, "UB-5")
    if not lethal:
        change_impairments(battle, who, bruises=battle.get(who, Impairments).bruises + amount)
    unbruised = hp + battle.get(who, Impairments).bruises
    blow = shock(amount, sheet_of(battle, who).body)
    if unbruised <= DEAD_AT:
        retire(battle, who, Fate.DEAD, source, "UB-5")
    elif unbruised < 0:
        _fall(battle, who, "dying", "UB-5", knocked_out=blow is Shock.KNOCKED_OUT)
    elif hp < 0 or blow is Shock.KNOCKED_OUT:
        _fall(battle, who, "unconscious", "UB-5", knocked_out=True)
    elif blow is Shock.SHAKEN:
        stun(battle, who, "UB-5")


def defeat_chance(battle: Battle, who: str, odds: Odds) -> float:
    """That of one blow taking it below Health 0, or knocking it out."""
    return odds.at_least(min(battle.health[who].hp, 2 * sheet_of(battle, who).body) + 1)


def _fall(battle: Battle, who: str, state: str, rule: str, knocked_out: bool) -> None:
    end_holds(battle, who)
    impairments = battle.get(who, Impairments)
    battle.put(
        who, Impairments(prone=True, bruises=impairments.bruises, knocked_out=knocked_out or impairments.knocked_out)
    )
    battle.drop(who, Aiming)
    if battle.find(who, Down) != Down(state):
        lay_down(battle, who, state, rule)


def restore_health(battle: Battle, who: str, amount: int, source: str | None, rule: str = "") -> None:
    """Lethal damage heals first. The dying come round, prone, at Health 0; the knocked out do not."""
    heal(battle, who, amount, source, rule)
    health, impairments = battle.health[who], battle.get(who, Impairments)
    if impairments.bruises > health.maximum - health.hp:
        change_impairments(battle, who, bruises=health.maximum - health.hp)
    if battle.find(who, Down) and health.hp >= 0 and not impairments.knocked_out:
        raise_up(battle, who, rule)


def roll_pain_test(battle: Battle, who: str, damage: int) -> None:
    result = pain_test((damage, sheet_of(battle, who).body), battle.dice)
    battle.emit(Tried(who, "bear the pain", result is Shock.NONE, rule="UB-30", rolls=battle.dice.take()))
    if result is Shock.KNOCKED_OUT:
        _fall(battle, who, "unconscious", "UB-30", knocked_out=True)
    elif result is Shock.SHAKEN:
        knock_prone(battle, who, "UB-30", "collapses")
        if not battle.get(who, Impairments).reeling:
            change_impairments(battle, who, forfeit="collapse")
