"""How a hero grows by its ruleset's own means. A run asks only through this module."""

from typing import Any

import attrs

from arena.campaign.run import Hero
from arena.engine import schema
from arena.engine.rules.registry import load_ruleset
from arena.engine.rules.ruleset import Improvement


def sheet_of(ruleset: str, hero: Hero) -> Any:
    return schema.read(load_ruleset(ruleset).sheet, hero.sheet)


def growth_for(ruleset: str, hero: Hero) -> dict[str, Improvement]:
    """All that it could be offered now, by name."""
    return {one.name: one for one in load_ruleset(ruleset).improvements(sheet_of(ruleset, hero))}


def grown(hero: Hero, gain: Improvement) -> Hero:
    hero = attrs.evolve(hero, sheet=schema.write(gain.sheet))
    if gain.kind == "gear":
        return attrs.evolve(hero, gear=(*hero.gear, gain.name))
    return attrs.evolve(hero, lessons=(*hero.lessons, gain.name))
