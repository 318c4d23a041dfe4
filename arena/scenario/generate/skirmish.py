"""Sets up two sides on a generated map, for matchups, quick fights and the gauntlet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from random import Random
from typing import Any

import attrs

from arena.engine.dice.rolling import SeededDice, derive_seed
from arena.engine.errors import ArenaError, nearest
from arena.engine.map.squares import Square
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.components import Component
from arena.engine.state.setup import Recruit, Setup
from arena.engine.state.terms import OptionValue, Team, Terms
from arena.scenario.controls import DEFAULT_ENEMY, PERSON
from arena.scenario.generate.maps.given import GivenMap
from arena.scenario.generate.maps.layout import GENERATORS, lay_out
from arena.scenario.limits import MAX_UNITS
from arena.scenario.model.creature import CreatureSpec
from arena.scenario.model.house_rules import house_rules
from arena.scenario.model.labels import names_and_labels
from arena.scenario.model.specs import UnitSpec
from arena.scenario.parse.bestiary import Bestiary

LANDSCAPES = ("rooms", "caves", "forest", "ruins", "open")
"""Those that `any` chooses among. The other `GENERATORS` are there only for the asking."""
ANY = "any"
TEAMS = (Team("red", PERSON), Team("blue", DEFAULT_ENEMY))
_APART, _APART_IF_SMALL = (6, 12), (4, 6)


def _shipped(creature: CreatureSpec | str) -> CreatureSpec:
    return Bestiary().creature(creature) if isinstance(creature, str) else creature


@attrs.frozen
class Entrant:
    """A creature, or a shipped one's name, with whatever it brings from earlier fights."""

    creature: CreatureSpec = attrs.field(converter=_shipped)
    id: str = ""
    name: str = ""
    sheet: Any = None
    """Instead of its creature's."""
    wounds: int = 0
    carried: tuple[Component, ...] = ()

    def recruit(self, ruleset: str, unit: UnitSpec, name: str, label: str, square: Square) -> Recruit:
        recruit = unit.recruit(name, label, square, self.creature.sheet(ruleset) if self.sheet is None else self.sheet)
        return attrs.evolve(recruit, wounds=self.wounds, carried=recruit.carried + self.carried)


Entrants = Sequence[Entrant | CreatureSpec | str]


def landscape_for(landscape: str, seed: int) -> str:
    if landscape not in (ANY, *GENERATORS):
        raise ArenaError(f"there is no landscape {landscape!r}{nearest(landscape, (ANY, *GENERATORS))}")
    return LANDSCAPES[derive_seed(seed, "landscape") % len(LANDSCAPES)] if landscape == ANY else landscape


def skirmish(
    ruleset: str,
    left: Entrants,
    right: Entrants,
    *,
    seed: int,
    landscape: str | GivenMap = ANY,
    ground_acts: bool = False,
    small: bool = False,
    teams: tuple[Team, Team] = TEAMS,
    title: str = "Skirmish",
    brief: str = "",
    options: Mapping[str, OptionValue] | None = None,
) -> Setup:
    """The first listed stand in front. The map depends on the seed, the landscape and the creatures' sizes.

    With `ground_acts` it gains things that burn, break and explode. A `small` one makes for a short fight.
    """
    rules = load_ruleset(ruleset)
    entrants = [one if isinstance(one, Entrant) else Entrant(one) for one in (*left, *right)]
    units = unit_specs(entrants, len(left), teams)
    sheets = [one.creature.sheet(ruleset) if one.sheet is None else one.sheet for one in entrants]
    sizes = [rules.build(sheet).size for sheet in sheets]
    sides = sizes[: len(left)], sizes[len(left) :]
    terms = Terms(title, ruleset, teams, brief, house_rules(rules, None, options or {}))
    if isinstance(landscape, GivenMap):
        given, field = landscape, landscape.lay_out(*sides)
    else:
        landscape, random = landscape_for(landscape, seed), Random(derive_seed(seed, "map"))
        in_force = {option.name: option.default for option in rules.options} | terms.options
        usual = random.randint(*(_APART_IF_SMALL if small else _APART))
        apart = rules.opening_distance(in_force, landscape, SeededDice(derive_seed(seed, "distance"))) or usual
        field, generator = (
            lay_out(landscape, *sides, apart, random, active=ground_acts, small=small),
            GENERATORS[landscape],
        )
        given = GivenMap(
            field.rows, (field.left[0], field.right[0]), generator.theme, ground_acts=generator.always_active
        )
    cast = zip(entrants, units, names_and_labels(units, teams), field.left + field.right, strict=True)
    recruits = [one.recruit(ruleset, unit, *named, square) for one, unit, named, square in cast]
    acts = ground_acts or given.ground_acts or any(unit.warned_attacks for unit in units)
    terms = attrs.evolve(terms, round_limit=given.round_limit, sight=given.sight, ground_acts=acts, theme=given.theme)
    return Setup(terms, given.rows, tuple(recruits), triggers=given.triggers)


def unit_specs(entrants: Sequence[Entrant], on_left: int, teams: tuple[Team, Team]) -> tuple[UnitSpec, ...]:
    """The entrants as units. One without an id gets its creature's name, numbered if need be: `goblin-2`."""
    if not 0 < on_left < len(entrants):
        raise ArenaError("each side needs at least one creature")
    if len(entrants) > MAX_UNITS:
        raise ArenaError(f"{len(entrants):,} units is over the limit of {MAX_UNITS}")
    taken = Counter(one.id for one in entrants if one.id)
    if repeated := [who for who, times in taken.items() if times > 1]:
        raise ArenaError(f"the id {repeated[0]!r} is repeated")
    totals = Counter(one.creature.name for one in entrants)
    units = []
    for index, one in enumerate(entrants):
        kind = one.creature.name
        ids = (f"{kind}-{number}" if number else kind for number in count(1 if totals[kind] > 1 else 0))
        who = one.id or next(who for who in ids if who not in taken)
        taken[who] += 1
        units.append(
            UnitSpec(
                who,
                teams[0 if index < on_left else 1].name,
                one.creature,
                one.name,
                warned_attacks=one.creature.warned_attacks,
            )
        )
    return tuple(units)
