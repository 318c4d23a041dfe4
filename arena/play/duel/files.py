"""A duel on disk: its record and its save, under one lock."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import attrs

from arena.engine.errors import ArenaError
from arena.play.duel.record import Duel
from arena.play.duel.setup import setup_of
from arena.play.duel.shared_fight import SharedFight
from arena.play.start import controls_for
from arena.storage import PERSON, Fight
from arena.storage.files import reading
from arena.storage.listing import SUFFIX
from arena.storage.locks import lock_path
from arena.storage.shared_file import SharedFile

TICK = 1.0
"""Seconds between the heartbeats of a game that has the duel open."""
_PAUSE = 2.5 * TICK


class DuelFiles:
    """The record's time of modification is a heartbeat. A gap in it, such as a server's downtime, is on no clock."""

    def __init__(self, folder: Path, duel_id: str) -> None:
        self._record = SharedFile(folder / f"{duel_id}.json", "duel", Duel)
        self.save = folder / f"{duel_id}{SUFFIX}"

    def exists(self) -> bool:
        return self._record.path.exists()

    def read(self) -> Duel | None:
        return self._record.read()

    def write(self, duel: Duel) -> None:
        self._record.write(duel)
        self.beat()

    @contextmanager
    def locked(self) -> Iterator[Duel]:
        """Gives the duel, with any pause taken off its clock."""
        with self._record.locked() as duel:
            if duel is None:
                raise ArenaError("that duel has been called off")
            if (pause := self.pause()) and duel.terms.clock:
                self.write(duel := attrs.evolve(duel, since=duel.since + pause))
            self.beat()
            yield duel

    def pause(self) -> float:
        """For how many seconds no game has had the duel open."""
        with reading(self._record.path):
            silence = time.time() - self._record.path.stat().st_mtime
        return silence if silence > _PAUSE else 0

    def beat(self) -> None:
        with suppress(OSError):  # The clock then stands still, as it should while no move can be saved.
            os.utime(self._record.path, (time.time(), time.time()))

    def open_fight(self, duel: Duel) -> SharedFight:
        """Call it under the lock. The first to ask begins the fight."""
        if not self.save.exists():
            setup = setup_of(duel)
            controls = controls_for(setup.terms.teams, chosen=dict.fromkeys(duel.teams, PERSON))
            with Fight.begin(setup, duel.seed, controls, path=self.save) as fight:
                if fight.problem:
                    raise ArenaError(fight.problem)
        return SharedFight.open(self.save)

    def delete(self) -> None:
        """The save stays for a minute, for spectators to read its end, and goes with a later duel."""
        with suppress(OSError):
            self._record.path.unlink()
            lock_path(self._record.path).unlink(missing_ok=True)
            for save in self.save.parent.glob(f"*{SUFFIX}"):
                if not save.with_suffix(".json").exists() and save.stat().st_mtime < time.time() - 60:
                    save.unlink()
