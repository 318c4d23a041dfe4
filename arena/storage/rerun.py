"""Plays a recorded command again, and compares what happens with what was recorded."""

from itertools import zip_longest

import attrs

from arena.engine.battle import Battle
from arena.engine.errors import ArenaError, IllegalCommand
from arena.engine.events import Entry, Event, Ruled
from arena.engine.picture import Picture, picture_of
from arena.storage.frames import Frame


class Divergence(ArenaError):
    """Today's rules do not give what the save recorded."""

    def __init__(self, frame: Frame, how: str) -> None:
        super().__init__(
            f"the rules no longer play out as saved: at command {frame.index} (round {frame.picture.round}), {how}"
        )
        self.index = frame.index


def rerun_frame(battle: Battle, frame: Frame) -> None:
    if frame.command is None or battle.over:
        raise Divergence(frame, "the fight is already over")
    try:
        battle.apply(frame.command)
    except IllegalCommand as error:
        raise Divergence(frame, f"the command is refused: {error}") from error
    check_frame(battle, frame)


def check_frame(battle: Battle, frame: Frame) -> None:
    for then, now in zip_longest(frame.entries, battle.news):
        if then != now and _facts(then) != _facts(now):
            raise Divergence(frame, f"the save has {_told(then, frame)} and the rules give {_told(now, frame)}")
    if standing(picture_of(battle)) != standing(frame.picture):
        raise Divergence(frame, "the creatures end up otherwise")


def standing(picture: Picture) -> object:
    """What matters of a picture, without the wording that may be improved."""
    figures = [(one.id, one.square, one.hp, one.fate) for one in picture.figures.values()]
    return picture.rows, picture.round, figures, picture.outcome and picture.outcome.winner


def _facts(entry: Entry | None) -> Event | None:
    """How a rule is explained may change without changing the outcome."""
    event = entry and entry.event
    return attrs.evolve(event, rule="", checks=()) if isinstance(event, Ruled) else event


def _told(entry: Entry | None, frame: Frame) -> str:
    return "nothing more" if entry is None else f"{entry.event.words(frame.picture.name) or entry.event!r:.200}"
