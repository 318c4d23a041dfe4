"""The log in the few rows under the map."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from arena.engine.state import events
from arena.tui.render.lines import Line, Span, fit, wrap
from arena.tui.render.log import LogLine


class ShortLog(NamedTuple):
    rows: list[Line]
    left_out: int
    """How many lines of news found no room."""


def short_log(past: Sequence[Line], news: Sequence[LogLine], width: int, height: int) -> ShortLog:
    """News that does not fit loses first the dice of its long lines, and then its least important lines."""
    lines = [note.line for note in news]
    if sum(len(_rows(line, width)) for line in lines) > height:
        lines = [note.line if len(_rows(note.line, width)) == 1 else note.terse for note in news]
    lines, first = [*past, *lines], len(past)
    weights = _weights(news)
    by_weight = sorted(range(len(news)), key=lambda index: (weights[index], index), reverse=True)
    shown = _filled(lines, [*(first + index for index in by_weight), *reversed(range(first))], width, height)
    rows = [row for index in sorted(shown) for row in shown[index]]
    missing = (note.event for index, note in enumerate(news, first) if index not in shown)
    left_out = sum(not isinstance(event, events.RoundBegan) for event in missing)
    return ShortLog([*[()] * (height - len(rows)), *rows], left_out)


def _weights(news: Sequence[LogLine]) -> list[int]:
    """The attack that fells someone counts as much as the fall, which would be a riddle without it.

    A condition that is gained again is no news.
    """
    weights = [_weight(note) for note in news]
    actions: dict[str | None, int] = {}
    for index, note in enumerate(news):
        if isinstance(note.event, events.Fell | events.Downed) and note.event.who in actions:
            cause = actions[note.event.who]
            if news[cause].frame == note.frame:
                weights[cause] = max(weights[cause], weights[index])
        if any(note.event == earlier.event for earlier in news[:index] if isinstance(earlier.event, events.Gained)):
            weights[index] = 0
        actions[getattr(note.event, "target", None)] = index
    return weights


def _weight(note: LogLine) -> int:
    match note.event:
        case events.Fell() | events.Downed():
            return 6
        case events.Said() | events.NewObjectives() | events.Transformed() | events.GroundChanged(what="mark"):
            return 6
        case events.Did() | events.Gained() | events.Shoved() if note.suffered and not note.own:
            return 6  # A dropped weapon or a stun changes the next decision, and a wound shows in the health bar.
        case events.Attacked(hit=True) | events.Hurt() if note.suffered:
            return 5
        case events.GroundChanged(what="blast" | "gate" | "strike"):
            return 4
        case events.Attacked() | events.Tried() | events.Healed() if note.own:
            return 4
        case events.Attacked(hit=True) | events.Hurt() | events.Arrived():
            return 3
        case events.Did() | events.Gained() if note.own and note.suffered:
            return 4
        case events.Did() if note.caused and not note.own:
            return 4
        case events.Healed() | events.Burst() | events.Shoved() | events.Spotted() | events.GroundChanged():
            return 2
        case events.RoundBegan() | events.Lost():
            return 0
    return 1


def _filled(lines: Sequence[Line], order: Iterable[int], width: int, room: int) -> dict[int, list[Line]]:
    """The rows of as many lines as fit. The last one taken may lose its end, but never its beginning."""
    shown: dict[int, list[Line]] = {}
    for index in order:
        if room <= 0:
            break
        rows = _rows(lines[index], width)
        if len(rows) > room:
            rows = [*rows[: room - 1], fit([*rows[room - 1], Span("…", "dim")], width)]
        shown[index] = rows
        room -= len(rows)
    return shown


def _rows(line: Line, width: int) -> list[Line]:
    return _wrapped(tuple(line), width)


@lru_cache(maxsize=256)
def _wrapped(line: tuple[Span, ...], width: int) -> list[Line]:
    return wrap(line, width, 3)
