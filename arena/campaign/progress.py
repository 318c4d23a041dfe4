"""What outlasts a run: the levels and parties that are open, and the history. None of it makes a run easier."""

from collections import Counter
from contextlib import suppress
from datetime import date
from pathlib import Path

import attrs

from arena.campaign.content import content
from arena.campaign.record import morgue_text, record_of
from arena.campaign.run import Run
from arena.storage import Home, JsonFile, RunRecord
from arena.storage.files import write_atomically

LONGEST_HISTORY = 50


@attrs.frozen
class PastRun:
    record: RunRecord
    morgue: str
    opened: tuple[str, ...] = ()
    """The level and the parties that it opened, in words."""


@attrs.frozen
class Progress:
    level: int = 1
    """The highest that is open."""
    parties: tuple[str, ...] = ()
    """Those that deeds have opened."""
    history: tuple[PastRun, ...] = ()
    """The latest first."""

    def is_open(self, party: str) -> bool:
        return party in self.parties or not content().parties[party].needs

    def past(self, run: Run) -> PastRun | None:
        return next((one for one in self.history if one.record.id == run.id), None)

    def after(self, run: Run, morgue: str) -> "Progress":
        """Adding a run again only replaces its morgue."""
        if past := self.past(run):
            history = (attrs.evolve(one, morgue=morgue) if one is past else one for one in self.history)
            return attrs.evolve(self, history=tuple(history))
        done = _deeds(run)
        earned = (name for name, one in content().parties.items() if all(done[k] >= n for k, n in one.needs.items()))
        parties = [name for name in earned if not self.is_open(name)]
        rises = bool(done["win"]) and run.level >= self.level and self.level < len(content().levels)
        opened = (*([f"level {self.level + 1}"] if rises else []), *(f"a party: {name}" for name in parties))
        past = PastRun(attrs.evolve(record_of(run), day=date.today().isoformat()), morgue, opened)
        return Progress(self.level + rises, (*self.parties, *parties), (past, *self.history)[:LONGEST_HISTORY])


def _deeds(run: Run) -> Counter[str]:
    if run.practised:
        return Counter()
    done = Counter[str](stop.kind for stop, visit in run.fights if visit.verdict == "victory")
    done.update(bonus=sum(visit.bonus for visit in run.visits), win=int(run.ending == "victory"))
    return done


def _file(home: Home) -> JsonFile[Progress]:
    return home.document("gauntlet-progress", Progress)


def progress_of(home: Home) -> Progress:
    return _file(home).read() or Progress()


def morgue_path(home: Home, run: Run) -> Path | None:
    """None where the disk is rationed, as on a server: the history then has the only copy."""
    return None if home.quota is not None else home.folder / "morgue" / f"{run.ruleset}-{run.seed}-{run.id[:8]}.txt"


def keep_record(home: Home, run: Run) -> None:
    """For a run that is over. It can be called again, and so finishes what a kill left half done."""
    if progress_of(home).past(run) is None:
        if all(kept.id != run.id for kept in home.records.runs):
            home.record_run(record_of(run))
        keep_morgue(home, run, morgue_text(run))


def keep_morgue(home: Home, run: Run, text: str) -> None:
    if path := morgue_path(home, run):
        with suppress(OSError):  # The history's own write then fails too, and says why.
            write_atomically(path, text.encode())
    _file(home).update(lambda old: (old or Progress()).after(run, text))
