"""What blows are expected to do. A turn has some 25 offers, so all they share is gathered once, as a `Facing`."""

from collections.abc import Iterator
from functools import lru_cache

import attrs

from arena.kit import Battle, Cover, Deny, Edge, Harm, Modifier, Odds
from arena.kit.dice import outcomes
from arena.kit.forecasts import Effect, nearest_foe, stopped
from arena.kit.grid import Mask
from arena.rulesets.ubiquity.injury import Shock, endure, shock, stunnable
from arena.rulesets.ubiquity.kit import Kit, kit_of, loaded, ready, spare
from arena.rulesets.ubiquity.pools import (
    FRESH_GUARD,
    TALENT_DICE,
    Blow,
    Guard,
    Kind,
    Modifiers,
    condition_dice,
    guard_of,
    odds,
    oppose,
    shooting_dice,
    weapon_dice,
)
from arena.rulesets.ubiquity.riders import RIDER_DAMAGE, can_fell
from arena.rulesets.ubiquity.sheet import UNARMED, Sheet, Weapon
from arena.rulesets.ubiquity.state import BLINDED, HOUSE_RULE, POISONED, personal, remembered, sheet_of

_TEAMWORK = (Modifier(TALENT_DICE, "teamwork", "UB-2"),)
_SINGLE_SHOT, _EMPTY = 0.7, 0.3
_UNTIL_REARMED = 1.5
"""Turns for which a lost weapon is missed: one to draw or fetch another, and some to get to it."""


@lru_cache(maxsize=8192)
def plain_damage(sheet: Sheet, weapon: Weapon, target: Sheet, guard: Guard, modifiers: Modifiers = ()) -> float:
    return odds(oppose(Blow(weapon, (*weapon_dice(sheet, weapon), *modifiers), "UB-8"), target, guard)[0]).mean


@attrs.frozen(eq=False)
class Armament:
    """All about an attacker that its plain attacks depend on. Equal ones are one object."""

    sheet: Sheet
    weapons: tuple[tuple[Weapon, float], ...]
    """Those that are ready and not spent for good, each with its readiness."""
    ailing: Modifiers


_interned_armament = lru_cache(maxsize=1024)(Armament)


@personal
def armament_of(battle: Battle, who: str) -> Armament:
    weapons = [(one, share) for one in ready(kit_of(battle, who)) if (share := _readiness(battle, who, one))]
    return _interned_armament(battle.sheets[who], tuple(weapons), condition_dice(battle, who))


@lru_cache(maxsize=16384)
def threat_of(arms: Armament, target: Sheet, guard: Guard, distance: int, cover: Cover) -> float:
    best = 0.0
    for weapon, share in arms.weapons:
        if weapon.ranged or distance <= 1:
            shot = shooting_dice(weapon.range, distance, cover) if weapon.ranged else ()
            best = max(best, share * plain_damage(arms.sheet, weapon, target, guard, arms.ailing + shot))
    return best


def _readiness(battle: Battle, who: str, weapon: Weapon) -> float:
    """The share of the coming turns in which a weapon attacks, rather than being reloaded."""
    if not weapon.capacity:
        return 1.0
    if loaded(battle, who, weapon) > 0:
        return _SINGLE_SHOT if weapon.capacity == 1 else 1.0
    return 0.0 if spare(battle, who, weapon) == 0 else _EMPTY


def circumstances(battle: Battle, actor: str, target: str, shot_range: int) -> Modifiers:
    """What the ground, the company and the attacker's own state add to its dice."""
    ailing = condition_dice(battle, actor)
    if not shot_range and "teamwork" not in sheet_of(battle, actor).talents:
        return ailing
    grid, squares, units = battle.grid, battle.squares, battle.units
    engaged = bool(_company(battle, actor) & grid.near[squares[target], units[target].size, 1])
    if not shot_range:
        return ailing + _TEAMWORK if engaged else ailing
    return ailing + shooting_dice(shot_range, battle.distance(actor, target), battle.cover(actor, target), engaged)


@remembered
def _company(battle: Battle, who: str) -> Mask:
    mask = 0
    for ally in battle.allies(who):
        mask |= battle.grid.near[battle.squares[ally], battle.units[ally].size, 0]
    return mask


@attrs.frozen(eq=False)
class Facing:
    """An attacker and its target. Equal ones are one object, so that forecasts are cached by identity."""

    actor: str
    sheet: Sheet
    modifiers: Modifiers
    target: str
    other: Sheet
    guard: Guard
    kit: Kit
    stunnable: bool
    fellable: bool
    house_rule: bool

    def bite(self, weapon: Weapon | None = None, modifiers: Modifiers = (), guard: Guard = FRESH_GUARD) -> float:
        """What the target can expect to deal the attacker in a turn."""
        return plain_damage(self.other, weapon or ready(self.kit)[0], self.sheet, guard, modifiers)


_interned = lru_cache(maxsize=8192)(Facing)


@remembered
def facing(view: Battle, actor: str, target: str, shot_range: int) -> Facing:
    """The range is the weapon's, or 0 in close combat."""
    modifiers = circumstances(view, actor, target, shot_range)
    return _interned(actor, view.sheets[actor], modifiers, *_as_target(view, target))


@personal
def _as_target(view: Battle, who: str) -> tuple[str, Sheet, Guard, Kit, bool, bool, bool]:
    guard = guard_of(view, who)
    fellable, house_rule = guard.bare != "prone" and can_fell(view, who), bool(view.option(HOUSE_RULE))
    return who, view.sheets[who], guard, kit_of(view, who), stunnable(view, who), fellable, house_rule


@attrs.frozen(eq=False)
class Peril:
    """A creature and the nearest enemy's weapon. Equal ones are one object, as with a facing."""

    who: str
    sheet: Sheet
    guard: Guard
    foe: Sheet
    weapon: Weapon


_interned_peril = lru_cache(maxsize=2048)(Peril)


@remembered
def peril_of(view: Battle, who: str) -> Peril:
    foe, _ = nearest_foe(view, who) or (who, 0)
    return _interned_peril(who, view.sheets[who], guard_of(view, who), view.sheets[foe], ready(kit_of(view, foe))[0])


@lru_cache(maxsize=2048)
def stance_edge(peril: Peril, passive: bool, bonus: int = 0) -> Edge:
    """What going Passive costs, or a bonus to defence saves."""
    now = peril.guard
    then = now._replace(bare=now.bare or ("Passive" if passive else ""), bonus=bonus)
    before, after = (plain_damage(peril.foe, peril.weapon, peril.sheet, guard) for guard in (now, then))
    return Edge(peril.who, defence=stopped(before, after), label="Passive" if passive else f"defence {bonus:+d}")


@lru_cache(maxsize=8192)
def _toll(blows: tuple[Odds, ...], body: int, hp: int, tested: bool) -> tuple[float, float, float]:
    """The chances that these blows leave the target down, only stunned, or collapsed (UB-5, UB-30)."""
    standing = {(0, False, False): 1.0}
    for blow in blows:
        after: dict[tuple[int, bool, bool], float] = {}
        for (taken, stunned, _), weight in standing.items():
            for damage, share in blow.damage.items():
                if taken + damage > hp or (felt := shock(damage, body)) is Shock.KNOCKED_OUT:
                    break
                tests = outcomes(endure, (damage, body)) if tested and damage else {Shock.NONE: 1.0}
                for result, likelihood in tests.items():
                    if result is not Shock.KNOCKED_OUT:
                        end = taken + damage, stunned or felt is Shock.SHAKEN, result is Shock.SHAKEN
                        after[end] = after.get(end, 0.0) + weight * share * likelihood
        standing = after
    only_stunned = sum(weight for (_, stunned, collapsed), weight in standing.items() if stunned and not collapsed)
    collapses = sum(weight for (*_, collapsed), weight in standing.items() if collapsed)
    down = 1 - sum(standing.values())
    return (down if down > 1e-15 else 0.0), only_stunned, collapses


def wounding(face: Facing, blows: tuple[Blow, ...], hp: int) -> Iterator[Effect]:
    """One Harm for all the blows, then whatever else they may do to a target that stays up."""
    each = tuple([odds(oppose(blow, face.other, face.guard)[0]) for blow in blows])
    total = each[0] if len(each) == 1 else each[0].then(each[1])
    first, target = blows[0], face.target
    down, stunned, collapses = _toll(each, face.other.body, hp, first.kind is Kind.VITAL and face.house_rule)
    yield Harm(target, total, down)
    marked = max(0.0, max([one.at_least(RIDER_DAMAGE) for one in each]) - down)
    if first.rider == "stun":
        stunned = max(stunned, marked)
    if stunned and face.stunnable:
        yield Deny(target, 1, stunned)
    if collapses and (turns := face.stunnable + (face.guard.bare != "prone")):
        yield Deny(target, turns, collapses, "collapses")
    if marked:
        for rider in dict.fromkeys([first.rider, *(blow.weapon.effect for blow in blows)]):
            if effect := rider_effect(face, rider, marked):
                yield effect


def rider_effect(face: Facing, rider: str, chance: float) -> Effect | None:
    """Of what `riders.inflict` does. Being slowed, held or knocked back costs a share of a turn at a guess."""
    target = face.target
    match rider:
        case "slow" | "hold" | "knock_back":
            label = {"slow": "slowed", "hold": "held", "knock_back": "knocked back"}[rider]
            return Deny(target, 0.1, chance, label)
        case "drop" if face.kit.grip:
            left_with = face.kit.off or next(iter(ready(face.kit)[1:]), UNARMED)
            return Edge(target, face.bite(left_with) - face.bite(), 0.0, _UNTIL_REARMED, chance, "disarmed")
        case "blind" | "poison":
            state = BLINDED if rider == "blind" else POISONED
            weaker = face.bite(modifiers=(Modifier(state.power, state.name),)) - face.bite()
            return Edge(target, weaker, 0.0, state.turns or 1, chance, state.name)
        case "paralyse" if face.stunnable:
            return Deny(target, 1, chance, "paralysed")
        case "knock_down" if face.fellable:
            return Deny(target, 1, chance, "prone")
    return None
