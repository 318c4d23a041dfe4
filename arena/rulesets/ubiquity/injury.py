"""What damage does (UB-5, UB-30), and the falls and holds that go with it."""

from enum import IntEnum

from arena.kit import Battle, Dice, Did, Fate, Tried, heal, lay_down, raise_up, retire, successes, wound
from arena.kit.events import Gained, Lost
from arena.kit.state import Down
from arena.rulesets.ubiquity.state import Plight, Sights, Stance, change_plight, sheet_of

DEAD_AT = -5


class Shock(IntEnum):
    NONE = 0
    SHAKEN = 1
    """Stunned by a blow, or collapsed after a vital shot."""
    KNOCKED_OUT = 2


def shock(damage: int, body: int) -> Shock:
    return Shock.KNOCKED_OUT if damage > 2 * body else Shock.SHAKEN if damage > body else Shock.NONE


def endure(pain: tuple[int, int], dice: Dice) -> Shock:
    """UB-30: a test of Body against a vital shot's damage."""
    damage, body = pain
    scored = dice.roll(successes(2 * body), "Body", damage)
    return Shock.NONE if scored >= damage else Shock.SHAKEN if scored else Shock.KNOCKED_OUT


def injure(battle: Battle, who: str, damage: int, source: str | None, lethal: bool = True, cause: str = "") -> None:
    if damage <= 0:
        return
    hp = wound(battle, who, damage, source, cause, "UB-5")
    if not lethal:
        change_plight(battle, who, bruises=battle.get(who, Plight).bruises + damage)
    unbruised = hp + battle.get(who, Plight).bruises
    blow = shock(damage, sheet_of(battle, who).body)
    if unbruised <= DEAD_AT:
        retire(battle, who, Fate.DEAD, source, "UB-5")
    elif unbruised < 0:
        _drop(battle, who, "dying", "UB-5", knocked_out=blow is Shock.KNOCKED_OUT)
    elif hp < 0 or blow is Shock.KNOCKED_OUT:
        _drop(battle, who, "unconscious", "UB-5", knocked_out=True)
    elif blow is Shock.SHAKEN:
        stun(battle, who, "UB-5")


def _drop(battle: Battle, who: str, state: str, rule: str, knocked_out: bool) -> None:
    part(battle, who)
    plight = battle.get(who, Plight)
    battle.put(who, Plight(prone=True, bruises=plight.bruises, knocked_out=knocked_out or plight.knocked_out))
    battle.drop(who, Sights)
    if battle.find(who, Down) != Down(state):
        lay_down(battle, who, state, rule)


def mend(battle: Battle, who: str, amount: int, source: str | None, rule: str) -> None:
    """Lethal damage heals first. The dying come round, prone, at Health 0; the knocked out do not."""
    heal(battle, who, amount, source, rule)
    health, plight = battle.health[who], battle.get(who, Plight)
    if plight.bruises > health.maximum - health.hp:
        change_plight(battle, who, bruises=health.maximum - health.hp)
    if battle.find(who, Down) and health.hp >= 0 and not plight.knocked_out:
        raise_up(battle, who, rule)


def stunnable(battle: Battle, who: str) -> bool:
    plight = battle.get(who, Plight)
    return not (plight.reeling or plight.forfeit)


def stun(battle: Battle, who: str, rule: str) -> None:
    if battle.standing(who) and stunnable(battle, who):
        battle.emit(Gained(who, "stunned", rule=rule))
        if who == battle.turn.actor and not battle.turn.acted:
            change_plight(battle, who, reeling=True)
            lose_manoeuvre(battle, who, rule)
        else:
            change_plight(battle, who, forfeit="blow")


def lose_manoeuvre(battle: Battle, who: str, rule: str) -> None:
    """That of the turn in progress. The move is left."""
    battle.act()
    battle.put(who, Stance(idle=True))
    battle.emit(Did(who, "has no manoeuvre this turn", rule=rule))


def suffer_vital_shot(battle: Battle, who: str, damage: int) -> None:
    result = endure((damage, sheet_of(battle, who).body), battle.dice)
    battle.emit(Tried(who, "bear the pain", result is Shock.NONE, rule="UB-30", rolls=battle.dice.take()))
    if result is Shock.KNOCKED_OUT:
        _drop(battle, who, "unconscious", "UB-30", knocked_out=True)
    elif result is Shock.SHAKEN:
        fell(battle, who, "UB-30", "collapses")
        if not battle.get(who, Plight).reeling:
            change_plight(battle, who, forfeit="collapse")


def fell(battle: Battle, who: str, rule: str, phrase: str = "is knocked prone") -> None:
    release(battle, who)
    battle.drop(who, Sights)
    change_plight(battle, who, prone=True)
    battle.emit(Did(who, phrase, rule=rule))


def can_hold(battle: Battle, holder: str, target: str) -> bool:
    small_enough = sheet_of(battle, target).size <= sheet_of(battle, holder).size + 1
    return small_enough and battle.get(target, Plight).holder in ("", holder)


def hold(battle: Battle, holder: str, target: str, pinned: bool = False) -> None:
    if battle.get(holder, Plight).holding != target:
        release(battle, holder)
    change_plight(battle, holder, holding=target)
    change_plight(battle, target, holder=holder, pinned=pinned or battle.get(target, Plight).pinned)
    battle.emit(Gained(target, "pinned" if pinned else "held", rule="UB-18"))


def release(battle: Battle, holder: str) -> None:
    """End its hold, if it has one (UB-18)."""
    if held := battle.get(holder, Plight).holding:
        change_plight(battle, holder, holding="")
        change_plight(battle, held, holder="", pinned=False)
        if battle.standing(held):
            battle.emit(Lost(held, "held", rule="UB-18"))


def part(battle: Battle, who: str) -> None:
    """End both its hold and the hold on it."""
    release(battle, who)
    if holder := battle.get(who, Plight).holder:
        release(battle, holder)
