"""A battle that is saved as it is played."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Self

import attrs

from arena.ai.player import Choice
from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError, nearest
from arena.engine.serial.snapshot import restore, snapshot, write_setup
from arena.engine.state.picture import picture_of
from arena.engine.state.setup import Setup
from arena.engine.state.terms import Terms
from arena.engine.turns.playable import PlayableBattle
from arena.engine.turns.start import start
from arena.engine.turns.undo import reversible
from arena.scenario.controls import PERSON
from arena.storage.files import UnreadableFile, open_bounded, reading
from arena.storage.frames import Frame
from arena.storage.header import KIND, Header, Meta, json_line
from arena.storage.journal import LIMIT, Journal
from arena.storage.pictures import checked_rows
from arena.storage.replay import CONCEDE, DRAW, Divergence, Replay, apply_command, comparable, rerun_frame
from arena.storage.saved_fight import HELP, Note, SavedFight


class Fight(SavedFight):
    """A battle with its save. Every command, undo and note is appended to the file."""

    battle: PlayableBattle
    """Undo puts another in its place, so do not keep it."""
    when_over: Callable[[SavedFight], object] | None = None
    """Called before the last line is written, since a fight that is saved as over is never resumed."""
    when_saved_as_over: Callable[[], object] | None = None
    _journal: Journal | None = None

    @classmethod
    def begin(
        cls,
        setup: Setup,
        seed: int,
        controls: Mapping[str, str] | None = None,
        meta: Meta | None = None,
        path: Path | None = None,
        room: int = LIMIT,
        opening: PlayableBattle | None = None,
    ) -> Self:
        """`controls` override the teams' own. With no path, nothing is written. `room` caps the file's size.

        A fight that is not written can open at any position, in place of the setup's own.
        """
        own = {team.name: team.control for team in setup.terms.teams}
        header = Header(setup.terms, seed, _overridden(own, controls or {}), meta or Meta(), write_setup(setup))
        fight = cls(header, path)
        fight.setup, fight.battle = setup, opening or start(setup, seed)
        if path is not None:
            if os.path.lexists(path):
                raise ArenaError(f"{path} already exists")
            fight._journal = Journal(path, room)
        first = Frame(0, "", None, tuple(fight.battle.news), picture_of(fight.battle))
        fight._write(header.to_line() + fight.frames.record(first, snapshot(fight.battle), False))
        return fight

    @classmethod
    def resume(cls, path: Path, controls: Mapping[str, str] | None = None, room: int = LIMIT) -> Self:
        """Go on from the last decision that the file holds. `controls` change who plays a team from here on."""
        with reading(path):
            open_bounded(path, LIMIT, KIND).close()  # Or the lock would make the folders of a mistyped path.
        journal = Journal(path, room)
        try:
            replay = Replay.open(path)
            fight = cls(replay.header, path)
            fight.frames, fight.notes, fight.controls = replay.frames, replay.notes, replay.controls
            wanted = _overridden(fight.controls, controls or {})
            with reading(path), path.open("rb") as file:
                journal.continue_from(file.read(replay.size), path.stat().st_size)
            fight._journal = journal
            fight._restore_battle()
        except BaseException:
            journal.close()
            raise
        fight._change_controls(wanted)
        return fight

    @classmethod
    def take_over(
        cls, replay: Replay, index: int, controls: Mapping[str, str], path: Path | None = None, room: int = LIMIT
    ) -> Self:
        """A new practice fight, with a replay's past up to that frame. Raises `Divergence` if the rules now differ."""
        if replay.battle_at(index).over:
            raise ArenaError("the fight is over by then")
        meta = attrs.evolve(replay.meta, practice=True, run="")
        fight = cls.begin(replay.setup, replay.seed, {**replay.controls, **controls}, meta, path, room)
        for frame in (replay.frames[at] for at in range(1, range(len(replay.frames))[index] + 1)):
            if frame.command is not None:
                fight.apply(frame.command, frame.choice)
        return fight

    @property
    def over(self) -> bool:
        return self.battle.over

    @property
    def decision(self) -> Decision:
        return self.battle.decision

    @property
    def persons_turn(self) -> bool:
        return not self.over and self.controls[self.decision.team] == PERSON

    @property
    def problem(self) -> str | None:
        """Why the file is behind the fight, while it is. Nothing is lost if a later write succeeds."""
        return self._journal.problem if self._journal else None

    def apply(self, command: Command, choice: Choice | None = None) -> Frame:
        """Carry out a command and save it. Whatever it raises, the fight stays at the decision that it was at."""
        actor, by_person = self.decision.actor, self.persons_turn
        before = self.battle.clone()
        try:
            entries = tuple(apply_command(self.battle, command))
            frame = Frame(len(self.frames), actor, command, entries, picture_of(self.battle), choice)
            # A snapshot each round keeps short what has to be played again when only AIs are choosing.
            due = self.persons_turn or self.over or self.battle.round != before.round
            undoable = by_person and reversible(before, self.battle, command)
            line = self.frames.record(frame, snapshot(self.battle) if due else None, undoable)
        except BaseException:
            self.battle = before
            raise
        if self.over and self.when_over is not None:
            self.when_over(self)
        self._write(line)
        self._report_saved_as_over()
        return frame

    def concede(self, team: str, reason: str) -> Frame:
        """A side gives up, or its bot forfeits. It is saved and replayed like a command."""
        return self.apply(Command(CONCEDE, "", (team, reason)))

    def agree_draw(self, reason: str) -> Frame:
        return self.apply(Command(DRAW, "", (reason,)))

    @property
    def can_undo(self) -> bool:
        return self.persons_turn and bool(self.frames.step(-1).get("reversible"))

    def undo(self) -> Frame:
        """Take back the last command, and give the frame that the fight is now at."""
        if not self.can_undo:
            raise ArenaError("only a move that rolled no dice and revealed nothing can be taken back")
        self._roll_back(len(self.frames) - 2)
        self._restore_battle()
        return self.frames[-1]

    def note(self, key: str, value: Note) -> None:
        """Remember something for the rest of the fight. Undo leaves it."""
        if self.notes.get(key) != value:
            self.notes[key] = value
            self._write(json_line({"note": key, "value": value}))

    def take_help(self, kind: str) -> None:
        """Count one use of the AI's help, for the record."""
        self.note(HELP + kind, self.help_taken.get(kind, 0) + 1)

    def flush(self) -> None:
        """Try again to write what is waiting. Every command does so too."""
        if self._journal is not None:
            self._journal.flush()
        self._report_saved_as_over()

    def _report_saved_as_over(self) -> None:
        if self.over and self.problem is None and self.when_saved_as_over is not None:
            report, self.when_saved_as_over = self.when_saved_as_over, None
            report()

    def close(self) -> None:
        """Let go of the file. `problem` then says whether anything was lost."""
        if self._journal is not None:
            self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _write(self, lines: bytes) -> None:
        if self._journal is not None:
            self._journal.append(lines)

    def _roll_back(self, index: int) -> None:
        self.frames.cut(index)
        self.rewinds += 1
        self._write(json_line({"back": index}))

    def _change_controls(self, controls: dict[str, str]) -> None:
        if controls != self.controls and not self.over:
            self.note("practice", True)
            self.controls = controls
            self._write(json_line({"controls": controls}))

    def _restore_battle(self) -> None:
        """Restore the last snapshot, and play the AIs' commands since, as far as today's rules agree."""
        state = self.frames.state(len(self.frames) - 1)
        source = self.path or Path(self.terms.name)
        with reading(source, f" at frame {state.snapshot_frame}"):
            checked_rows(state.battle["rows"])
            battle = restore(state.battle)
            recorded = comparable(self.frames[state.snapshot_frame].picture)
            if _lasting(battle.terms) != _lasting(self.terms) or comparable(picture_of(battle)) != recorded:
                raise UnreadableFile(f"{source} is damaged: its snapshot is of another position")
            if not battle.over:
                battle.decision.check(battle.decision.default)
        for index in range(state.snapshot_frame + 1, len(self.frames)):
            agreed = battle.clone()
            try:
                rerun_frame(battle, self.frames[index])
            except Divergence:
                battle = agreed
                self._roll_back(index - 1)
                break
        self.battle = battle


def _lasting(terms: Terms) -> Terms:
    """Without the objectives, which a trigger can replace."""
    return attrs.evolve(terms, teams=tuple(attrs.evolve(team, objectives=()) for team in terms.teams))


def _overridden(controls: Mapping[str, str], changes: Mapping[str, str]) -> dict[str, str]:
    for team in changes:
        if team not in controls:
            raise ArenaError(f"there is no team {team!r}{nearest(team, controls)}")
    return {**controls, **changes}
