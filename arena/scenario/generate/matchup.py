"""A fight typed as a line: `knight, archer v ogre, 3 goblins in caves`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

import attrs

from arena.engine.errors import ArenaError
from arena.engine.rules.ruleset import Ruleset
from arena.engine.state.setup import Setup
from arena.engine.state.terms import OptionValue
from arena.scenario.generate.maps.given import GivenMap
from arena.scenario.generate.maps.layout import GENERATORS
from arena.scenario.generate.skirmish import ANY, TEAMS, Entrant, landscape_for, skirmish, unit_specs
from arena.scenario.limits import MAX_UNITS
from arena.scenario.model.creature import CreatureSpec
from arena.scenario.model.scenario import Scenario
from arena.scenario.model.sheets import Override
from arena.scenario.parse.bestiary import Bestiary
from arena.scenario.text import VERSUS, slug, tidy

_WHERE = re.compile(r" (?:in|on) (?:the |an? )?((?:small |active )*)(\w+)(?: ground)?$")
_OTHER_NAMES = {"cave": "caves", "room": "rooms", "crypt": "rooms", "ruin": "ruins", "field": "open"}
_MIRRORED = "knight, fighter, archer, hunter"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_NUMBERS, 1)}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"), ("i", "us"))
_MAX_LENGTH = 5000


@attrs.define(eq=False, slots=False, kw_only=True)
class Matchup(Scenario):
    """A scenario of two lists of creatures, on a map generated from the seed or a given one."""

    landscape: str | GivenMap
    qualities: tuple[str, ...] = ()
    """`small` and `active`, as they stood before the landscape."""

    @classmethod
    def parse(
        cls, typed: str, bestiary: Bestiary, overrides: Sequence[Override] = (), on: GivenMap | None = None
    ) -> Self:
        line = name = tidy(typed)
        if len(line) > _MAX_LENGTH:
            raise ArenaError(f"a matchup has at most {_MAX_LENGTH:,} characters")
        landscape, qualities = ANY, tuple[str, ...]()
        if where := _WHERE.search(line):
            line, qualities, landscape = (
                line[: where.start()],
                tuple(where[1].split()),
                _OTHER_NAMES.get(where[2], where[2]),
            )
            landscape_for(landscape, 0)
        if line == "mirror":
            line, bestiary = f"{_MIRRORED} v {_MIRRORED}", Bestiary()
        sides = [[Entrant(one) for one in _side(text, bestiary)] for text in VERSUS.split(line)]
        if len(sides) != 2 or not all(sides):
            raise ArenaError(f'{name:.100}: a matchup has two sides, as in "knight, archer v ogre, 3 goblin"')
        units = unit_specs([*sides[0], *sides[1]], len(sides[0]), TEAMS)
        return cls(
            name=name,
            title=name,
            teams=TEAMS,
            units=units,
            overrides=tuple(overrides),
            landscape=on or landscape,
            qualities=qualities,
        )

    @cached_property
    def default_ruleset(self) -> str:
        """Under any other, a user's creature would fight as the one that it is based on."""
        own = [one.own for unit in self.units if (one := unit.creature) and one.own and not one.hidden]
        meant = (name for name in self._offered() if all(name in tables for tables in own))
        return next(meant, None) or super().default_ruleset

    def _set_up(self, rules: Ruleset, seed: int, options: Mapping[str, OptionValue]) -> Setup:
        left, right = (
            [
                Entrant(unit.creature, unit.id, sheet=self._sheet(unit, rules))
                for unit in self.units
                if unit.team == team.name and unit.creature
            ]
            for team in TEAMS
        )
        return skirmish(
            rules.name,
            left,
            right,
            seed=seed,
            landscape=self.landscape,
            ground_acts="active" in self.qualities,
            small="small" in self.qualities,
            title=self.title,
            options=options,
        )


def names_landscape(typed: str) -> bool:
    """Whether a matchup ends in the name of a generated landscape."""
    where = _WHERE.search(tidy(typed))
    return where is not None and where[2] in (ANY, *GENERATORS, *_OTHER_NAMES)


def _side(text: str, bestiary: Bestiary) -> Iterator[CreatureSpec]:
    total = 0
    for part in re.split(r"[,;+&]| and ", text):
        if part.strip():
            number, name = _counted(part.strip(), bestiary)
            total += number
            if not number:
                raise ArenaError(f"{part.strip():.60}: a count starts at 1")
            if total > MAX_UNITS:
                raise ArenaError(f"{part.strip():.60}: that is over the limit of {MAX_UNITS} units")
            yield from [_creature(name, bestiary)] * number


def _counted(part: str, bestiary: Bestiary) -> tuple[int, str]:
    """`3 goblin`, `3x goblin`, `goblin x3`, `three goblins`."""
    first, _, rest = part.partition(" ")
    if bestiary.knows(part):
        return 1, part
    if found := re.fullmatch(r"(?P<n>[0-9]{1,30}) ?(?:[x×] |[×*] ?)?(?P<name>[^\d ].*)", part) or re.fullmatch(
        r"(?P<name>.+?)(?: x| ?[×*]) ?(?P<n>[0-9]{1,30})", part
    ):
        return int(found["n"]), found["name"]
    return (_COUNTS[first], rest) if rest and first in _COUNTS else (1, part)


def _creature(name: str, bestiary: Bestiary) -> CreatureSpec:
    words = slug(name).split("-")
    singulars = (
        "-".join([*words[:index], word.removesuffix(plural) + singular, *words[index + 1 :]])
        for index, word in enumerate(words[:8])
        for plural, singular in _PLURALS
        if word.endswith(plural)
    )
    return bestiary.creature(next((form for form in (name, *singulars) if bestiary.knows(form)), name))
