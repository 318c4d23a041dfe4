"""Frames, and the JSON of their commands, events and AI choices."""

from math import isnan
from typing import Any

import attrs

from arena.ai.player import Choice, Weighed
from arena.engine.actions.slots import Command
from arena.engine.serial.codec import decode, encode
from arena.engine.state.events import Entry, Event
from arena.engine.state.picture import Picture
from arena.storage.files import Json

_MAX_SCORE, _MAX_LABEL, _MAX_NOTE, _MAX_PARTS = 1e12, 200, 2000, 20


@attrs.frozen
class Frame:
    """One command, with its events and the picture after it."""

    index: int
    """0 is the opening, before anyone has chosen."""
    actor: str
    """Who chose; empty in the opening."""
    command: Command | None
    entries: tuple[Entry, ...]
    picture: Picture
    """Everything, after the command. Show a player only `through` their team."""
    choice: Choice | None = None
    """An AI's reasons, which were about the frame before."""


def write_frame(frame: Frame, teams: tuple[str, ...], options: int) -> Json:
    """All but its picture. A bot can say anything at any length, so only so much of a choice is kept."""
    step: Json = {}
    if command := frame.command:
        step |= {"actor": frame.actor, "command": [command.action, command.variant, *command.picks]}
    # `@` lists the teams that perceived an event, where not all did.
    step["events"] = [
        encode(one.event) | ({} if one.seen_by == teams else {"@": list(one.seen_by)}) for one in frame.entries
    ]
    if choice := frame.choice:
        step["choice"] = {"note": choice.note[:_MAX_NOTE], "options": [*map(_write_option, choice.options[:options])]}
    return step


def read_frame(step: Json, picture: Picture) -> Frame:
    entries = tuple(Entry(decode(one, Event), tuple(map(str, one.get("@", picture.sides)))) for one in step["events"])
    if "command" not in step:
        return Frame(0, "", None, entries, picture)
    action, variant, *picks = step["command"]
    if not all(isinstance(part, str | int) for pick in picks for part in (pick if isinstance(pick, list) else [pick])):
        raise ValueError("a command has a pick of no known kind")
    command, choice = Command(str(action), str(variant), tuple(picks)), step.get("choice")
    if choice is not None:
        choice = Choice(command, [_read_option(*one) for one in choice["options"]], str(choice["note"]))
    return Frame(int(step["frame"]), picture.figures[step["actor"]].id, command, entries, picture, choice)


def _read_option(label: str, score: float, parts: Json, square: list[int] | None) -> Weighed:
    at = (int(square[0]), int(square[1])) if square else None
    return Weighed(str(label), float(score), {name: float(part) for name, part in parts.items()}, at)


def _write_option(option: Weighed) -> list[Any]:
    parts = {str(name)[:_MAX_LABEL]: _score(part) for name, part in list(option.parts.items())[:_MAX_PARTS]}
    square = option.square and [int(option.square[0]), int(option.square[1])]
    return [str(option.label)[:_MAX_LABEL], _score(option.score), parts, square]


def _score(value: float) -> float:
    """JSON has no infinity."""
    return 0.0 if isnan(value) else round(float(max(-_MAX_SCORE, min(value, _MAX_SCORE))), 3)
