"""Rolling declared blows, and what their net successes do."""

import attrs

from arena.kit import Attacked, Battle, Check, Did, Square, Step, Tried, announce, resolve, shove
from arena.kit.dice import Roll
from arena.kit.grid import shifted
from arena.rulesets.ubiquity.injury import fell, hold, injure, suffer_vital_shot
from arena.rulesets.ubiquity.kit import lose_grip, take
from arena.rulesets.ubiquity.pools import ANSWER, WOUNDING, Blow, Contest, Kind, guard_of, odds, oppose, roll_attack
from arena.rulesets.ubiquity.riders import RIDER_DAMAGE, away, drop_weapon, inflict
from arena.rulesets.ubiquity.state import HOUSE_RULE, sheet_of

BREAKS_AT = 4
"""Net successes that destroy a held object."""
_DEFENCE_RULES = {"": "", "block": " UB-35", "parry": " UB-36", "dodge": " UB-37"}


def needed(kind: Kind, strength: int) -> int:
    """The net successes with which an attack that does no damage works (UB-15 to UB-19, UB-32)."""
    return strength + 1 if kind in (Kind.PUSH, Kind.TRIP, Kind.THROW) else 1


def pins(strength: int) -> int:
    return 2 * strength + 1


def within_reach(battle: Battle, who: str, target: str, blow: Blow) -> bool:
    """A charge can be stopped short, and an earlier blow can have felled or moved either of them."""
    if not battle.standing(who) or target not in battle.squares:
        return False
    if blow.kind is not Kind.FINISH and not battle.standing(target):
        return False
    return blow.weapon.ranged or battle.distance(who, target) <= 1


@attrs.frozen
class Assault(Step, tag="ubiquity.Assault"):
    """Blows at one target. Their riders wait for the last of them, so that each meets the same defence."""

    who: str
    target: str
    blows: tuple[Blow, ...]

    def run(self, battle: Battle) -> None:
        landed = [
            (blow, _strike(battle, self.who, self.target, blow))
            for blow in self.blows
            if within_reach(battle, self.who, self.target, blow)
        ]
        _follow_through(battle, self.who, self.target, landed)


@attrs.frozen
class Sweep(Step, tag="ubiquity.Sweep"):
    """One attack roll, against which each target rolls its own defence (UB-27)."""

    who: str
    targets: tuple[str, ...]
    blow: Blow

    def run(self, battle: Battle) -> None:
        who, blow = self.who, self.blow
        contest, _ = oppose(blow, sheet_of(battle, self.targets[0]), guard_of(battle, self.targets[0]))
        scored = roll_attack(contest, battle.dice).scored
        rolls = battle.dice.take()
        for target in self.targets:
            if within_reach(battle, who, target, blow):
                _follow_through(battle, who, target, [(blow, _strike(battle, who, target, blow, (scored, rolls)))])


def _strike(battle: Battle, who: str, target: str, blow: Blow, made: tuple[int, tuple[Roll, ...]] | None = None) -> int:
    """Roll one blow, or only the answer to an attack roll already made. Returns the damage."""
    guard, dice = guard_of(battle, target), battle.dice
    contest, checks = oppose(blow, sheet_of(battle, target), guard)
    scored, rolls = made or (roll_attack(contest, dice).scored, ())
    end = resolve(ANSWER, Contest(0, contest.defence, contest.parry, scored), dice)
    rolls, rule = (*rolls, *dice.take()), f"{blow.rule} UB-4{_DEFENCE_RULES[guard.defence]}"
    if blow.kind not in WOUNDING:
        _outmanoeuvre(battle, who, target, blow, end.damage, rolls, checks)
        return 0
    weapon, note = blow.weapon, "parried" if end.parried else ""
    verb = blow.verb or ("shoots" if weapon.ranged else "strikes")
    result = battle.squares[who], end.hit, odds(contest).hit, end.damage
    announce(battle, Attacked(who, target, weapon.name, *result, verb, note, rule=rule, rolls=rolls, checks=checks))
    injure(battle, target, end.damage, who, weapon.lethal)
    if blow.kind is Kind.VITAL and end.damage and battle.standing(target) and battle.option(HOUSE_RULE):
        suffer_vital_shot(battle, target, end.damage)
    return end.damage


def _follow_through(battle: Battle, who: str, target: str, landed: list[tuple[Blow, int]]) -> None:
    riders = [rider for blow, damage in landed if damage >= RIDER_DAMAGE for rider in (blow.rider, blow.weapon.effect)]
    for rider in dict.fromkeys(riders):
        if rider and battle.standing(target):
            inflict(battle, rider, who, target)


def _outmanoeuvre(
    battle: Battle, who: str, target: str, blow: Blow, net: int, rolls: tuple[Roll, ...], checks: tuple[Check, ...]
) -> None:
    strength, rule = sheet_of(battle, target).strength, blow.rule
    least = needed(blow.kind, strength)
    rolls = (*rolls, Roll("net", "successes", net, least))
    battle.emit(Tried(who, blow.verb, net >= least, target, rule=rule, rolls=rolls, checks=checks))
    if net < least:
        return
    match blow.kind:
        case Kind.PUSH:
            shove(battle, target, away(battle, who, target), net, who, rule)
        case Kind.TRIP:
            fell(battle, target, rule)
        case Kind.THROW:
            _throw(battle, who, target, net)
        case Kind.GRAPPLE:
            hold(battle, who, target, net >= pins(strength))
        case Kind.DISARM:
            drop_weapon(battle, target, rule, _landing(battle, who, target, net))
        case Kind.ITEM if net < BREAKS_AT:
            drop_weapon(battle, target, rule)
        case Kind.ITEM:
            lose_grip(battle, target)
            battle.emit(Did(who, "shatters the weapon of", target, rule=rule))
        case Kind.SEIZE if dropped := lose_grip(battle, target):
            take(battle, who, dropped)
            battle.emit(Did(who, "seizes the weapon of", target, rule=rule))


def _throw(battle: Battle, who: str, target: str, squares: int) -> None:
    flight = shove(battle, target, away(battle, who, target), squares, who, "UB-17")
    if battle.standing(target):
        fell(battle, target, "UB-17", "lands prone")
        injure(battle, target, squares - len(flight.path), who, lethal=False, cause="the impact")


def _landing(battle: Battle, who: str, target: str, squares: int) -> Square:
    """A weapon flies straight on, for as long as there is ground to fetch it from."""
    here, direction = battle.squares[target], away(battle, who, target)
    for _ in range(squares):
        ahead = shifted(here, direction)
        if not battle.grid[ahead].cost or battle.grid[ahead].opaque:
            break
        here = ahead
    return here
