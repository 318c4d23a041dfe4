"""How hard scenarios are: the share of fights that the default AI wins from the player's side."""

import os
from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from pathlib import Path

import attrs
import tomlkit
from tomlkit.exceptions import TOMLKitError

from arena.ai.registry import DEFAULT_AI
from arena.engine.errors import ArenaError
from arena.engine.schema import keyword
from arena.lab.experiment import Experiment
from arena.lab.intervals import Estimate, share
from arena.lab.match import Match
from arena.lab.match_setup import MatchSetup
from arena.lab.record import MatchRecord
from arena.lab.simulation import Simulation, check_count
from arena.scenario.encoding import decode_text
from arena.scenario.model.scenario import Scenario
from arena.storage import PERSON
from arena.storage.files import cause, write_atomically


class DifficultySimulation(Simulation):
    """One scenario under one ruleset, with the AI in the player's seat and every other team as written."""

    def __init__(self, match_setup: MatchSetup, fights: int, seed: int) -> None:
        people = [team.name for team in match_setup.scenario.teams if team.control == PERSON]
        self.player = (people or match_setup.teams)[0]
        super().__init__(match_setup, match_setup.lineup({self.player: DEFAULT_AI}), fights, seed)

    @property
    def wins(self) -> int:
        return self.sides[self.player].wins

    @property
    def win_rate(self) -> Estimate:
        return share(self.wins, self.fights)


class DifficultySurvey(Experiment):
    """One simulation after another, so that a run cut short leaves whole measurements."""

    def __init__(self, match_setups: Sequence[MatchSetup], fights: int, seed: int) -> None:
        self.each, self.seed = check_count(fights), seed
        self.simulations = [DifficultySimulation(match_setup, fights, seed) for match_setup in match_setups]
        self.total = fights * len(match_setups)

    def simulation_of(self, number: int) -> DifficultySimulation:
        return self.simulations[(number - 1) // self.each]

    def lineups(self) -> Iterable[tuple[str, ...]]:
        return [simulation.ais for simulation in self.simulations]

    def match(self, number: int) -> Match:
        return attrs.evolve(self.simulation_of(number).match((number - 1) % self.each + 1), number=number)

    def add(self, record: MatchRecord) -> None:
        self.simulation_of(record.number).add(record)

    def finished(self) -> dict[Scenario, dict[str, DifficultySimulation]]:
        """By scenario and ruleset."""
        found: dict[Scenario, dict[str, DifficultySimulation]] = {}
        for simulation in self.simulations:
            if simulation.fights == self.each:
                found.setdefault(simulation.match_setup.scenario, {})[simulation.match_setup.ruleset] = simulation
        return found


def write_difficulty(path: Path, shares: Mapping[str, float]) -> None:
    """Set these entries of a file's `[difficulty]`. Its other entries, comments and layout stay as they are."""
    try:
        raw = path.read_bytes()
        text = _with_difficulty(decode_text(raw), shares)
        if not os.access(path, os.W_OK):
            raise ArenaError(f"{path} is read-only, and is left as it was")
        target, mode = path.resolve(), path.stat().st_mode
        write_atomically(target, (text.replace("\n", "\r\n") if b"\r" in raw else text).encode())
        target.chmod(mode)
    except OSError as error:
        raise ArenaError(f"{path} cannot be written: {cause(error)}") from error
    except TOMLKitError as error:
        raise ArenaError(f"{path} is not strict TOML, and is left as it was: {error}") from error


def _with_difficulty(text: str, shares: Mapping[str, float]) -> str:
    document = tomlkit.parse(text.removeprefix("\ufeff").rstrip("\n") + "\n")
    table = document.setdefault(_as_written("difficulty", document), tomlkit.table())
    for ruleset, won in shares.items():
        table[_as_written(ruleset, table)] = round(won, 2)
    return tomlkit.dumps(document)


def _as_written(key: str, table: MutableMapping[str, object]) -> str:
    """Files may spell a key in any case, and giving it twice would be a fault."""
    return next((other for other in table if keyword(other) == keyword(key)), key)
