"""The steps that roll declared blows and apply their net successes."""

import attrs

from arena.kit import Attacked, Battle, Check, Did, Square, Step, Tried, announce, resolve, shove
from arena.kit.dice import Roll
from arena.kit.grid import shifted
from arena.rulesets.ubiquity import pools
from arena.rulesets.ubiquity.conditions import knock_prone, start_hold
from arena.rulesets.ubiquity.damage import deal_damage, roll_pain_test
from arena.rulesets.ubiquity.equipment import disarm, remove_held_weapon, take_weapon
from arena.rulesets.ubiquity.pools import AttackRoll, Blow, BlowKind, opposed_pools, roll_attack
from arena.rulesets.ubiquity.side_effects import SIDE_EFFECT_DAMAGE, apply_side_effect, direction_away
from arena.rulesets.ubiquity.state import HOUSE_RULE, sheet_of
from arena.rulesets.ubiquity.stats import stats_of

Rolls = tuple[Roll, ...]

BREAKS_AT = 4
"""Net successes that destroy a held object."""
_DEFENCE_RULES = {"": "", "block": " UB-35", "parry": " UB-36", "dodge": " UB-37"}


def successes_needed(kind: BlowKind, strength: int) -> int:
    """The net successes with which an attack that does no damage works (UB-15 to UB-19, UB-32)."""
    return strength + 1 if kind in (BlowKind.PUSH, BlowKind.TRIP, BlowKind.THROW) else 1


def successes_to_pin(strength: int) -> int:
    return 2 * strength + 1


def within_reach(battle: Battle, who: str, target: str, blow: Blow) -> bool:
    """A charge can be stopped short, and an earlier blow can have felled or moved either of them."""
    if not battle.standing(who) or target not in battle.squares:
        return False
    if blow.kind is not BlowKind.FINISH and not battle.standing(target):
        return False
    return blow.weapon.ranged or battle.distance(who, target) <= 1


@attrs.frozen
class ResolveBlows(Step, tag="ubiquity.Assault"):
    """Blows at one target. Their side effects wait for the last of them, so that each meets the same defence."""

    who: str
    target: str
    blows: tuple[Blow, ...]

    def run(self, battle: Battle) -> None:
        landed = [
            (blow, _roll_blow(battle, self.who, self.target, blow))
            for blow in self.blows
            if within_reach(battle, self.who, self.target, blow)
        ]
        _apply_side_effects(battle, self.who, self.target, landed)


@attrs.frozen
class ResolveAreaAttack(Step, tag="ubiquity.Sweep"):
    """One attack roll, against which each target rolls its own defence (UB-27)."""

    who: str
    targets: tuple[str, ...]
    blow: Blow

    def run(self, battle: Battle) -> None:
        who, blow = self.who, self.blow
        roll = opposed_pools(blow, stats_of(battle, self.targets[0]).defender).roll
        made = roll_attack(roll, battle.dice).scored, battle.dice.take()
        for target in self.targets:
            if within_reach(battle, who, target, blow):
                _apply_side_effects(battle, who, target, [(blow, _roll_blow(battle, who, target, blow, made))])


def _roll_blow(battle: Battle, who: str, target: str, blow: Blow, made: tuple[int, Rolls] | None = None) -> int:
    """Roll one blow, or only the answer to an attack roll already made. Returns the damage."""
    defender, dice = stats_of(battle, target).defender, battle.dice
    roll, checks = opposed = opposed_pools(blow, defender)
    scored, rolls = made or (roll_attack(roll, dice).scored, ())
    end = resolve(pools.DEFENCE_STAGES, AttackRoll(0, roll.defence, roll.parry, scored), dice)
    rolls, rule = (*rolls, *dice.take()), f"{blow.rule} UB-4{_DEFENCE_RULES[defender.reaction]}"
    if blow.kind not in pools.WOUNDING:
        _resolve_harmless_blow(battle, who, target, blow, end.damage, rolls, checks)
        return 0
    weapon, note = blow.weapon, "parried" if end.parried else ""
    verb = blow.verb or ("shoots" if weapon.ranged else "strikes")
    result = battle.squares[who], end.hit, opposed.odds.hit, end.damage
    announce(battle, Attacked(who, target, weapon.name, *result, verb, note, rule=rule, rolls=rolls, checks=checks))
    deal_damage(battle, target, end.damage, who, lethal=weapon.lethal)
    if blow.kind is BlowKind.VITAL and end.damage and battle.standing(target) and battle.option(HOUSE_RULE):
        roll_pain_test(battle, target, end.damage)
    return end.damage


def _apply_side_effects(battle: Battle, who: str, target: str, landed: list[tuple[Blow, int]]) -> None:
    effective = [blow for blow, damage in landed if damage >= SIDE_EFFECT_DAMAGE]
    for rider in dict.fromkeys([rider for blow in effective for rider in (blow.rider, blow.weapon.effect)]):
        if rider and battle.standing(target):
            apply_side_effect(battle, rider, who, target)


def _resolve_harmless_blow(
    battle: Battle, who: str, target: str, blow: Blow, net: int, rolls: Rolls, checks: tuple[Check, ...]
) -> None:
    strength, rule = sheet_of(battle, target).strength, blow.rule
    least = successes_needed(blow.kind, strength)
    rolls = (*rolls, Roll("net", "successes", net, least))
    battle.emit(Tried(who, blow.verb, net >= least, target, rule=rule, rolls=rolls, checks=checks))
    if net < least:
        return
    match blow.kind:
        case BlowKind.PUSH:
            shove(battle, target, direction_away(battle, who, target), net, who, rule)
        case BlowKind.TRIP:
            knock_prone(battle, target, rule)
        case BlowKind.THROW:
            _throw(battle, who, target, net)
        case BlowKind.GRAPPLE:
            start_hold(battle, who, target, net >= successes_to_pin(strength))
        case BlowKind.DISARM:
            disarm(battle, target, rule, _landing(battle, who, target, net))
        case BlowKind.ITEM if net < BREAKS_AT:
            disarm(battle, target, rule)
        case BlowKind.ITEM:
            remove_held_weapon(battle, target)
            battle.emit(Did(who, "shatters the weapon of", target, rule=rule))
        case BlowKind.SEIZE if dropped := remove_held_weapon(battle, target):
            take_weapon(battle, who, dropped)
            battle.emit(Did(who, "seizes the weapon of", target, rule=rule))


def _throw(battle: Battle, who: str, target: str, squares: int) -> None:
    flight = shove(battle, target, direction_away(battle, who, target), squares, who, "UB-17")
    if battle.standing(target):
        knock_prone(battle, target, "UB-17", "lands prone")
    if battle.standing(target) and not battle.terms.ground_acts:  # There the collision of GR-10 takes its place.
        deal_damage(battle, target, squares - len(flight.path), who, lethal=False, cause="the impact")


def _landing(battle: Battle, who: str, target: str, squares: int) -> Square:
    """A weapon flies straight on, for as long as there is ground to fetch it from."""
    here, direction = battle.squares[target], direction_away(battle, who, target)
    for _ in range(squares):
        ahead = shifted(here, direction)
        if not battle.grid[ahead].cost or battle.grid[ahead].opaque:
            break
        here = ahead
    return here
