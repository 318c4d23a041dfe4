"""A player's data folder."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import attrs

from arena.engine.errors import ArenaError
from arena.engine.state.terms import Terms
from arena.scenario.paths import checkout, data_folder
from arena.storage.files import MB, UnreadableFile, cause
from arena.storage.header import Meta
from arena.storage.journal import LIMIT, InUse, Journal
from arena.storage.json_file import JsonFile
from arena.storage.listing import SUFFIX, SaveInfo, read_save_info, save_files
from arena.storage.locks import lock_path
from arena.storage.records import Records, RunRecord, ScenarioResult, medals_won, result_of
from arena.storage.settings import Settings

if TYPE_CHECKING:
    from arena.engine.state.setup import Setup
    from arena.storage.fight import Fight
    from arena.storage.replay import Replay
    from arena.storage.saved_fight import SavedFight

T = TypeVar("T")


class Home:
    """One player's saves, settings and records. It loads the engine only when a fight is opened."""

    def __init__(self, folder: Path, saves: Path | None = None, quota: int | None = None) -> None:
        """`quota` is how many bytes the saves may take in all."""
        self.folder, self.saves, self.quota = folder, saves or folder / "saves", quota
        self._documents: dict[str, JsonFile[Any]] = {}

    @classmethod
    def local(cls) -> Self:
        if named := os.environ.get("ARENA_SAVES"):
            return cls(data_folder(), Path(named).expanduser())
        root = checkout()
        return cls(data_folder(), root and root / "saves")

    def begin(
        self, setup: Setup, seed: int, controls: Mapping[str, str] | None = None, meta: Meta | None = None
    ) -> Fight:
        from arena.storage.fight import Fight

        fight = Fight.begin(setup, seed, controls, meta, self._new_path(setup.terms), self._room())
        fight.when_over = self.record
        return fight

    def resume(self, path: Path, controls: Mapping[str, str] | None = None) -> Fight:
        from arena.storage.fight import Fight

        fight = Fight.resume(path, controls, self._room(path))
        fight.when_over = self.record
        with suppress(OSError):
            os.utime(path)  # It is now the latest, even before a command is given.
        return fight

    def take_over(self, replay: Replay, index: int, controls: Mapping[str, str]) -> Fight:
        from arena.storage.fight import Fight

        return Fight.take_over(replay, index, controls, self._new_path(replay.terms), self._room())

    def resume_latest(self, controls: Mapping[str, str] | None = None) -> tuple[Fight | None, list[str]]:
        """The latest unfinished fight that opens, and what is wrong with each later file that did not."""
        skipped = []
        for save in self.list_saves():
            if save.problem:
                skipped.append(save.problem)
            elif save.unfinished:
                try:
                    return self.resume(save.path, controls), skipped
                except (UnreadableFile, InUse) as error:
                    skipped.append(str(error))
        return None, skipped

    def list_saves(self) -> Iterator[SaveInfo]:
        """The latest first, each read only when it is reached. Damage in the middle of a file shows on opening it."""
        return (read_save_info(path, status.st_mtime) for path, status in save_files(self.saves))

    def latest_unfinished(self) -> SaveInfo | None:
        return next((save for save in self.list_saves() if save.unfinished), None)

    def left_open(self) -> SaveInfo | None:
        """The latest fight, if it is unfinished and a game has it open, or had when it was cut off."""
        latest = next(self.list_saves(), None)
        return latest if latest and latest.unfinished and os.path.lexists(lock_path(latest.path)) else None

    def delete(self, path: Path) -> None:
        """Remove a save, unless a game has it open."""
        journal = Journal(path)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise ArenaError(f"{path} cannot be removed: {cause(error)}") from error
        finally:
            journal.close()

    def used(self, without: Path | None = None) -> int:
        return sum(status.st_size for path, status in save_files(self.saves) if path != without)

    @property
    def full(self) -> bool:
        """There is too little room left to begin a fight."""
        return self.quota is not None and self.used() >= self.quota * 0.9

    def _room(self, own: Path | None = None) -> int:
        return LIMIT if self.quota is None else self.quota - self.used(without=own)

    def _new_path(self, terms: Terms) -> Path:
        if self.quota is not None and self.full:
            raise ArenaError(f"your saves fill your {self.quota / MB:g} MB of disk: delete some to start another fight")
        words = re.findall(r"[a-z0-9]+", f"{terms.name[:40]} {terms.ruleset[:20]}".lower())
        stem = "-".join([datetime.now().strftime("%Y%m%d-%H%M%S"), *words])
        paths = (self.saves / f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
        return next(path for path in paths if not os.path.lexists(path) and not os.path.lexists(lock_path(path)))

    def document(
        self, name: str, shape: type[T], version: int = 1, upgrade: Callable[[Any], T] | None = None
    ) -> JsonFile[T]:
        """The file `NAME.json` in this home."""
        if name not in self._documents:
            self._documents[name] = JsonFile(self.folder / f"{name}.json", name, shape, version, upgrade)
        return self._documents[name]

    @property
    def problems(self) -> list[str]:
        """What is wrong with the small files that have been read or written, to tell the player."""
        return [document.problem for document in self._documents.values() if document.problem]

    def unlocated(self, message: str) -> str:
        """A message without this home's folders, for a player who is not to know the host's."""
        return message.replace(f"{self.saves}{os.sep}", "").replace(f"{self.folder}{os.sep}", "")

    @property
    def settings(self) -> Settings:
        return self.document("settings", Settings).read() or Settings()

    def change_settings(self, **changes: Any) -> Settings:
        return self.document("settings", Settings).update(lambda old: attrs.evolve(old or Settings(), **changes))

    @property
    def records(self) -> Records:
        return self.document("records", Records).read() or Records()

    def record(self, fight: SavedFight) -> ScenarioResult | None:
        """A finished fight's result, if it counts and is the best. This home's fights keep theirs as they end."""
        result = result_of(fight)
        if result is None:
            return None
        medals = medals_won(fight)
        records = self.document("records", Records).update(lambda old: (old or Records()).with_result(result, medals))
        return result if records.best(result.scenario, result.ruleset) == result else None

    def record_run(self, run: RunRecord) -> None:
        self.document("records", Records).update(lambda old: (old or Records()).with_run(run))
