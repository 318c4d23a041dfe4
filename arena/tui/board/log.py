"""The log: what one side perceived, in words."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import attrs

from arena.engine import events
from arena.engine.events import Event
from arena.engine.picture import Picture
from arena.engine.squares import COMPASS, heading
from arena.storage import Frame
from arena.storage.chronicle import Chronicle
from arena.tui.board.beats import perceived
from arena.tui.board.creatures import badge
from arena.tui.lines import Line, Span, say, sentence, wrap

_FAR_BACK = 400
"""Frames that the short log looks through for something to say."""


@attrs.frozen
class Note:
    line: Line
    event: Event


def notes_of(frames: Sequence[Frame], index: int, viewer: str | None, told: int | None = None) -> list[Note]:
    entries = [entry for entry in frames[index].entries[:told] if perceived(entry, viewer)]
    worded = [entry.event for entry in entries if entry.event.words(str)]
    if not worded:
        return []
    picture = frames[index].picture.through(viewer)
    seen = {entry.event.who for entry in entries if isinstance(entry.event, events.Moved)}
    for moment in (frames[max(0, index - 1)].picture.through(viewer), picture):
        seen.update(one.id for one in moment.figures.values() if one.visible)
    return [Note([*_words(event, picture), *_source(event, picture, seen)], event) for event in worded]


def _words(event: Event, picture: Picture) -> Line:
    mentioned: list[str] = []

    def name(who: str) -> str:
        mentioned.append(who)
        return f"\0{len(mentioned) - 1}\0"

    if isinstance(event, events.RoundBegan):
        return say(f"── {event.words(name)} ──", "faint")
    role = _tone(event)
    line: list[Span] = []
    for index, part in enumerate(event.words(name).split("\0")):
        if index % 2 and part.isdecimal() and int(part) < len(mentioned):
            line += _creature(picture, mentioned[int(part)], role, first=not line)
        elif part:
            line.append(Span(part if line else sentence(part), role))
    return line


def _creature(picture: Picture, who: str, role: str, first: bool) -> Line:
    if who not in picture.figures:
        return say("Someone" if first else "someone", role)
    return [badge(picture, who), Span(f" {picture.name(who)}", role)]


def _tone(event: Event) -> str:
    if isinstance(event, events.Fell | events.Downed | events.Ended | events.Arrived):
        return "title"
    return "dim" if isinstance(event, events.Attacked) and not event.hit else ""


def _source(event: Event, picture: Picture, seen: set[str]) -> Iterator[Span]:
    if isinstance(event, events.Attacked) and event.who not in seen and event.target in picture.figures:
        struck = picture.figures[event.target].square
        if struck and struck != event.origin:
            yield Span(f" It came from the {COMPASS[heading(struck, event.origin)]}.", "warn")


class Recent:
    """The newest lines of a log, without wording a frame twice."""

    def __init__(self, chronicle: Chronicle, viewer: str | None) -> None:
        self.chronicle, self.viewer = chronicle, viewer
        self._worded: dict[int, tuple[object, list[Line]]] = {}

    def lines(self, last: int, told: int | None, count: int) -> list[Line]:
        """Up to a moment within frame `last`, oldest first."""
        frames, history = self.chronicle.frames, self.chronicle.history
        lines = [note.line for note in notes_of(frames, last, self.viewer, told)]
        earlier, self._worded = self._worded, {}
        for index in range(last - 1, max(-1, last - _FAR_BACK), -1):
            if len(lines) >= count:
                break
            entries, worded = earlier.get(index, (None, []))
            if entries is not history[index]:  # Undo can put another frame in its place.
                worded = [note.line for note in notes_of(frames, index, self.viewer)]
            self._worded[index] = history[index], worded
            lines[:0] = worded
        return lines[-count:]


@lru_cache(maxsize=64)
def _wrapped(line: tuple[Span, ...], width: int) -> list[Line]:
    return wrap(line, width, 3)


def tail(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    """The end of the log in that much room."""
    rows: list[Line] = []
    for line in reversed(lines):
        if len(rows) >= height:
            break
        rows[:0] = _wrapped(tuple(line), width)
    rows = rows[max(0, len(rows) - height) :]
    return [*[()] * (height - len(rows)), *rows]
