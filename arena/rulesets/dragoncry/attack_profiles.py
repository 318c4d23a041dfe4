"""The numbers of one attack on one target, with every modifier named, and the damage to expect of it."""

from collections.abc import Iterator
from functools import cached_property, lru_cache, reduce
from typing import Literal

from arena.kit import Battle, Check, Cover, Edge, Formula, Modifier, Odds, odds_of
from arena.kit.dice import spread
from arena.kit.forecasts import closing, gains, nearest_foe
from arena.kit.grid import distance
from arena.rulesets.dragoncry.attack_rolls import ATTACK_STAGES, HIT_STAGES, Blow, BlowResult
from arena.rulesets.dragoncry.data import BEST_RANGE, POINT_BLANK, SpecialMove
from arena.rulesets.dragoncry.sheet import Skill, Weapon
from arena.rulesets.dragoncry.state import CoreStats, Stats, braking, stats_of, support_for

CHARGE_DISTANCE = 2
LOADED_RATE, EMPTY_RATE = 3 / 5, 2 / 5
"""Shots a turn from a weapon that reloads, over its next five turns."""
SKILL_DAMAGE = {Skill.FLANKER: 4, Skill.CHARGER: 8}
Band = Literal["close", "best", "long"]


def band_of(apart: int) -> Band:
    return "close" if apart <= POINT_BLANK else "best" if apart <= BEST_RANGE else "long"


@lru_cache(maxsize=1024)
def _aim_check(aim: int, agility: int, band: Band, cover: Cover) -> Check:
    modifiers = [Modifier(aim, "weapon", "DC-14")]
    if band == "close":
        modifiers.append(Modifier(agility // 2, "nimble target", "DC-14"))
    elif band == "best":
        modifiers.append(Modifier(-3, "best range", "DC-14"))
    return Check.total("aim", "needs {} on d12", [*modifiers, Modifier(2 * cover, cover.label, "DC-14")])


def armour_modifiers(target: CoreStats, support: tuple[int, str]) -> Iterator[Modifier]:
    """All that the target adds to the difficulty of a roll to hit."""
    yield Modifier(target.sheet.armour, "armour", "DC-13")
    if target.stance:
        yield Modifier(target.stance.armour, target.stance.title, "DC-24")
    yield Modifier(support[0], f"{support[1]}'s support", "DC-25")
    yield from (Modifier(effect.armour, f"target {name}") for name, effect in target.effects.items())


@lru_cache(maxsize=4096)
def _hit_check(
    attacker: CoreStats, to_hit: int, special: SpecialMove | None, target: CoreStats, support: tuple[int, str]
) -> Check:
    modifiers = [Modifier(to_hit, "weapon", "DC-13"), *armour_modifiers(target, support)]
    modifiers += [Modifier(effect.to_hit, name) for name, effect in attacker.effects.items()]
    modifiers += [Modifier(special.to_hit, special.title, "DC-24")] if special else []
    return Check.total("hit", "needs {} on d12", modifiers)


class WieldedWeapon:
    """A weapon in one creature's hands: all of an attack that is the same whoever it is aimed at."""

    def __init__(self, attacker: Stats, weapon: Weapon, special: SpecialMove | None, skills: tuple[Skill, ...]) -> None:
        self.attacker, self.weapon, self.special = attacker.core, weapon, special
        self.blows = blows_of(attacker, weapon, special)
        extra = [*_damage_modifiers(attacker, weapon, skills)]
        if special:
            extra.append(Modifier(special.damage, special.title, "DC-24"))
        self.dice = weapon.damage + sum(one.amount for one in extra)
        self.damage = Check.total("damage", str(self.dice), extra)


def _damage_modifiers(attacker: Stats, weapon: Weapon, skills: tuple[Skill, ...]) -> Iterator[Modifier]:
    if weapon.adds_strength:
        yield Modifier(attacker.sheet.strength, "Strength", "DC-13")
    if attacker.stance and attacker.stance_helps(weapon):
        yield Modifier(attacker.stance.damage, attacker.stance.title, "DC-24")
    yield from (Modifier(SKILL_DAMAGE[skill], skill.value, "DC-4") for skill in skills)
    yield from (Modifier(effect.damage, name) for name, effect in attacker.effects.items())


_wielded = lru_cache(maxsize=2048)(WieldedWeapon)


class BlowOdds:
    """A blow by its numbers alone, so that all the attacks that come to the same share their odds."""

    def __init__(self, aim: int | None, needs: int, dice: Formula, natural: bool, blows: int) -> None:
        self.blow, self.blows = Blow(aim, needs, dice, natural), blows
        self.once = odds_of(ATTACK_STAGES, self.blow)
        self.odds = reduce(Odds.then, [self.once] * blows)

    @cached_property
    def results(self) -> dict[BlowResult, float]:
        return {end.result: share for end, share in spread(HIT_STAGES, self.blow).items()}

    @cached_property
    def notes(self) -> tuple[str, ...]:
        critical, fumble = self.results.get(BlowResult.CRITICAL, 0.0), self.results.get(BlowResult.FUMBLE, 0.0)
        extremes = f"critical {critical:.0%}, fumble {fumble:.0%}"
        first_roll = self.blow.needs if self.blow.aim is None else self.blow.aim
        notes = self.blows > 1 and f"{self.blows} blows", extremes, first_roll <= 1 and "a 1 always misses"
        return tuple(note for note in notes if note)


_blow_odds = lru_cache(maxsize=4096)(BlowOdds)


class AttackProfile:
    """One weapon against one target: the checks to show, and the odds."""

    def __init__(
        self, held: WieldedWeapon, target: CoreStats, band: Band, cover: Cover, support: tuple[int, str]
    ) -> None:
        weapon, aim = held.weapon, None
        hit = _hit_check(held.attacker, weapon.to_hit, held.special, target, support)
        self.checks: tuple[Check, ...] = hit, held.damage
        if weapon.aim is not None:
            self.checks = _aim_check(weapon.aim, target.agility, band, cover), hit, held.damage
            aim = self.checks[0].value
        self.rolls = _blow_odds(aim, hit.value, held.dice, weapon.natural, held.blows)

    @cached_property
    def rules(self) -> str:
        cited = (one.rule for check in self.checks for one in check.modifiers)
        rules = ("DC-13", *cited, "" if self.rolls.blow.aim is None else "DC-14")
        return " ".join(dict.fromkeys(rule for rule in rules if rule))


_profile_for = lru_cache(maxsize=8192)(AttackProfile)


def blows_of(attacker: Stats, weapon: Weapon, special: SpecialMove | None) -> int:
    """Haste adds its blow only to a plain attack, and to no weapon that must be reloaded."""
    return weapon.blows + (special.blows if special else 0 if weapon.reloads else attacker.core.extra_blows)


def attack_profile(battle: Battle, who: str, weapon: Weapon, special: SpecialMove | None, target: str) -> AttackProfile:
    """The attack as things stand: with range, cover, support and skills."""
    attacker, defender, support = stats_of(battle, who), stats_of(battle, target).core, support_for(battle, target)
    if weapon.aim is None:
        skills = attacker.sheet.skills and tuple(s for s in Skill if _skill_applies(battle, who, s, target))
        return _profile_for(_wielded(attacker, weapon, special, skills), defender, "close", Cover.NONE, support)
    band, cover = band_of(battle.distance(who, target)), battle.cover(who, target)
    return _profile_for(_wielded(attacker, weapon, special, ()), defender, band, cover, support)


def _skill_applies(battle: Battle, who: str, skill: Skill, target: str) -> bool:
    if skill not in battle.sheets[who].skills:
        return False
    if skill is Skill.CHARGER:
        return distance(battle.turn.origin, battle.squares[who]) >= CHARGE_DISTANCE
    return any(battle.distance(ally, target) <= 1 for ally in battle.allies(who))


@lru_cache(maxsize=16384)
def expected_damage(attacker: Stats, target: CoreStats, apart: int, cover: Cover, support: int = 0) -> float:
    """A turn's worth of its best plain attack."""
    band, best = band_of(apart), 0.0
    for weapon in attacker.usable:
        if apart <= weapon.reach:
            held = _wielded(attacker, weapon, None, ())
            damage = _profile_for(held, target, band, cover, (support, "")).rolls.odds.mean
            if weapon.reloads:
                damage *= EMPTY_RATE if weapon.name in attacker.equipment.unloaded else LOADED_RATE
            best = max(best, damage)
    return best


def stray_targets(battle: Battle, shooter: str, target: str) -> list[str]:
    """Those locked in melee with the target, whom a shot can stray into (DC-15)."""
    return [other for other in battle.enemies_within(target, 1, 1) if other != shooter]


_Fighter = tuple[Stats, bool]
"""With whether it is braking."""


def _damage_a_turn(attacker: _Fighter, target: _Fighter, apart: int) -> float:
    fought_at, turns = closing(attacker[0].menaces[attacker[1]], apart)
    return expected_damage(attacker[0], target[0].core, fought_at, Cover.NONE) / turns


_gains = lru_cache(maxsize=8192)(gains)


def forecast_stats_change(
    battle: Battle, who: str, after: Stats, turns: float, chance: float = 1.0, label: str = ""
) -> Edge:
    """What having other stats would do for its attack and defence against the nearest enemy."""
    attack = defence = 0.0
    if nearest := nearest_foe(battle, who):
        slowed, foe = braking(battle, who), (stats_of(battle, nearest[0]), braking(battle, nearest[0]))
        attack, defence = _gains(_damage_a_turn, (stats_of(battle, who), slowed), (after, slowed), foe, nearest[1])
    return Edge(who, attack, defence, turns, chance, label)
