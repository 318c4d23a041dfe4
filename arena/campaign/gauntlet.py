"""Keeps a player's run on disk."""

from contextlib import suppress
from datetime import datetime

import attrs

from arena.ai.registry import make_player
from arena.campaign.fights import FOES, PARTY, abandoned, after_fight, fight_seed, setup_of
from arena.campaign.record import record_of
from arena.campaign.run import Run, run_file
from arena.engine.errors import ArenaError
from arena.scenario.generate.skirmish import landscape_for
from arena.scenario.model.creature import roster
from arena.storage import PERSON, Fight, Home, InUse, SaveInfo
from arena.storage.files import cause, reading


class Gauntlet:
    """A player's run, kept in step with its fights' saves wherever the game is killed."""

    def __init__(self, home: Home) -> None:
        self.home, self._file = home, run_file(home)
        self.run: Run | None = None
        self.problem = ""
        """Why the stored run cannot be played. Its file is left as it is."""
        self.reload()

    def reload(self) -> None:
        """Read the run, and finish whatever a kill left half done."""
        self.run = run = self._file.read()
        self.problem = "" if run else self._file.problem or ""
        if run is None:
            return
        try:
            self._check(run)
        except ArenaError as error:
            self.run, self.problem = None, str(error)
            return
        if run.over:
            self._keep_record(run)
        elif (save := self._save(run)) is not None and save.outcome is not None:
            with suppress(ArenaError), self.home.resume(save.path) as fight:  # Entering the arena says what is wrong.
                self._record_fight(run, fight)

    def _check(self, run: Run) -> None:
        with reading(self._file.path):
            if len(run.bouts) > len(run.arenas):
                raise ValueError("it has more fights than arenas")
            if not run.over:
                make_player(run.strength)
                setup_of(run)
                for arena in run.arenas[run.number :]:
                    landscape_for(arena.landscape, 0)
                    for name in arena.enemies:
                        roster()[name].sheet(run.ruleset)

    def begin(self, run: Run) -> None:
        if self.problem or (self.run is not None and not self.run.over):
            raise ArenaError(self.problem or "a run is in progress: finish it or give it up first")
        earlier = sum((one.seed, one.ruleset) == (run.seed, run.ruleset) for one in self.home.records.runs)
        self.advance(attrs.evolve(run, attempt=earlier + 1))

    def advance(self, run: Run) -> None:
        """Keep the run's next state, unless another game has moved it on meanwhile."""

        def replace(stored: Run | None) -> Run:
            if stored != self.run:
                raise InUse("the run has moved on in another game")
            return run

        try:
            self.run = self._file.update(replace)
        except InUse:
            self.reload()
            raise
        if run.over:
            self._keep_record(run)

    def _keep_record(self, run: Run) -> None:
        if all(kept.id != run.id for kept in self.home.records.runs):
            self.home.record_run(record_of(run))

    def _save(self, run: Run) -> SaveInfo | None:
        """It is found by what it holds: a kill can come between its being made and the run's noting that."""
        if run.choosing:
            return None
        found = (save for save in self.home.list_saves() if save.header and run.waits_on(save.header.meta))
        return next((save for save in found if run.save in ("", save.path.name)), None)

    def enter(self) -> Fight:
        """The coming arena's fight, begun or resumed. Its end is written to the run at once. Close it after."""
        run = self.run
        if run is None or run.over or run.choosing:
            raise ArenaError("no arena is waiting")
        if (save := self._save(run)) is not None:
            fight = self.home.resume(save.path)
        elif run.save:
            raise ArenaError(
                f"this arena's save, {run.save}, is missing or damaged, and no arena is fought twice:"
                " put the file back, or give up the run"
            )
        else:
            fight = self.home.begin(setup_of(run), fight_seed(run), {PARTY: PERSON, FOES: run.strength}, run.meta)
        try:
            if fight.path is not None and fight.path.exists():
                run = attrs.evolve(run, save=fight.path.name)
                self.advance(run)
        except ArenaError:
            fight.close()
            raise
        fight.when_saved_as_over = lambda: self._record_fight(run, fight)
        return fight

    def _record_fight(self, run: Run, fight: Fight) -> None:
        if fight.over:
            after = after_fight(run, fight.battle, fight.help_taken)
            with suppress(InUse):  # The other game's run stands.
                self.advance(attrs.evolve(after, practised=run.practised or fight.practice))

    def give_up(self) -> None:
        """End the run where it stands. It is recorded like any other."""
        run = self.run
        if run is None or run.over:
            return
        fight = None
        if (save := self._save(run)) is not None:
            try:
                fight = self.home.resume(save.path)
            except InUse:
                raise
            except ArenaError:
                pass  # A damaged save is the very reason to give up.
        try:
            self.advance(abandoned(run, fight.help_taken if fight else {}))
            if fight is not None and not fight.over:
                fight.concede(PARTY, "the party gave up")
        finally:
            if fight is not None:
                fight.close()

    def set_aside(self) -> None:
        """Rename a run's file that cannot be played, so that a new run can be kept."""
        path = self._file.path
        try:
            path.rename(path.with_name(f"{path.stem}-unreadable-{datetime.now():%Y%m%d-%H%M%S}{path.suffix}"))
        except OSError as error:
            raise ArenaError(f"{path} cannot be renamed: {cause(error)}") from error
        self.reload()
