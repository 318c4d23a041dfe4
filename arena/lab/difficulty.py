"""How hard scenarios are: the share of fights that the default AI wins from the player's side."""

import os
from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from pathlib import Path

import attrs
import tomlkit
from tomlkit.exceptions import TOMLKitError

from arena.ai.catalogue import DEFAULT_AI
from arena.engine.errors import ArenaError
from arena.engine.schema import keyword
from arena.lab.bouts import Bout
from arena.lab.intervals import Estimate, share
from arena.lab.record import Record
from arena.lab.simulation import Simulation, check_count
from arena.lab.venue import Venue
from arena.scenario.scenario import Scenario
from arena.scenario.syntax import decode
from arena.storage import PERSON
from arena.storage.files import cause, write_whole


class Trial(Simulation):
    """One scenario under one ruleset, with the AI in the player's seat and every other team as written."""

    def __init__(self, venue: Venue, fights: int, seed: int) -> None:
        self.player = next((team.name for team in venue.scenario.teams if team.control == PERSON), venue.teams[0])
        super().__init__(venue, venue.lineup({self.player: DEFAULT_AI}), fights, seed)

    @property
    def wins(self) -> int:
        return self.sides[self.player].wins

    @property
    def win_rate(self) -> Estimate:
        return share(self.wins, self.fights)


class Survey:
    """One trial after another, so that a run cut short leaves whole measurements."""

    settled = False

    def __init__(self, venues: Sequence[Venue], fights: int, seed: int) -> None:
        self.each, self.seed = check_count(fights), seed
        self.trials = [Trial(venue, fights, seed) for venue in venues]
        self.total = fights * len(venues)

    def trial_of(self, number: int) -> Trial:
        return self.trials[(number - 1) // self.each]

    def lineups(self) -> Iterable[tuple[str, ...]]:
        return [trial.ais for trial in self.trials]

    def bout(self, number: int) -> Bout:
        return attrs.evolve(self.trial_of(number).bout((number - 1) % self.each + 1), number=number)

    def add(self, record: Record) -> None:
        self.trial_of(record.number).add(record)

    def finished(self) -> dict[Scenario, dict[str, Trial]]:
        """By scenario and ruleset."""
        found: dict[Scenario, dict[str, Trial]] = {}
        for trial in self.trials:
            if trial.fights == self.each:
                found.setdefault(trial.venue.scenario, {})[trial.venue.ruleset] = trial
        return found


def write_difficulty(path: Path, shares: Mapping[str, float]) -> None:
    """Set these entries of a file's `[difficulty]`. Its other entries, comments and layout stay as they are."""
    try:
        raw = path.read_bytes()
        text = _with_difficulty(decode(raw), shares)
        if not os.access(path, os.W_OK):
            raise ArenaError(f"{path} is read-only, and is left as it was")
        target, mode = path.resolve(), path.stat().st_mode
        write_whole(target, (text.replace("\n", "\r\n") if b"\r" in raw else text).encode())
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
