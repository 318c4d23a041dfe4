"""All the scenarios and creatures there are to choose from. A faulty one is listed with its error."""

from collections.abc import Sequence
from pathlib import Path

import attrs

from arena.engine.errors import ArenaError
from arena.scenario.bestiary import folders_of, open_bestiary
from arena.scenario.complaints import refuse
from arena.scenario.creatures import Creature, extras
from arena.scenario.loading import load_scenario, named_scenarios
from arena.scenario.places import is_shipped, shipped_scenarios, toml_files, user_scenarios
from arena.scenario.review import review, sheet_faults
from arena.scenario.scenario import Scenario
from arena.scenario.sides import AiFault
from arena.scenario.text import plain, plain_lines, slug


@attrs.frozen
class ScenarioListing:
    name: str
    source: str
    """What `load_scenario` takes: its name, or its path if a shipped scenario has the same name."""
    shipped: bool
    scenario: Scenario | None
    error: str = ""


@attrs.frozen
class CreatureListing:
    name: str
    creature: Creature | None
    error: str = ""


def scenario_listings(bestiaries: Sequence[Path] = (), ai_fault: AiFault | None = None) -> list[ScenarioListing]:
    """The shipped ones, then the user's, which are checked under every ruleset that they offer."""
    named, folders, listings = named_scenarios(), folders_of(bestiaries), []
    for path in dict.fromkeys([*toml_files(shipped_scenarios()), *toml_files(user_scenarios())]):
        name, shipped = plain(path.stem), is_shipped(path)
        source = name if named.get(slug(name)) == path else str(path)
        try:
            if not shipped:
                refuse(review(path, folders, ai_fault).faults)
            listings.append(ScenarioListing(name, source, shipped, load_scenario(path, bestiaries=bestiaries)))
        except ArenaError as error:
            listings.append(ScenarioListing(name, source, shipped, None, plain_lines(str(error))))
    return listings


def creature_listings(bestiaries: Sequence[Path] = ()) -> list[CreatureListing]:
    """The roster's in its order, then the user's, then those that only some rulesets ship."""
    bestiary, listings = open_bestiary(bestiaries), []
    for name in dict.fromkeys([*bestiary.names(), *extras()]):
        try:
            creature = bestiary.creature(name)
            refuse(sheet_faults(creature) if creature.path else ())
            listings.append(CreatureListing(name, creature))
        except ArenaError as error:
            listings.append(CreatureListing(name, None, plain_lines(str(error))))
    return listings
