"""How strong a party is when rested, with its growth and its relics. The policy between fights chooses by it."""

from collections.abc import Collection, Iterator
from math import fsum, prod, sqrt

from arena.campaign.appraisal import TURNS, Ability, Appraisal, appraise
from arena.campaign.relics import shipped, suits
from arena.campaign.run import Hero, Run
from arena.engine.state.relics import Circumstance, Moment, RelicEffect

# Estimates, as shares of a hero's turns.
_MOMENTS: dict[Moment, float] = {"hit": 0.7, "hurt": 0.4, "kill": 0.3, "shove": 0.05, "heal": 0.0}
_CIRCUMSTANCES: dict[Circumstance, float] = {
    "melee": 1.0,
    "ranged": 1.0,
    "wounded": 0.2,
    "surrounded": 0.15,
    "by_fire": 0.05,
    "target_by_fire": 0.05,
    "target_hindered": 0.15,
    "target_cornered": 0.15,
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
_STATUSES = {"stunned": 1.0, "held": 0.4, "weakened": 0.3, "guarded": 0.25, "regenerating": 0.25, "slowed": 0.15}
"""What a turn of each is worth, in turns of the bearer's."""
_PUSH, _GROUND, _STEP = 0.1, 0.2, 0.05
"""The same for a square of a push, for fire, smoke or a keg, and for a square of walking."""


def party_strength(run: Run) -> float:
    """From what it deals in a turn, and the turns that it lasts.

    Lasting counts for more, and most for the frailest, since a run is lost by its heroes' falls.
    """
    shared = {ability for hero in run.party for ability in _abilities(run.ruleset, hero)}
    outputs, endurances = zip(*(_with_relics(run.ruleset, hero, shared) for hero in run.party), strict=True)
    endurance = fsum(map(sqrt, endurances))
    return sqrt(fsum(outputs)) * endurance * endurance * endurance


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


def _effects(hero: Hero, shoots: bool) -> Iterator[RelicEffect]:
    return (one for name in hero.relics for one in shipped("relics")[name].effects if suits(one, shoots))


def _abilities(ruleset: str, hero: Hero) -> Iterator[Ability]:
    appraisal = appraise(ruleset, hero)
    yield from appraisal.abilities
    for effect in _effects(hero, appraisal.stats.shoots):
        if effect.push:
            yield "pushes"
        if effect.fire:
            yield "burns"
        if effect.status and effect.whom != "allies" and effect.at != "bearer" and effect.on in ("hit", "use", "kill"):
            yield "hinders"


def _with_relics(ruleset: str, hero: Hero, shared: Collection[Ability]) -> tuple[float, float]:
    """Its output, and the turns that it lasts."""
    appraisal, own = appraise(ruleset, hero), list(_abilities(ruleset, hero))
    stats, output, health = appraisal.stats, appraisal.output, appraisal.stats.health + appraisal.healing
    for effect in _effects(hero, stats.shoots):
        often = _share(effect.on, _MOMENTS.get(effect.on, 1.0), own) * prod(
            _share(one, _CIRCUMSTANCES.get(one, _USUAL_CIRCUMSTANCE), shared) for one in effect.when
        )
        often = min(often, effect.uses / TURNS) if effect.uses else often
        output += often * _worth(effect, appraisal)
        health += often * TURNS * stats.health * effect.heal / 100 * (1 + effect.radius) / 2
    # Hazards keep armour from making anyone immortal.
    turns = health / (stats.takes + stats.hazard / 2 + 0.1)
    return output + 0.1, turns


def _share(need: Moment | Circumstance, usual: float, abilities: Collection[Ability]) -> float:
    ability, share = _BUILDS_ON.get(need, (None, usual))
    return share if ability in abilities else usual


def _worth(effect: RelicEffect, bearer: Appraisal) -> float:
    """Of one firing, in damage."""
    struck = 0.5 if effect.whom == "others" else 1.5 if effect.radius else 1.0
    turns = _STATUSES.get(effect.status or "", 0.0) * effect.rounds + _PUSH * abs(effect.push)
    turns = struck * turns + _GROUND * bool(effect.fire or effect.smoke or effect.terrain) + _STEP * effect.step
    turns += effect.bonus / 100 / _MOMENTS["hit"]  # Its output already allows for misses.
    turns -= 1 if effect.on == "use" and not effect.free else 0
    return max(0.0, turns * bearer.output + (struck * bearer.stats.hazard if effect.hazard else 0.0))
