"""Draws random sides of a given might from the roster."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random

from arena.engine.dice.rolling import derive_seed
from arena.scenario.model.creature import CreatureSpec, roster

_TRIES, _TOLERANCE, _MAX_KINDS = 300, 0.05, 3


def might_of(side: Iterable[CreatureSpec]) -> float:
    """Added in tenths, which floats hold the same way on every machine."""
    return sum(round(creature.might * 10) for creature in side) / 10


def roll_side(might: float, seed: int, *, heroes: bool = False, most: int = 10) -> tuple[CreatureSpec, ...]:
    """From one to `most` creatures, the mightiest first, whose might adds up to about that.

    Monsters are of up to three kinds that belong together; heroes are all different.
    """
    random = Random(derive_seed(seed, "side"))
    tried = []
    for _ in range(_TRIES):
        side = (_party if heroes else _band)(might, most, random)
        tried.append(side)
        if abs(might_of(side) - might) <= might * _TOLERANCE:
            break
    best = min(tried, key=lambda side: abs(might_of(side) - might))
    return tuple(sorted(best, key=lambda creature: (-creature.might, creature.name)))


def _party(might: float, most: int, random: Random) -> list[CreatureSpec]:
    heroes = [creature for creature in roster().values() if creature.hero and not creature.variant_of]
    order = random.sample(heroes, min(most, len(heroes)))
    return min((order[:size] for size in range(1, len(order) + 1)), key=lambda side: abs(might_of(side) - might))


def _band(might: float, most: int, random: Random) -> list[CreatureSpec]:
    band = [roster()[name] for name in random.choice(_bands())]
    kinds = random.sample(band, random.choice((2, _MAX_KINDS, _MAX_KINDS)))
    side = [kinds[0]]
    while len(side) < most:
        room = might * (1 + _TOLERANCE) - might_of(side)
        fitting = [kind for kind in kinds if kind.might <= room]
        if not fitting:
            break
        side.append(random.choice([kind for kind in fitting if kind not in side] or fitting))
    return side


@cache
def _bands() -> list[list[str]]:
    return list(tomllib.loads(Path(__file__).with_name("bands.toml").read_text("utf-8")).values())
