"""How strong a party is when rested, with its growth and its relics. The policy between fights chooses by it."""

from collections.abc import Collection, Iterator
from math import fsum, prod, sqrt

from arena.campaign.appraisal import TURNS, Ability, appraise
from arena.campaign.heroes import Stats
from arena.campaign.relics import shipped
from arena.campaign.run import Hero, Run
from arena.engine.state.relics import Circumstance, Moment, RelicEffect

# Estimates, as shares of a hero's turns.
_MOMENTS: dict[Moment, float] = {"hit": 0.7, "hurt": 0.3, "kill": 0.3, "shove": 0.07, "heal": 0.0}
_CIRCUMSTANCES: dict[Circumstance, float] = {
    "melee": 1.0,
    "ranged": 1.0,
    "scratched": 0.8,
    "wounded": 0.15,
    "surrounded": 0.2,
    "by_fire": 0.1,
    "target_by_fire": 0.1,
    "target_hindered": 0.2,
    "target_cornered": 0.3,
}
_USUAL_CIRCUMSTANCE = 0.4
_BUILDS_ON: dict[Moment | Circumstance, tuple[Ability, float]] = {
    "shove": ("pushes", 0.5),
    "heal": ("heals", 0.25),
    "by_fire": ("burns", 0.25),
    "target_by_fire": ("burns", 0.45),
    "target_hindered": ("hinders", 0.55),
}
"""The share in its place, where the bearer has that ability or, for a circumstance, anyone in the party has."""
_REALISED = 0.6
"""The share of a hero's best spells, tricks and healing that a fight leaves it the chance to use."""
_NOT_WASTED = 0.6
"""The share of extra damage that does not go on an enemy who would have fallen anyway."""
_STATUSES = {"stunned": 0.8, "held": 0.3, "weakened": 0.15, "guarded": 0.15, "regenerating": 0.15, "slowed": 0.1}
"""What a turn of each is worth, in turns of the bearer's."""
_PUSH, _GROUND, _STEP = 0.15, 0.1, 0.05
"""The same for a square of a push, for fire, smoke or a keg, and for a square of walking."""
_USEFUL_PUSH = 2


def party_strength(run: Run) -> float:
    """From what it deals in a turn, and the turns that it lasts.

    Lasting counts for less, since short fights are won by striking first, and most for the frailest.
    """
    outputs, endurances = zip(*(hero_strength(run, hero) for hero in run.party), strict=True)
    endurance = fsum(map(sqrt, endurances))
    return fsum(outputs) * endurance * sqrt(endurance)


def combinations_of(run: Run, bearer: Hero, relic: str) -> list[tuple[Hero, Ability]]:
    """What the party can already do that would set the relic off, each with the first hero who does it."""
    found: dict[Ability, Hero] = {}
    for effect in shipped("relics")[relic].effects:
        needs: tuple[Moment | Circumstance, ...] = (effect.on, *effect.when)
        for need in needs:
            for hero in (bearer,) if need == effect.on else (bearer, *run.party):
                if need in _BUILDS_ON and _BUILDS_ON[need][0] in _abilities(run.ruleset, hero):
                    found.setdefault(_BUILDS_ON[need][0], hero)
    return [(hero, ability) for ability, hero in found.items()]


def _effects(hero: Hero, stats: Stats) -> Iterator[RelicEffect]:
    return (one for name in hero.relics for one in shipped("relics")[name].effects if stats.suits(one))


def _abilities(ruleset: str, hero: Hero) -> Iterator[Ability]:
    appraisal = appraise(ruleset, hero)
    yield from appraisal.abilities
    for effect in _effects(hero, appraisal.stats):
        if effect.push:
            yield "pushes"
        if effect.fire:
            yield "burns"
        if effect.status and effect.whom != "allies" and effect.at != "bearer" and effect.on in ("hit", "use", "kill"):
            yield "hinders"


def hero_strength(run: Run, hero: Hero) -> tuple[float, float]:
    """Its output and the turns that it lasts, with its relics, in that party."""
    appraisal, own = appraise(run.ruleset, hero), list(_abilities(run.ruleset, hero))
    shared = {ability for one in run.party for ability in _abilities(run.ruleset, one)}
    stats = appraisal.stats
    output = stats.deals + _REALISED * (appraisal.output - stats.deals)
    health, plain = stats.health + _REALISED * appraisal.healing, output
    for effect in _effects(hero, stats):
        often = _share(effect.on, _MOMENTS.get(effect.on, 1.0), own) * prod(
            _share(one, _CIRCUMSTANCES.get(one, _USUAL_CIRCUMSTANCE), shared) for one in effect.when
        )
        often = min(often, effect.uses / TURNS) if effect.uses else often
        output += often * _worth(effect, plain, stats)
        health += often * TURNS * stats.health * effect.heal / 100 * (2 + effect.radius) / 4
    # Hazards keep armour from making anyone immortal.
    turns = health / (stats.takes + stats.hazards["light"] / 2 + 0.1)
    return output + 0.1, turns


def _share(need: Moment | Circumstance, usual: float, abilities: Collection[Ability]) -> float:
    ability, share = _BUILDS_ON.get(need, (None, usual))
    return share if ability in abilities else usual


def _worth(effect: RelicEffect, output: float, stats: Stats) -> float:
    """Of one firing, in damage, given that of its bearer's turn."""
    struck = 0.6 if effect.whom == "others" else 2.0 if effect.radius else 1.0
    turns = _STATUSES.get(effect.status or "", 0.0) * effect.rounds + _PUSH * min(_USEFUL_PUSH, abs(effect.push))
    turns = struck * turns + _GROUND * bool(effect.fire or effect.smoke or effect.terrain) + _STEP * effect.step
    turns += _NOT_WASTED * effect.bonus / 100 / _MOMENTS["hit"]  # Its output already allows for misses.
    turns -= 1 if effect.on == "use" and not effect.free else 0
    return max(0.0, turns * output + (struck * stats.hazards[effect.hazard] if effect.hazard else 0.0))
