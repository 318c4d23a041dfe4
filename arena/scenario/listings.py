"""Lists every scenario and creature. A faulty one is listed with its error."""

from collections.abc import Sequence
from pathlib import Path

import attrs

from arena.engine.errors import ArenaError
from arena.scenario.check import check_file, sheet_errors
from arena.scenario.controls import AiCheck
from arena.scenario.errors import raise_if_any
from arena.scenario.loading import load_scenario, named_scenarios
from arena.scenario.model.creature import CreatureSpec, extra_creatures
from arena.scenario.model.scenario import Scenario
from arena.scenario.parse.bestiary import bestiary_folders, open_bestiary
from arena.scenario.paths import is_shipped, shipped_scenarios, toml_files, user_scenarios
from arena.scenario.text import plain, plain_lines, slug


@attrs.frozen
class ScenarioListing:
    """A scenario, or the error that keeps it from loading."""

    name: str
    source: str
    """What `load_scenario` takes: its name, or its path if a shipped scenario has the same name."""
    shipped: bool
    scenario: Scenario | None
    error: str = ""


@attrs.frozen
class CreatureListing:
    """A creature, or the error that keeps it from loading."""

    name: str
    creature: CreatureSpec | None
    error: str = ""


def scenario_listings(bestiaries: Sequence[Path] = (), check_ai: AiCheck | None = None) -> list[ScenarioListing]:
    """The shipped ones, then the user's, which are checked under every ruleset that they offer."""
    named, folders, listings = named_scenarios(), bestiary_folders(bestiaries), []
    for path in dict.fromkeys([*toml_files(shipped_scenarios()), *toml_files(user_scenarios())]):
        name, shipped = plain(path.stem), is_shipped(path)
        source = name if named.get(slug(name)) == path else str(path)
        try:
            if not shipped:
                raise_if_any(check_file(path, folders, check_ai).errors)
            listings.append(ScenarioListing(name, source, shipped, load_scenario(path, bestiaries=bestiaries)))
        except ArenaError as error:
            listings.append(ScenarioListing(name, source, shipped, None, plain_lines(str(error))))
    return listings


def creature_listings(bestiaries: Sequence[Path] = ()) -> list[CreatureListing]:
    """The roster's in its order, then the user's, then those that only some rulesets ship."""
    bestiary, listings = open_bestiary(bestiaries), []
    for name in dict.fromkeys([*bestiary.names(), *extra_creatures()]):
        try:
            creature = bestiary.creature(name)
            raise_if_any(sheet_errors(creature) if creature.path else ())
            listings.append(CreatureListing(name, creature))
        except ArenaError as error:
            listings.append(CreatureListing(name, None, plain_lines(str(error))))
    return listings
