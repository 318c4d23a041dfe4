"""What a creature can expect to deal in a turn, by the same odds that it plays by."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum

from arena.kit import Battle, Cover, Menace
from arena.kit.forecasts import closing, gains, nearest_foe
from arena.rulesets.srd5.apply_effects import odds_against
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.attack_odds import attack_profile, range_facts
from arena.rulesets.srd5.economy import ANY, remaining_attacks
from arena.rulesets.srd5.effects import Effect, Power
from arena.rulesets.srd5.profile import Profile, is_right_kind, matches, profile
from arena.rulesets.srd5.resources import armed_profile, takes_slot, without_spent_weapons
from arena.rulesets.srd5.saves_and_checks import explain_save, save_keywords
from arena.rulesets.srd5.scaling import attack_of, count_of, effects_of, scaled
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.weapons import farthest
from arena.rulesets.srd5.zone_kinds import ZONE_KINDS


def _effect_mean(effect: Effect, them: Profile, made: tuple[str, ...]) -> float:
    if not effect.damage or not is_right_kind(effect.only, them):
        return 0.0
    trial = (
        explain_save(them, effect.save, effect.dc, save_keywords(effect, "spell" in made)).trial
        if effect.save
        else None
    )
    return odds_against(effect, them, made, trial).mean


def _unseen_by(eyes: Profile, other: Profile) -> bool:
    return "blind" in eyes.flags or ("invisible" in other.flags and "see invisible" not in eyes.flags)


@lru_cache(maxsize=8192)
def attack_mean(attack: Attack, me: Profile, them: Profile, apart: int, cover: Cover = Cover.NONE) -> float:
    """With nobody else about, and no run-up."""
    if apart > farthest(attack) or not matches(attack.only, them, "grappled" in them.conditions):
        return 0.0
    facts = {*range_facts(attack, apart), "fear", "own turn"}
    facts.add("unseen" if _unseen_by(them, me) else "seen")
    if _unseen_by(me, them):
        facts.add("blind shot")
    facts.update(f"gave {trait.name}" for trait, _ in them.triggers.get("marked", ()))
    if apart * SQUARE <= me.sheet.blindsight:
        facts.add("blindsight")
    if apart <= 1 and "ranged" in facts and them.able:
        facts.add("crowded")
    facts.update(f"no {trait.name}" for trait, trigger in me.triggers.get("hit", ()) if trigger.run_up)
    blow = attack_profile(attack, me, them, frozenset(facts), cover)
    odds = blow.odds.whole
    return odds.mean + odds.hit * fsum(_effect_mean(effect, them, blow.made) for _, effect in blow.riders)


def harmful(power: Power) -> bool:
    """Whether it deals damage when it is used, as opposed to later or never."""
    strikes = ZONE_KINDS[power.zone].strikes if power.zone else ("cast",)
    at_once = "cast" in strikes or ("ram" in strikes and bool(power.sustains))
    hurts = power.with_weapon or (at_once and any(effect.damage for effect in power.effects))
    return hurts and power.target in (None, "enemy", "anyone")


@lru_cache(maxsize=1024)
def _at_will_powers(me: Profile) -> tuple[Power, ...]:
    """The harmful powers that it can use in every turn."""
    return tuple(
        power
        for power in me.powers
        if harmful(power) and (power.cost in ("action", "bonus") or (power.cost == "free" and power.once_a_turn))
        if not (takes_slot(power) or power.limited or power.pool or power.beside_struck)
    )


def _power_mean(power: Power, me: Profile, them: Profile, apart: int, cover: Cover) -> float:
    if apart > power.span:
        return 0.0
    if power.attack:
        return count_of(power, me.sheet) * attack_mean(attack_of(power, me.sheet), me, them, apart, cover)
    made = ("spell",) if power.level is not None else ()
    return fsum(_effect_mean(effect, them, made) for effect in effects_of(power, me.sheet))


@lru_cache(maxsize=8192)
def remaining_damage(
    me: Profile, them: Profile, swings: tuple[str, ...], apart: int, cover: Cover
) -> tuple[float, int]:
    """The damage and the number of the attacks that an action still allows after these."""
    means = {one.name: attack_mean(one, me, them, apart, cover) for one in me.attacks}
    usual = {one.name: means[one.name] * min(1.0, (7 - one.recharge) / 6) for one in me.attacks}
    best = max((mean for name, mean in usual.items() if name not in me.loading), default=0.0)
    one_shot = max([0.0, *(usual.get(name, 0.0) - best for name in me.loading if name not in swings)])

    def worth(rest: Sequence[str]) -> float:
        return fsum(means.get(name, 0.0) if name else best for name in rest) + (one_shot if ANY in rest else 0.0)

    return max(((worth(rest), len(rest)) for rest in remaining_attacks(me, swings)), default=(0.0, 0))


@lru_cache(maxsize=16384)
def turn_damage(me: Profile, them: Profile, apart: int, cover: Cover) -> float:
    if not me.able:
        return 0.0
    best = {"action": remaining_damage(me, them, (), apart, cover)[0], "bonus": 0.0, "free": 0.0}
    for power in _at_will_powers(me):
        best[power.cost] = max(best[power.cost], _power_mean(power, me, them, apart, cover))
    auras = [trigger for _, trigger in me.triggers.get("aura", ()) if apart * SQUARE <= trigger.radius]
    around = fsum(_effect_mean(scaled(effect, me.sheet), them, ()) for aura in auras for effect in aura.effects)
    return best["action"] + best["bonus"] + best["free"] + around


@lru_cache(maxsize=1024)
def menace_of(me: Profile) -> Menace:
    longest = max([*map(farthest, me.attacks), *(power.span for power in _at_will_powers(me))])
    return Menace(me.speed // (SQUARE * (1 + me.prone)), 1, longest)


_Fighter = tuple[Profile, Profile]
"""As it attacks, and as it is attacked."""


def _firepower(attacker: _Fighter, target: _Fighter, apart: int) -> float:
    fought_at, turns = closing(menace_of(attacker[0]), apart)
    return turn_damage(attacker[0], target[1], fought_at, Cover.NONE) / turns


@lru_cache(maxsize=4096)
def _gains(now: _Fighter, then: _Fighter, foe: _Fighter, apart: int) -> tuple[float, float]:
    return gains(_firepower, now, then, foe, apart)


def gains_from(battle: Battle, who: str, after: Profile) -> tuple[float, float]:
    """What another profile would add to its attack and defence against the nearest enemy."""
    nearest = nearest_foe(battle, who)
    if nearest is None:
        return 0.0, 0.0
    foe, apart = nearest
    me, them = profile(battle, who), profile(battle, foe)
    now, then = (armed_profile(battle, who), me), (without_spent_weapons(battle, who, after), after)
    return _gains(now, then, (armed_profile(battle, foe), them), apart)
