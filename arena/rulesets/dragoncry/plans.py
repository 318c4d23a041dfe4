"""The numbers of one attack on one target, with every modifier named."""

from collections.abc import Iterator
from functools import cached_property, lru_cache, reduce
from typing import Literal

from arena.kit import Battle, Check, Cover, Formula, Modifier, Odds, odds_of
from arena.kit.dice import spread
from arena.kit.grid import distance
from arena.rulesets.dragoncry.blows import LANDING, STAGES, Blow, Result
from arena.rulesets.dragoncry.form import Bearing, Form, form_of, support_for
from arena.rulesets.dragoncry.lore import Special
from arena.rulesets.dragoncry.sheet import Skill, Weapon

POINT_BLANK, BEST_RANGE = 3, 10
CHARGE_DISTANCE = 2
LOADED_RATE, EMPTY_RATE = 3 / 5, 2 / 5
"""Shots a turn from a weapon that reloads, over its next five turns."""
SKILL_DAMAGE = {Skill.FLANKER: 4, Skill.CHARGER: 8}

Band = Literal["close", "best", "long"]


def band_of(apart: int) -> Band:
    return "close" if apart <= POINT_BLANK else "best" if apart <= BEST_RANGE else "long"


def _summed(name: str, form: str, modifiers: list[Modifier]) -> Check:
    return Check(name, sum([one.amount for one in modifiers]), form, tuple([one for one in modifiers if one.amount]))


@lru_cache(maxsize=1024)
def _aim_check(aim: int, agility: int, band: Band, cover: Cover) -> Check:
    modifiers = [Modifier(aim, "weapon", "DC-14")]
    if band == "close":
        modifiers.append(Modifier(agility // 2, "nimble target", "DC-14"))
    elif band == "best":
        modifiers.append(Modifier(-3, "best range", "DC-14"))
    return _summed("aim", "needs {} on d12", [*modifiers, Modifier(2 * cover, cover.label, "DC-14")])


def _hit_modifiers(attacker: Bearing, to_hit: int, target: Bearing, support: tuple[int, str]) -> Iterator[Modifier]:
    yield Modifier(to_hit, "weapon", "DC-13")
    yield Modifier(target.sheet.armour, "armour", "DC-13")
    if target.stance:
        yield Modifier(target.stance.armour, target.stance.title, "DC-24")
    yield Modifier(support[0], f"{support[1]}'s support", "DC-25")
    yield from (Modifier(state.armour, f"target {name}") for name, state in target.states.items())
    yield from (Modifier(state.to_hit, name) for name, state in attacker.states.items())


@lru_cache(maxsize=4096)
def _hit_check(
    attacker: Bearing, to_hit: int, special: Special | None, target: Bearing, support: tuple[int, str]
) -> Check:
    extra = [Modifier(special.to_hit, special.title, "DC-24")] if special else []
    return _summed("hit", "needs {} on d12", [*_hit_modifiers(attacker, to_hit, target, support), *extra])


class Wielding:
    """A weapon in one creature's hands: all of an attack that is the same whoever it is aimed at."""

    def __init__(self, attacker: Form, weapon: Weapon, special: Special | None, skills: tuple[Skill, ...]) -> None:
        self.attacker, self.weapon, self.special = attacker.bearing, weapon, special
        self.blows = blows_of(attacker, weapon, special)
        extra = [*_damage_modifiers(attacker, weapon, skills)]
        if special:
            extra.append(Modifier(special.damage, special.title, "DC-24"))
        self.dice = weapon.damage + sum(one.amount for one in extra)
        self.damage = _summed("damage", str(self.dice), extra)


def _damage_modifiers(attacker: Form, weapon: Weapon, skills: tuple[Skill, ...]) -> Iterator[Modifier]:
    if weapon.adds_strength:
        yield Modifier(attacker.sheet.strength, "Strength", "DC-13")
    if attacker.stance and attacker.stance_helps(weapon):
        yield Modifier(attacker.stance.damage, attacker.stance.title, "DC-24")
    yield from (Modifier(SKILL_DAMAGE[skill], skill.value, "DC-4") for skill in skills)
    yield from (Modifier(state.damage, name) for name, state in attacker.states.items())


wielding = lru_cache(maxsize=2048)(Wielding)


class Rolls:
    """A blow by its numbers alone, so that all the attacks that come to the same share their odds."""

    def __init__(self, aim: int | None, needs: int, dice: Formula, natural: bool, blows: int) -> None:
        self.blow, self.blows = Blow(aim, needs, dice, natural), blows
        self.once = odds_of(STAGES, self.blow)
        self.odds = reduce(Odds.then, [self.once] * blows)

    @cached_property
    def results(self) -> dict[Result, float]:
        return {end.result: share for end, share in spread(LANDING, self.blow).items()}

    @cached_property
    def notes(self) -> tuple[str, ...]:
        critical, fumble = self.results.get(Result.CRITICAL, 0.0), self.results.get(Result.FUMBLE, 0.0)
        extremes = f"critical {critical:.0%}, fumble {fumble:.0%}"
        first_roll = self.blow.needs if self.blow.aim is None else self.blow.aim
        return (*[f"{self.blows} blows"] * (self.blows > 1), extremes, *["a 1 always misses"] * (first_roll <= 1))


_rolls = lru_cache(maxsize=4096)(Rolls)


class Plan:
    """Made only by `plan_for`, so that it is put together once."""

    def __init__(self, held: Wielding, target: Bearing, band: Band, cover: Cover, support: tuple[int, str]) -> None:
        weapon, aim = held.weapon, None
        hit = _hit_check(held.attacker, weapon.to_hit, held.special, target, support)
        self.checks: tuple[Check, ...] = hit, held.damage
        if weapon.aim is not None:
            self.checks = _aim_check(weapon.aim, target.agility, band, cover), hit, held.damage
            aim = self.checks[0].value
        self.rolls = _rolls(aim, hit.value, held.dice, weapon.natural, held.blows)

    @cached_property
    def rules(self) -> str:
        cited = (one.rule for check in self.checks for one in check.modifiers)
        rules = ("DC-13", *cited, "DC-14" * (self.rolls.blow.aim is not None))
        return " ".join(dict.fromkeys(rule for rule in rules if rule))


plan_for = lru_cache(maxsize=8192)(Plan)


def blows_of(attacker: Form, weapon: Weapon, special: Special | None) -> int:
    """Haste adds its blow only to a plain attack, and to no weapon that must be reloaded."""
    return weapon.blows + (special.blows if special else 0 if weapon.reloads else attacker.bearing.extra_blows)


def plan_of(battle: Battle, who: str, weapon: Weapon, special: Special | None, target: str) -> Plan:
    attacker, defender, support = form_of(battle, who), form_of(battle, target).bearing, support_for(battle, target)
    if weapon.aim is None:
        skills = attacker.sheet.skills and tuple(s for s in Skill if _earned(battle, who, s, target))
        return plan_for(wielding(attacker, weapon, special, skills), defender, "close", Cover.NONE, support)
    band, cover = band_of(battle.distance(who, target)), battle.cover(who, target)
    return plan_for(wielding(attacker, weapon, special, ()), defender, band, cover, support)


def _earned(battle: Battle, who: str, skill: Skill, target: str) -> bool:
    if skill not in battle.sheets[who].skills:
        return False
    if skill is Skill.CHARGER:
        return distance(battle.turn.origin, battle.squares[who]) >= CHARGE_DISTANCE
    return any(battle.distance(ally, target) <= 1 for ally in battle.allies(who))


@lru_cache(maxsize=16384)
def expected_damage(attacker: Form, target: Bearing, apart: int, cover: Cover, support: int = 0) -> float:
    """A turn's worth of its best plain attack."""
    band, best = band_of(apart), 0.0
    for weapon in attacker.usable:
        if apart <= weapon.reach:
            damage = plan_for(wielding(attacker, weapon, None, ()), target, band, cover, (support, "")).rolls.odds.mean
            if weapon.reloads:
                damage *= EMPTY_RATE if weapon.name in attacker.arms.unloaded else LOADED_RATE
            best = max(best, damage)
    return best


def bystanders(battle: Battle, shooter: str, target: str) -> list[str]:
    """Those locked in melee with the target, whom a shot can stray into (DC-15)."""
    return [other for other in battle.enemies_within(target, 1, 1) if other != shooter]
