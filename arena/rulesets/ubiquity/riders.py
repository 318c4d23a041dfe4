"""What 2 or more damage does besides, after a called shot (UB-31) or from a weapon with an effect."""

from arena.kit import Battle, Did, Square, afflict, shove
from arena.kit.grid import Direction, heading
from arena.kit.state import Blind, look
from arena.rulesets.ubiquity.injury import can_hold, fell, hold, stun
from arena.rulesets.ubiquity.kit import leave_on_floor, lose_grip
from arena.rulesets.ubiquity.state import BLINDED, PARALYSED, POISONED, SLOWED, Plight, Stance, change_plight

RIDER_DAMAGE = 2
KNOCK_BACK = 2


def away(battle: Battle, attacker: str, target: str, origin: Square | None = None) -> Direction:
    """From the middle of one body to the middle of the other, in half squares so that large ones have a middle."""
    (ax, ay), (tx, ty) = origin or battle.squares[attacker], battle.squares[target]
    own, other = battle.units[attacker].size, battle.units[target].size
    return heading((2 * ax + own, 2 * ay + own), (2 * tx + other, 2 * ty + other))


def can_fell(battle: Battle, who: str) -> bool:
    """UB-16: not one that has only just stood up."""
    return not battle.get(who, Stance).stood


def drop_weapon(battle: Battle, who: str, rule: str, square: Square | None = None) -> None:
    if dropped := lose_grip(battle, who):
        leave_on_floor(battle, dropped, square or battle.squares[who])
        battle.emit(Did(who, "is disarmed", rule=rule))


def inflict(battle: Battle, rider: str, attacker: str, target: str) -> None:
    plight = battle.get(target, Plight)
    match rider:
        case "slow":
            afflict(battle, target, SLOWED)
        case "poison":
            afflict(battle, target, POISONED)
        case "drop":
            drop_weapon(battle, target, "UB-31")
        case "stun":
            stun(battle, target, "UB-31")
        case "blind":
            afflict(battle, target, BLINDED)
            battle.put(target, Blind())
            look(battle)
        case "paralyse" if not plight.reeling:
            afflict(battle, target, PARALYSED)
            change_plight(battle, target, forfeit="collapse")
        case "knock_down" if can_fell(battle, target) and not plight.prone:
            fell(battle, target, "UB-16")
        case "knock_back":
            shove(battle, target, away(battle, attacker, target), KNOCK_BACK, attacker, "UB-15")
        case "hold" if battle.distance(attacker, target) <= 1 and can_hold(battle, attacker, target):
            hold(battle, attacker, target)
