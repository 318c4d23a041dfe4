"""How a hero grows by its ruleset's own means. A run asks only through this module."""

import json
from functools import lru_cache
from typing import Any

import attrs

from arena.campaign.run import Hero
from arena.engine import schema
from arena.engine.rules.registry import load_ruleset
from arena.engine.rules.ruleset import Improvement


def sheet_of(ruleset: str, hero: Hero) -> Any:
    return schema.read(load_ruleset(ruleset).sheet, hero.sheet)


def growth_for(ruleset: str, hero: Hero) -> dict[str, Improvement]:
    """All that it could be offered now and has the experience for, by name."""
    return {one.name: one for one in _improvements(ruleset, json.dumps(hero.sheet)) if one.cost <= hero.experience}


@lru_cache(maxsize=64)
def _improvements(ruleset: str, sheet: str) -> tuple[Improvement, ...]:
    """Kept, since each is a whole sheet to be checked, and a choice asks for them again and again."""
    rules = load_ruleset(ruleset)
    return tuple(rules.improvements(schema.read(rules.sheet, json.loads(sheet))))


def grown(hero: Hero, gain: Improvement) -> Hero:
    hero = attrs.evolve(hero, sheet=schema.write(gain.sheet), experience=hero.experience - gain.cost)
    if gain.kind == "gear":
        return attrs.evolve(hero, gear=(*hero.gear, gain.name))
    return attrs.evolve(hero, lessons=(*hero.lessons, gain.name))
