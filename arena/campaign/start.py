"""Lays out a new run from a seed: its party and its arenas."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from random import Random
from uuid import uuid4

from arena.campaign.config import config
from arena.campaign.run import Arena, Hero, Run
from arena.engine import schema
from arena.engine.dice.rolling import derive_seed
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.scenario.generate.random_sides import roll_side
from arena.scenario.generate.skirmish import LANDSCAPES
from arena.scenario.model.creature import CreatureSpec, roster

_PARTY_MIGHT = 13
_REROLLS = 20


def today() -> date:
    """The same for everyone, wherever they are."""
    return datetime.now(UTC).date()


def seed_of(day: date) -> int:
    return int(day.strftime("%Y%m%d"))


def heroes() -> list[CreatureSpec]:
    return [creature for creature in roster().values() if creature.hero and not creature.variant_of]


def supports_gauntlet(ruleset: str) -> bool:
    """Whether a ruleset has a sheet for everyone that a run could meet."""
    return all(name in load_ruleset(ruleset).bestiary for name, one in roster().items() if not one.variant_of)


def new_hero(creature: CreatureSpec, ruleset: str) -> Hero:
    name = config().names.get(creature.name, creature.title.capitalize())
    return Hero(creature.name, name, schema.write(creature.sheet(ruleset)))


def rolled_party(seed: int) -> tuple[CreatureSpec, ...]:
    return roll_side(_PARTY_MIGHT, derive_seed(seed, "party"), heroes=True, most=config().places[0])


def new_run(
    ruleset: str, seed: int, strength: str, party: Sequence[CreatureSpec] = (), scale: float | None = None
) -> Run:
    """Without a party, the seed's. `scale` multiplies the enemies' might, in place of the ruleset's own factor."""
    if not supports_gauntlet(ruleset):
        raise ArenaError(f"the gauntlet needs a sheet for every shipped creature, and {ruleset} lacks some")
    party, size = party or rolled_party(seed), config().places[0]
    if len(party) != size or len({creature.name for creature in party}) != size:
        raise ArenaError(f"a party is {size} different heroes")
    arenas = _arenas(seed, config().scale.get(ruleset, 1.0) if scale is None else scale)
    return Run(uuid4().hex, ruleset, seed, strength, tuple(new_hero(one, ruleset) for one in party), tuple(arenas))


def _arenas(seed: int, scale: float) -> Iterator[Arena]:
    """No landscape comes twice running, and no kind of enemy if that can be helped."""
    random, last = Random(derive_seed(seed, "landscapes")), Arena("", ())
    for number, might in enumerate(config().might, 1):
        for attempt in range(_REROLLS):
            side = roll_side(might * scale, derive_seed(seed, f"arena {number}.{attempt}"), most=config().most_enemies)
            enemies = tuple(creature.name for creature in side)
            if not any(name in last.enemies for name in enemies):
                break
        last = Arena(random.choice([one for one in LANDSCAPES if one != last.landscape]), enemies)
        yield last
