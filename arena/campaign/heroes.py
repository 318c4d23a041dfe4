"""Heroes: new ones, and what the rules make of one between fights."""

from math import ceil
from typing import get_args

import attrs

from arena.campaign.content import content
from arena.campaign.growth import sheet_of
from arena.campaign.relics import shipped
from arena.campaign.run import Hero
from arena.engine import schema
from arena.engine.map.terrain import Cover
from arena.engine.rules.registry import load_ruleset
from arena.engine.serial.codec import decode
from arena.engine.state.components import Component
from arena.engine.state.hazard import Hazard, Severity
from arena.engine.state.relics import RelicEffect, Relics
from arena.engine.state.setup import Recruit, Setup
from arena.engine.state.summaries import Gauge
from arena.engine.state.terms import Team, Terms
from arena.engine.turns.start import deploy
from arena.scenario.generate.skirmish import Entrant
from arena.scenario.model.creature import roster

YARDSTICK = "orc"
"""The enemy that a hero's numbers are measured against."""
_SHOOTING_DISTANCE, _LONGEST_REACH = 5, 2
_AS_GOOD = 0.8


def new_hero(creature: str, ruleset: str) -> Hero:
    name = content().names.get(creature, creature.capitalize())
    relic = content().starting_relics.get(creature)
    return Hero(creature, name, schema.write(roster()[creature].sheet(ruleset)), relics=(relic,) if relic else ())


def health_of(ruleset: str, hero: Hero) -> tuple[int, int]:
    """What it has, and what it has when whole."""
    most = load_ruleset(ruleset).build(sheet_of(ruleset, hero)).hp
    return max(1, most - hero.wounds), most


def healed(ruleset: str, hero: Hero, percent: int) -> Hero:
    """By that share of its full health, which can be negative. It keeps at least 1."""
    hp, most = health_of(ruleset, hero)
    return attrs.evolve(hero, wounds=most - max(1, min(most, hp + ceil(most * percent / 100))))


def entrant_of(ruleset: str, hero: Hero) -> Entrant:
    carried = tuple(decode(data, Component) for data in hero.carried)
    if hero.relics:
        carried += (Relics(tuple(shipped("relics")[name] for name in hero.relics)),)
    return Entrant(hero.creature, hero.creature, hero.name, sheet_of(ruleset, hero), hero.wounds, carried)


@attrs.frozen
class Stats:
    """A hero's numbers, in terms that every ruleset shares."""

    health: int
    deals: float
    """Mean damage a turn to the yardstick, with plain attacks."""
    takes: float
    """The same from it."""
    move: int
    """Squares that it can move and still attack."""
    shoots: bool
    """Its plain attacks are about as good from a distance as hand to hand, or better."""
    strikes: bool
    """They are about as good hand to hand as from a distance, or better."""
    hazards: dict[Severity, float]
    """Mean damage to the yardstick from each, such as a relic deals."""
    reserves: tuple[Gauge, ...]
    """Mana, spell slots and the like."""

    def suits(self, effect: RelicEffect) -> bool:
        """Whether it goes with the way that the hero fights."""
        return (self.strikes or "melee" not in effect.when) and (
            self.shoots or {"ranged", "far"}.isdisjoint(effect.when)
        )


def stats_of(ruleset: str, hero: Hero) -> Stats:
    rules, one, who = load_ruleset(ruleset), entrant_of(ruleset, hero), hero.creature
    recruits = (
        Recruit(who, hero.name, "@H", "hero", (1, 1), one.sheet, carried=one.carried),
        Recruit(YARDSTICK, YARDSTICK, "o1", "foe", (7, 1), roster()[YARDSTICK].sheet(ruleset)),
    )
    terms = Terms("", ruleset, (Team("hero"), Team("foe")), ground_acts=True)
    battle = deploy(Setup(terms, ("." * 12,) * 5, recruits), 0)
    menace = rules.menace(battle, who)
    distances = (1, max(menace.nearest, min(menace.farthest, _SHOOTING_DISTANCE)))
    near, far = (rules.threat(battle, who, YARDSTICK, distance, Cover.NONE) for distance in distances)
    return Stats(
        battle.health[who].maximum,
        max(near, far),
        rules.threat(battle, YARDSTICK, who, 1, Cover.NONE),
        menace.pace,
        menace.farthest > _LONGEST_REACH and far >= _AS_GOOD * near,
        near >= _AS_GOOD * far,
        {
            one: rules.vocabulary.hazard_harm(battle, YARDSTICK, Hazard("a relic", one)).odds.mean
            for one in get_args(Severity)
        },
        tuple(gauge for gauge in rules.gauges(battle, who) if gauge.lasting and gauge.maximum),
    )
