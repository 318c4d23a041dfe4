"""What 2 or more damage does besides, after a called shot (UB-31) or from a weapon with an effect."""

from arena.kit import Battle, Square, afflict, shove
from arena.kit.grid import Direction, heading
from arena.kit.state import Blind, look
from arena.rulesets.ubiquity import conditions
from arena.rulesets.ubiquity.conditions import can_hold, can_knock_prone, knock_prone, start_hold, stun
from arena.rulesets.ubiquity.equipment import disarm
from arena.rulesets.ubiquity.state import Impairments, change_impairments

SIDE_EFFECT_DAMAGE = 2
KNOCK_BACK = 2


def direction_away(battle: Battle, attacker: str, target: str, origin: Square | None = None) -> Direction:
    """From the middle of one body to the middle of the other, in half squares so that large ones have a middle."""
    (ax, ay), (tx, ty) = origin or battle.squares[attacker], battle.squares[target]
    own, other = battle.units[attacker].size, battle.units[target].size
    return heading((2 * ax + own, 2 * ay + own), (2 * tx + other, 2 * ty + other))


def apply_side_effect(battle: Battle, rider: str, attacker: str, target: str) -> None:
    impairments = battle.get(target, Impairments)
    match rider:
        case "slow":
            afflict(battle, target, conditions.SLOWED)
        case "poison":
            afflict(battle, target, conditions.POISONED)
        case "drop":
            disarm(battle, target, "UB-31")
        case "stun":
            stun(battle, target, "UB-31")
        case "blind":
            afflict(battle, target, conditions.BLINDED)
            battle.put(target, Blind())
            look(battle)
        case "paralyse" if not impairments.reeling:
            afflict(battle, target, conditions.PARALYSED)
            change_impairments(battle, target, forfeit="collapse")
        case "knock_down" if can_knock_prone(battle, target) and not impairments.prone:
            knock_prone(battle, target, "UB-16")
        case "knock_back":
            shove(battle, target, direction_away(battle, attacker, target), KNOCK_BACK, attacker, "UB-15")
        case "hold" if battle.distance(attacker, target) <= 1 and can_hold(battle, attacker, target):
            start_hold(battle, attacker, target)
