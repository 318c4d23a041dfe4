"""Beginning a fight: its seed, who plays each team, and whether its result counts."""

import json
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import attrs

from arena.engine.errors import ArenaError
from arena.engine.state.setup import Setup
from arena.engine.state.terms import OptionValue, Team
from arena.scenario.loading import load_scenario
from arena.scenario.model.scenario import Scenario
from arena.scenario.paths import shipped_scenarios
from arena.storage import PERSON, Fight, Home, Meta

_SEEDS = 1_000_000
"""Few enough to read out and type."""


class SetupSource(Protocol):
    """Whatever can set the same fight up under other rules, as a Scenario can."""

    @property
    def rulesets(self) -> Sequence[str]: ...

    def setup(self, ruleset: str | None = None, *, seed: int = 0) -> Setup: ...


class Origin(NamedTuple):
    """What a scenario was loaded with, kept in the save so that a resumed fight can change its ruleset too."""

    source: str = ""
    sets: tuple[str, ...] = ()
    bestiaries: tuple[Path, ...] = ()


def new_seed() -> int:
    """For a fight that was given none."""
    return secrets.randbelow(_SEEDS)


def controls_for(teams: Sequence[Team], strength: str = "", chosen: Mapping[str, str] | None = None) -> dict[str, str]:
    """Who plays each team when a person does: if none is a player's, the first that was given no AI is."""
    chosen = chosen or {}
    controls = {team.name: chosen.get(team.name, team.control) for team in teams}
    if PERSON not in controls.values():
        controls[next((name for name in controls if name not in chosen), teams[0].name)] = PERSON
    for name, control in controls.items():
        # A tactician keeps the temper that the scenario gave it.
        if strength and name not in chosen and control != PERSON and control.partition(":")[0] != strength:
            controls[name] = strength
    return controls


def begin(
    home: Home,
    scenario: Scenario,
    ruleset: str | None = None,
    *,
    seed: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    controls: Mapping[str, str] | None = None,
    origin: Origin | None = None,
) -> Fight:
    """A person's fight in a scenario."""
    source, sets, bestiaries = origin or Origin()
    seed = new_seed() if seed is None else seed
    usual = controls_for(scenario.teams, home.settings.strength)
    controls = controls or usual
    same_side = all((controls[team] == PERSON) == (usual[team] == PERSON) for team in usual)
    counts = same_side and scenario.path is not None and not sets and not bestiaries
    found_by = scenario.name if scenario.shipped else str(scenario.path.resolve()) if scenario.path else source
    kept = json.dumps([found_by, sets, [str(folder.resolve()) for folder in bestiaries]])
    meta = Meta(scenario.name if counts else "", extra={"origin": kept})
    return home.begin(scenario.setup(ruleset, seed=seed, options=options), seed, controls, meta)


def scenario_of(fight: Fight, hosted: bool) -> SetupSource | None:
    """The scenario that a fight came from, if it can still be loaded. A hosted game loads only shipped ones."""
    try:
        source, sets, folders = json.loads(fight.meta.extra["origin"])
        if hosted and (folders or source not in (path.stem for path in shipped_scenarios().glob("*.toml"))):
            return None
        return load_scenario(str(source), sets=list(map(str, sets)), bestiaries=[Path(one) for one in folders])
    except (ArenaError, KeyError, TypeError, ValueError):
        return None


def again(home: Home, fight: Fight, setup: Setup, seed: int) -> Fight:
    """A rematch: the same players, and it counts if the first fight did."""
    return home.begin(setup, seed, fight.controls, attrs.evolve(fight.meta, practice=fight.practice))
