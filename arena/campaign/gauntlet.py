"""Keeps a player's run on disk."""

from collections.abc import Container, Iterable
from contextlib import suppress
from datetime import datetime
from itertools import chain

import attrs

from arena.ai.registry import make_player
from arena.campaign.content import content
from arena.campaign.fights import Places, fight_seed, party_team, setup_of, starting_squares
from arena.campaign.heroes import stats_of
from arena.campaign.progress import keep_record
from arena.campaign.relics import shipped
from arena.campaign.results import abandoned, after_fight
from arena.campaign.run import Run
from arena.campaign.run_file import run_file
from arena.engine.errors import ArenaError
from arena.scenario.generate.maps.layout import GENERATORS
from arena.scenario.model.creature import roster
from arena.storage import Fight, Home, InUse, SaveInfo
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
            keep_record(self.home, run)
        elif (save := self._save(run)) is not None and save.outcome is not None:
            with suppress(ArenaError), self.home.resume(save.path) as fight:  # Entering the fight says what is wrong.
                self._record_fight(run, fight)

    def _check(self, run: Run) -> None:
        with reading(self._file.path):
            _check_names(run)
            if not run.over:
                make_player(run.strength)
                if not run.party:
                    raise ValueError("it has no heroes")
                for hero in run.party:
                    stats_of(run.ruleset, hero)
                if run.encounter:
                    setup_of(run)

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
            keep_record(self.home, run)

    def _save(self, run: Run) -> SaveInfo | None:
        """It is found by what it holds: a kill can come between its being made and the run's noting that."""
        if run.encounter is None:
            return None
        found = (save for save in self.home.list_saves() if save.header and run.waits_on(save.header.meta))
        return next((save for save in found if run.save in ("", save.path.name)), None)

    def enter(self, places: Places | None = None) -> Fight:
        """The fight that the run waits on, resumed, or begun with the heroes in those places. Close it after."""
        run = self.run
        if run is None or run.encounter is None:
            raise ArenaError("no fight is waiting")
        if (save := self._save(run)) is not None:
            fight = self.home.resume(save.path)
        elif run.save:
            raise ArenaError(
                f"this fight's save, {run.save}, is missing or damaged, and none is fought twice:"
                " put the file back, or give up the run"
            )
        else:
            setup = setup_of(run, places=_checked(run, places or {}))
            fight = self.home.begin(setup, fight_seed(run), meta=run.meta)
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
            after = after_fight(run, fight.battle, fight.history, fight.help_taken)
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
                fight.concede(party_team(fight.terms), "the party gave up")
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


def _checked(run: Run, places: Places) -> Places:
    usual, zone = starting_squares(run)
    squares = [places.get(who, square) for who, square in usual.items()]
    if len(set(squares)) < len(squares) or not set(squares) <= set(zone) or not set(places) <= set(usual):
        raise ArenaError("each hero needs a square of its own, in the party's starting ground")
    return places


def _check_names(run: Run) -> None:
    """Whatever a run names that this game lacks would otherwise stop it later, in the middle of a screen."""
    tables = content()
    named: list[tuple[Iterable[str], Container[str]]] = [(run.omens, tables.twists)]
    for option in (option for choice in run.choices for option in choice.options):
        named += [([option.relic], shipped("relics")), ([option.omen], tables.twists), ([option.recruit], tables.names)]
        named.append(([option.hero], [hero.creature for hero in run.heroes]))
    for stop in run.route:
        named.append(([stop.event], tables.events))
        if one := stop.encounter:
            named += [([one.group], tables.groups), ([one.goal], tables.goals), ([one.bonus], tables.bonuses)]
            named += [
                ([one.twist], tables.twists),
                (one.traits, shipped("traits")),
                (chain(one.enemies, *one.waves), roster()),
            ]
            named += [([one.site], tables.sites if one.group else GENERATORS), ([one.scenario], tables.bosses)]
    if unknown := [name for names, known in named for name in names if name and name not in known]:
        raise ValueError(f"this game has no {unknown[0]!r}")
    indexes = [*(visit.stop for visit in run.visits), *(index for stop in run.route for index in stop.leads_to)]
    if not run.visits or not all(0 <= index < len(run.route) for index in indexes):
        raise ValueError("it is off its route")
