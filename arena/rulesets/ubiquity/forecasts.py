"""What blows are expected to do. A turn has some 25 offers, so what they share is gathered once, as a `Matchup`."""

from collections.abc import Iterator
from functools import lru_cache
from math import fsum

import attrs

from arena.kit import Battle, Cover, Deny, Edge, Harm, Modifier, Odds
from arena.kit.dice import outcomes
from arena.kit.forecasts import Effect, nearest_foe, stopped
from arena.kit.grid import Mask
from arena.kit.state import per_state
from arena.rulesets.ubiquity import pools
from arena.rulesets.ubiquity.conditions import BLINDED, POISONED
from arena.rulesets.ubiquity.damage import Shock, pain_test, shock
from arena.rulesets.ubiquity.equipment import Equipment, equipment_of, ready_weapons
from arena.rulesets.ubiquity.pools import Blow, BlowKind, Defender, Modifiers, Pools, opposed_pools, shooting_dice
from arena.rulesets.ubiquity.sheet import UNARMED, Sheet, Weapon
from arena.rulesets.ubiquity.side_effects import SIDE_EFFECT_DAMAGE
from arena.rulesets.ubiquity.state import HOUSE_RULE, sheet_of
from arena.rulesets.ubiquity.stats import Armament, stats_of

_TEAMWORK = (Modifier(pools.TALENT_DICE, "teamwork", "UB-2"),)
_UNTIL_REARMED = 1.5
"""Turns for which a lost weapon is missed: one to draw or fetch another, and some to get to it."""


@lru_cache(maxsize=8192)
def plain_damage(sheet: Sheet, weapon: Weapon, defender: Defender, modifiers: Modifiers = ()) -> float:
    """The expected damage of a plain attack (UB-8)."""
    return opposed_pools(Blow(weapon, (*pools.weapon_dice(sheet, weapon), *modifiers), "UB-8"), defender).odds.mean


@lru_cache(maxsize=16384)
def best_damage(arms: Armament, defender: Defender, distance: int, cover: Cover) -> float:
    best = 0.0
    for weapon, share in arms.weapons:
        if weapon.ranged or distance <= 1:
            shot = shooting_dice(weapon.range, distance, cover) if weapon.ranged else ()
            best = max(best, share * plain_damage(arms.sheet, weapon, defender, arms.condition_dice + shot))
    return best


def situation_dice(battle: Battle, actor: str, target: str, shot_range: int) -> Modifiers:
    """What the ground, the company and the attacker's own state add to its dice."""
    dice = stats_of(battle, actor).armament.condition_dice
    if not shot_range and "teamwork" not in sheet_of(battle, actor).talents:
        return dice
    grid, squares, units = battle.grid, battle.squares, battle.units
    engaged = bool(_ally_squares(battle, actor) & grid.near[squares[target], units[target].size, 1])
    if not shot_range:
        return dice + _TEAMWORK if engaged else dice
    return dice + shooting_dice(shot_range, battle.distance(actor, target), battle.cover(actor, target), engaged)


@per_state
def _ally_squares(battle: Battle, who: str) -> Mask:
    mask = 0
    for ally in battle.allies(who):
        mask |= battle.grid.near[battle.squares[ally], battle.units[ally].size, 0]
    return mask


@attrs.frozen(eq=False)
class Matchup:
    """An attacker and its target. Equal ones are one object, so that forecasts are cached by identity."""

    actor: str
    sheet: Sheet
    modifiers: Modifiers
    target: str
    defender: Defender
    equipment: Equipment
    """The target's."""
    can_be_stunned: bool
    can_be_knocked_prone: bool
    house_rule: bool

    def pools(self, blow: Blow) -> Pools:
        return opposed_pools(blow, self.defender)

    def odds(self, blow: Blow) -> Odds:
        return self.pools(blow).odds

    def return_damage(self, weapon: Weapon | None = None, modifiers: Modifiers = ()) -> float:
        """What the target can expect to deal the attacker in a turn."""
        weapon = weapon or ready_weapons(self.equipment)[0]
        return plain_damage(self.defender.sheet, weapon, Defender(self.sheet), modifiers)


_interned_matchup = lru_cache(maxsize=8192)(Matchup)


@per_state
def matchup_of(view: Battle, actor: str, target: str, shot_range: int) -> Matchup:
    """`shot_range` is the weapon's range, or 0 in close combat."""
    modifiers = situation_dice(view, actor, target, shot_range)
    stats, house_rule = stats_of(view, target), bool(view.option(HOUSE_RULE))
    state = stats.defender, stats.equipment, stats.can_be_stunned, stats.can_be_knocked_prone
    return _interned_matchup(actor, view.sheets[actor], modifiers, target, *state, house_rule)


@attrs.frozen(eq=False)
class Exposure:
    """A creature's defence against the nearest enemy's weapon. Equal ones are one object, as with a matchup."""

    who: str
    defender: Defender
    foe: Sheet
    weapon: Weapon


_interned_exposure = lru_cache(maxsize=2048)(Exposure)


@per_state
def exposure_of(view: Battle, who: str) -> Exposure:
    foe, _ = nearest_foe(view, who) or (who, 0)
    weapon = ready_weapons(equipment_of(view, foe))[0]
    return _interned_exposure(who, stats_of(view, who).defender, view.sheets[foe], weapon)


@lru_cache(maxsize=2048)
def stance_edge(exposure: Exposure, passive: bool, bonus: int = 0) -> Edge:
    """What going Passive costs, or a bonus to defence saves."""
    now = exposure.defender
    then = now._replace(passive_because=now.passive_because or ("Passive" if passive else ""), bonus=bonus)
    before, after = (plain_damage(exposure.foe, exposure.weapon, defender) for defender in (now, then))
    return Edge(exposure.who, defence=stopped(before, after), label="Passive" if passive else f"defence {bonus:+d}")


@lru_cache(maxsize=8192)
def _shock_chances(blows: tuple[Odds, ...], body: int, hp: int, tested: bool) -> tuple[float, float, float]:
    """The chances that these blows leave the target down, only stunned, or collapsed (UB-5, UB-30)."""
    standing = {(0, False, False): 1.0}
    for blow in blows:
        after: dict[tuple[int, bool, bool], float] = {}
        for (taken, stunned, _), weight in standing.items():
            for damage, share in blow.damage.items():
                if taken + damage > hp or (felt := shock(damage, body)) is Shock.KNOCKED_OUT:
                    break
                tests = outcomes(pain_test, (damage, body)) if tested and damage else {Shock.NONE: 1.0}
                for result, likelihood in tests.items():
                    if result is not Shock.KNOCKED_OUT:
                        end = taken + damage, stunned or felt is Shock.SHAKEN, result is Shock.SHAKEN
                        after[end] = after.get(end, 0.0) + weight * share * likelihood
        standing = after
    only_stunned = fsum(weight for (_, stunned, collapsed), weight in standing.items() if stunned and not collapsed)
    collapses = fsum(weight for (*_, collapsed), weight in standing.items() if collapsed)
    down = 1 - fsum(standing.values())
    return (down if down > 1e-15 else 0.0), only_stunned, collapses


def wound_effects(matchup: Matchup, blows: tuple[Blow, ...], hp: int) -> Iterator[Effect]:
    """One Harm for all the blows, then whatever else they may do to a target that stays up."""
    each = tuple([matchup.odds(blow) for blow in blows])
    total = each[0] if len(each) == 1 else each[0].then(each[1])
    first, target = blows[0], matchup.target
    tested = first.kind is BlowKind.VITAL and matchup.house_rule
    down, stunned, collapses = _shock_chances(each, matchup.defender.sheet.body, hp, tested)
    yield Harm(target, total, down)
    side_effect_chance = max(0.0, max([one.at_least(SIDE_EFFECT_DAMAGE) for one in each]) - down)
    if first.rider == "stun":
        stunned = max(stunned, side_effect_chance)
    if stunned and matchup.can_be_stunned:
        yield Deny(target, 1, stunned)
    if collapses and (turns := matchup.can_be_stunned + (matchup.defender.passive_because != "prone")):
        yield Deny(target, turns, collapses, "collapses")
    if side_effect_chance:
        for rider in dict.fromkeys([first.rider, *(blow.weapon.effect for blow in blows)]):
            if effect := side_effect_forecast(matchup, rider, side_effect_chance):
                yield effect


def side_effect_forecast(matchup: Matchup, rider: str, chance: float) -> Effect | None:
    """What `apply_side_effect` is expected to do. Being slowed, held or knocked back is guessed at 0.1 of a turn."""
    target = matchup.target
    match rider:
        case "slow" | "hold" | "knock_back":
            label = {"slow": "slowed", "hold": "held", "knock_back": "knocked back"}[rider]
            return Deny(target, 0.1, chance, label)
        case "drop" if matchup.equipment.held_weapon:
            left_with = matchup.equipment.off or next(iter(ready_weapons(matchup.equipment)[1:]), UNARMED)
            weaker = matchup.return_damage(left_with) - matchup.return_damage()
            return Edge(target, weaker, 0.0, _UNTIL_REARMED, chance, "disarmed")
        case "blind" | "poison":
            state = BLINDED if rider == "blind" else POISONED
            weaker = matchup.return_damage(modifiers=(Modifier(state.power, state.name),)) - matchup.return_damage()
            return Edge(target, weaker, 0.0, state.turns or 1, chance, state.name)
        case "paralyse" if matchup.can_be_stunned:
            return Deny(target, 1, chance, "paralysed")
        case "knock_down" if matchup.can_be_knocked_prone:
            return Deny(target, 1, chance, "prone")
    return None
