"""The log: what one side perceived, in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import attrs

from arena.engine.map.squares import COMPASS, heading
from arena.engine.state import events
from arena.engine.state.events import Event
from arena.engine.state.picture import Picture
from arena.storage import Frame
from arena.storage.saved_fight import SavedFight
from arena.tui.render.animation import perceived
from arena.tui.render.creatures import badge
from arena.tui.render.lines import Line, Span, joined, say, sentence
from arena.tui.render.themes import local_words

_FAR_BACK = 400
"""Frames that the short log looks through for something to say."""


@attrs.frozen
class LogLine:
    """One event, in words."""

    line: Line
    event: Event
    terse: Line
    """The line without an attack's dice."""
    frame: int
    own: bool
    """It tells what came of a choice of the viewer's."""
    suffered: bool = False
    """It happens to one of the viewer's creatures."""
    caused: bool = False
    """It follows from a choice of the viewer's, whomever it is about."""


def log_lines(
    frames: Sequence[Frame], index: int, viewer: str | None, entries_shown: int | None = None
) -> list[LogLine]:
    """A frame's events as the viewer perceived them; with `entries_shown`, only its first ones."""
    entries = [entry for entry in frames[index].entries[:entries_shown] if perceived(entry, viewer)]
    told = (entry.event for entry in entries if entry.event.words(str))
    # What happens on squares is one event for each part that the same sides see.
    worded = [next(same) for _, same in groupby(told, lambda one: getattr(one, "text", "") or id(one))]
    if not worded:
        return []
    picture = frames[index].picture.through(viewer)
    seen = {entry.event.who for entry in entries if isinstance(entry.event, events.Moved)}
    for moment in (frames[max(0, index - 1)].picture.through(viewer), picture):
        seen.update(one.id for one in moment.figures.values() if one.visible)
    ours = {one.id for one in picture.figures.values() if one.team == viewer}
    chooser, notes = frames[index].actor, []
    for _, group in groupby(worded, _shared_condition):
        event, *others = group
        source = list(_source(event, picture, seen))
        terse = line = [*_words(event, picture), *source]
        if isinstance(event, events.Attacked):
            terse = [*_words(attrs.evolve(event, rolls=()), picture), *source]
        elif others and isinstance(event, events.Gained | events.Lost):
            badges = joined(([badge(picture, one.subjects()[0])] for one in (event, *others)), ", ")
            now = "are no longer" if isinstance(event, events.Lost) else "are"
            terse = line = [*badges, Span(f" {now} {event.condition}.")]
        who = getattr(event, "who", "")
        sufferer = getattr(event, "target", None) or who
        caused = chooser in ours
        notes.append(LogLine(line, event, terse, index, caused and who == chooser, sufferer in ours, caused))
    return notes


def _shared_condition(event: Event) -> object:
    """Equal for events that are told in one line: several creatures gain or lose one condition, with no roll."""
    unrolled = isinstance(event, events.Gained | events.Lost) and not event.rolls
    return (type(event), getattr(event, "condition", "")) if unrolled else id(event)


def _words(event: Event, picture: Picture) -> Line:
    mentioned: list[str] = []

    def name(who: str) -> str:
        mentioned.append(who)
        return f"\0{len(mentioned) - 1}\0"

    if isinstance(event, events.RoundBegan):
        return say(f"── {event.words(name)} ──", "faint")
    role = _tone(event)
    line: list[Span] = []
    words = event.words(name) if isinstance(event, events.Said) else local_words(picture.theme, event.words(name))
    for index, part in enumerate(words.split("\0")):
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
    if isinstance(event, events.Said | events.NewObjectives | events.Transformed):
        return "key italic" if isinstance(event, events.Said) else "key"
    if isinstance(event, events.GroundChanged):
        return "bold bad" if event.what in ("mark", "blast") else "warn"
    return "dim" if isinstance(event, events.Attacked) and not event.hit else ""


def _source(event: Event, picture: Picture, seen: set[str]) -> Iterator[Span]:
    if isinstance(event, events.Attacked) and event.who not in seen and event.target in picture.figures:
        struck = picture.figures[event.target].square
        if struck and struck != event.origin:
            yield Span(f" It came from the {COMPASS[heading(struck, event.origin)]}.", "warn")


class RecentLog:
    """The newest notes of a log, without wording a frame twice."""

    def __init__(self, saved: SavedFight, viewer: str | None) -> None:
        self.saved, self.viewer = saved, viewer
        self._worded: dict[int, tuple[object, list[LogLine]]] = {}

    def lines(self, last: int, entries_shown: int | None, count: int) -> list[LogLine]:
        """Up to a moment within frame `last`, oldest first."""
        whole = entries_shown is None
        notes = [] if whole else log_lines(self.saved.frames, last, self.viewer, entries_shown)
        earlier, self._worded = self._worded, {}
        for index in range(last if whole else last - 1, max(-1, last - _FAR_BACK), -1):
            if len(notes) >= count:
                break
            entries, worded = earlier.get(index, (None, []))
            if entries is not self.saved.history[index]:  # Undo can put another frame in its place.
                worded = log_lines(self.saved.frames, index, self.viewer)
            self._worded[index] = self.saved.history[index], worded
            notes[:0] = worded
        return notes[-count:]


def last_action_frame(saved: SavedFight, last: int, picture: Picture, team: str | None) -> int:
    """The frame in which the team last did more in a turn of its own than walk. What follows is news to it."""
    actions: dict[str, int] = {}
    for index in range(last, max(-1, last - _FAR_BACK), -1):
        for entry in reversed(saved.history[index]):
            match entry.event:
                case events.Chose(who=who, action=action) if action != "move":
                    actions.setdefault(who, index)
                case events.TurnBegan(who=who):
                    if who in actions and who in picture.figures and picture.figures[who].team == team:
                        return actions[who]
                    actions.clear()
    return 0
