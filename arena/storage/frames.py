"""Frames, and the JSON of their commands, events and AI choices."""

from collections.abc import Iterable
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


def write_command(command: Command) -> list[Any]:
    return [command.action, command.variant, *command.picks]


def read_command(data: list[Any]) -> Command:
    action, variant, *picks = data
    for part in (part for pick in picks for part in (pick if isinstance(pick, list) else [pick])):
        if not isinstance(part, str | int):
            raise ValueError("a command has a pick of no known kind")
    return Command(str(action), str(variant), tuple(picks))


def write_entries(entries: Iterable[Entry], teams: tuple[str, ...]) -> list[Json]:
    """`@` lists the teams that perceived an event, where not all did."""
    return [encode(one.event) | ({} if one.seen_by == teams else {"@": list(one.seen_by)}) for one in entries]


def read_entries(data: list[Json], teams: tuple[str, ...]) -> tuple[Entry, ...]:
    return tuple(Entry(decode(one, Event), tuple(map(str, one["@"])) if "@" in one else teams) for one in data)


def write_choice(choice: Choice, most: int) -> Json:
    """A bot can say anything at any length, so only so much is kept."""
    return {"note": choice.note[:_MAX_NOTE], "options": [_write_option(one) for one in choice.options[:most]]}


def read_choice(data: Json, command: Command) -> Choice:
    options = [
        Weighed(
            str(label),
            float(score),
            {name: float(part) for name, part in parts.items()},
            (int(square[0]), int(square[1])) if square else None,
        )
        for label, score, parts, square in data["options"]
    ]
    return Choice(command, options, str(data["note"]))


def _write_option(option: Weighed) -> list[Any]:
    parts = {str(name)[:_MAX_LABEL]: _score(part) for name, part in list(option.parts.items())[:_MAX_PARTS]}
    square = option.square and [int(option.square[0]), int(option.square[1])]
    return [str(option.label)[:_MAX_LABEL], _score(option.score), parts, square]


def _score(value: float) -> float:
    """JSON has no infinity."""
    return 0.0 if isnan(value) else round(float(max(-_MAX_SCORE, min(value, _MAX_SCORE))), 3)
