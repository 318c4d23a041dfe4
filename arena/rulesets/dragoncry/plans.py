"""The numbers of one attack on one target, with every modifier named."""

from collections.abc import Iterator
from functools import cached_property, lru_cache, reduce
from typing import Literal

from arena.engine.battle import Battle
from arena.engine.forecast import Check, Modifier
from arena.engine.odds import Odds, odds_of, spread
from arena.engine.squares import distance
from arena.engine.terrain import Cover
from arena.rulesets.dragoncry.blows import LANDING, STAGES, Blow, Result
from arena.rulesets.dragoncry.form import Form, form_of, support_for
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


def _aim_modifiers(aim: int, target: Form, band: Band, cover: Cover) -> Iterator[Modifier]:
    yield Modifier(aim, "weapon", "DC-14")
    if band == "close":
        yield Modifier(target.agility // 2, "nimble target", "DC-14")
    elif band == "best":
        yield Modifier(-3, "best range", "DC-14")
    yield Modifier(2 * cover, cover.label, "DC-14")


def _hit_modifiers(attacker: Form, weapon: Weapon, target: Form, support: tuple[int, str]) -> Iterator[Modifier]:
    yield Modifier(weapon.to_hit, "weapon", "DC-13")
    yield Modifier(target.sheet.armour, "armour", "DC-13")
    if target.stance:
        yield Modifier(target.stance.armour, target.stance.title, "DC-24")
    yield Modifier(support[0], f"{support[1]}'s support", "DC-25")
    yield from (Modifier(state.armour, f"target {name}") for name, state in target.states.items())
    yield from (Modifier(state.to_hit, name) for name, state in attacker.states.items())


def _damage_modifiers(attacker: Form, weapon: Weapon, skills: tuple[Skill, ...]) -> Iterator[Modifier]:
    if weapon.adds_strength:
        yield Modifier(attacker.sheet.strength, "Strength", "DC-13")
    if attacker.stance and attacker.stance_helps(weapon):
        yield Modifier(attacker.stance.damage, attacker.stance.title, "DC-24")
    yield from (Modifier(SKILL_DAMAGE[skill], skill.value, "DC-4") for skill in skills)
    yield from (Modifier(state.damage, name) for name, state in attacker.states.items())


def _summed(name: str, form: str, modifiers: list[Modifier]) -> Check:
    return Check(name, sum(one.amount for one in modifiers), form, tuple(one for one in modifiers if one.amount))


class Plan:
    """Made only by `plan_for`, so that its odds are worked out once."""

    def __init__(
        self,
        attacker: Form,
        weapon: Weapon,
        special: Special | None,
        target: Form,
        band: Band,
        cover: Cover,
        support: tuple[int, str],
        skills: tuple[Skill, ...],
    ) -> None:
        to_hit, extra = (
            [*_hit_modifiers(attacker, weapon, target, support)],
            [*_damage_modifiers(attacker, weapon, skills)],
        )
        if special:
            to_hit.append(Modifier(special.to_hit, special.title, "DC-24"))
            extra.append(Modifier(special.damage, special.title, "DC-24"))
        hit = _summed("hit", "needs {} on d12", to_hit)
        dice = weapon.damage + sum(one.amount for one in extra)
        self.checks: tuple[Check, ...] = (hit, _summed("damage", str(dice), extra))
        aim = None
        if weapon.aim is not None:
            self.checks = (
                _summed("aim", "needs {} on d12", [*_aim_modifiers(weapon.aim, target, band, cover)]),
                *self.checks,
            )
            aim = self.checks[0].value
        self.blow = Blow(aim, hit.value, dice, weapon.natural)
        self.blows = blows_of(attacker, weapon, special)
        self.once = odds_of(STAGES, self.blow)
        self.odds = reduce(Odds.then, [self.once] * self.blows)
        rules = ("DC-13", *(one.rule for check in self.checks for one in check.modifiers), "DC-14" * weapon.ranged)
        self.rules = " ".join(dict.fromkeys(rule for rule in rules if rule))

    @cached_property
    def results(self) -> dict[Result, float]:
        return {end.result: share for end, share in spread(LANDING, self.blow).items()}

    @cached_property
    def notes(self) -> tuple[str, ...]:
        critical, fumble = self.results.get(Result.CRITICAL, 0.0), self.results.get(Result.FUMBLE, 0.0)
        extremes = f"critical {critical:.0%}, fumble {fumble:.0%}"
        return (f"{self.blows} blows", extremes) if self.blows > 1 else (extremes,)


plan_for = lru_cache(maxsize=8192)(Plan)


def blows_of(attacker: Form, weapon: Weapon, special: Special | None) -> int:
    """Haste adds its blow only to a plain attack, and to no weapon that must be reloaded."""
    return weapon.blows + (special.blows if special else 0 if weapon.reloads else attacker.extra_blows)


def plan_of(battle: Battle, who: str, weapon: Weapon, special: Special | None, target: str) -> Plan:
    attacker, defender, support = form_of(battle, who), form_of(battle, target), support_for(battle, target)
    if weapon.aim is None:
        skills = attacker.sheet.skills and tuple(s for s in Skill if _earned(battle, who, s, target))
        return plan_for(attacker, weapon, special, defender, "close", Cover.NONE, support, skills)
    band, cover = band_of(battle.distance(who, target)), battle.cover(who, target)
    return plan_for(attacker, weapon, special, defender, band, cover, support, ())


def _earned(battle: Battle, who: str, skill: Skill, target: str) -> bool:
    if skill not in battle.sheets[who].skills:
        return False
    if skill is Skill.CHARGER:
        return distance(battle.turn.origin, battle.squares[who]) >= CHARGE_DISTANCE
    return any(battle.distance(ally, target) <= 1 for ally in battle.allies(who))


@lru_cache(maxsize=16384)
def expected_damage(attacker: Form, target: Form, apart: int, cover: Cover, support: int = 0) -> float:
    """A turn's worth of its best plain attack."""
    band, best = band_of(apart), 0.0
    for weapon in attacker.usable:
        if apart <= weapon.reach:
            damage = plan_for(attacker, weapon, None, target, band, cover, (support, ""), ()).odds.mean
            if weapon.reloads:
                damage *= EMPTY_RATE if weapon.name in attacker.arms.unloaded else LOADED_RATE
            best = max(best, damage)
    return best


def bystanders(battle: Battle, shooter: str, target: str) -> list[str]:
    """Those locked in melee with the target, whom a shot can stray into (DC-15)."""
    return [other for other in battle.enemies_within(target, 1, 1) if other != shooter]
