"""A new run."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from uuid import uuid4

from arena.campaign.content import content, numbers_at
from arena.campaign.fights import CAPTIVES_KIND
from arena.campaign.heroes import new_hero
from arena.campaign.offers import PARTY_SIZE
from arena.campaign.route import lay_out_route
from arena.campaign.run import Run, Visit
from arena.engine.dice.rolling import derive_seed
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.scenario.generate.random_sides import roll_side
from arena.scenario.model.creature import working_rulesets

_PARTY_MIGHT = 13


def today() -> date:
    """The same for everyone, wherever they are."""
    return datetime.now(UTC).date()


def seed_of(day: date) -> int:
    return int(day.strftime("%Y%m%d"))


def lacking_sheets(ruleset: str) -> list[str]:
    """The creatures that a run could meet, and the ruleset has no sheet for."""
    enemies = (name for group in content().groups.values() for name in (*group.leaders, *group.members))
    needed = dict.fromkeys([*content().names, CAPTIVES_KIND, *enemies])
    return [name for name in needed if name not in load_ruleset(ruleset).bestiary]


def gauntlet_rulesets() -> list[str]:
    return [name for name in working_rulesets() if not lacking_sheets(name)]


def rolled_party(seed: int) -> tuple[str, ...]:
    return tuple(one.name for one in roll_side(_PARTY_MIGHT, derive_seed(seed, "party"), heroes=True, most=PARTY_SIZE))


def new_run(
    ruleset: str, seed: int, strength: str, party: Sequence[str] = (), level: int = 1, scale: float = 1.0
) -> Run:
    """It stands before its first fight. Without a party it has the seed's. `scale` multiplies the enemies' might."""
    if lacking := lacking_sheets(ruleset):
        raise ArenaError(f"the gauntlet needs creatures that {ruleset} has no sheet for: {', '.join(lacking)}")
    if not 1 <= level <= len(content().levels):
        raise ArenaError(f"the levels are 1 to {len(content().levels)}, not {level}")
    party = party or rolled_party(seed)
    if len(party) != PARTY_SIZE or len(set(party)) != PARTY_SIZE:
        raise ArenaError(f"a party is {PARTY_SIZE} different heroes")
    heroes, route = tuple(new_hero(one, ruleset) for one in party), lay_out_route(ruleset, seed, level, scale)
    return Run(uuid4().hex, ruleset, seed, strength, heroes, route, (Visit(0),), level, numbers_at(level).gold["start"])
