"""A bot's answer as JSON, and back. Every bot's answer passes through here, whatever process it runs in."""

from math import isnan
from numbers import Integral, Real
from typing import Any

from arena.ai.bots.forfeit import Forfeit
from arena.ai.player import Choice, Weighed
from arena.engine.actions.slots import Command, Pick
from arena.engine.map.squares import Square
from arena.engine.serial.snapshot import Json
from arena.scenario.text import plain

_MOST_OPTIONS = 1000
_MOST_PARTS = 20
_LONGEST_TEXT = 500
_HIGHEST_SCORE = 1e9


def write_answer(answer: object) -> Json:
    choice = Choice(answer) if isinstance(answer, Command) else answer
    if not isinstance(choice, Choice) or not isinstance(choice.command, Command):
        raise Forfeit(f"answered {answer!r:.60}, which is not a Command or a Choice")
    if not all(isinstance(option, Weighed) for option in choice.options):
        raise Forfeit("gave options that are not all Weighed")
    return {
        **write_command(choice.command),
        "note": choice.note,
        "options": [
            {"label": one.label, "score": one.score, "parts": one.parts, "square": one.square} for one in choice.options
        ],
    }


def write_command(command: Command) -> Json:
    return {"action": command.action, "variant": command.variant, "picks": command.picks}


def read_answer(data: Json) -> Choice:
    options = _sequence(data.get("options") or (), "options")
    weighed = sorted((_weighed(option) for option in options), key=lambda one: -one.score)
    return Choice(read_command(data), weighed[:_MOST_OPTIONS], _text(data.get("note") or ""))


def read_command(data: Json) -> Command:
    action, variant = data.get("action"), data.get("variant") or ""
    if not isinstance(action, str) or not isinstance(variant, str):
        raise Forfeit(f"answered {data!r:.80}, whose action and variant are not both text")
    return Command(action, variant, tuple(_pick(pick) for pick in _sequence(data.get("picks") or (), "picks")))


def _sequence(value: object, what: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise Forfeit(f"gave {value!r:.60} as its {what}, which is not a list")
    return list(value)


def _pick(value: object) -> Pick:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
        return tuple(value)
    return read_square(value)


def read_square(value: object) -> Square:
    """Whole numbers of any kind will do, since bots often work in numpy."""
    if isinstance(value, list | tuple) and len(value) == 2 and all(isinstance(part, Integral) for part in value):
        return int(value[0]), int(value[1])
    raise Forfeit(f"gave {value!r:.60}, which is not an id, a list of ids or a square [x, y]")


def _weighed(option: object) -> Weighed:
    if not isinstance(option, dict) or not isinstance(parts := option.get("parts") or {}, dict):
        raise Forfeit(f"gave {option!r:.60} as an option, which needs a label, a score and maybe a table of parts")
    square = option.get("square")
    return Weighed(
        _text(option.get("label", "")),
        _score(option.get("score")),
        {_text(name): _score(amount) for name, amount in list(parts.items())[:_MOST_PARTS]},
        None if square is None else read_square(square),
    )


def _score(value: Any) -> float:
    """Infinity is a common way to rule an option out, but a save cannot hold it."""
    if not isinstance(value, Real):
        raise Forfeit(f"gave {value!r:.60} as a score, which is not a number")
    score: Any = value
    bounded = float(max(min(score, _HIGHEST_SCORE), -_HIGHEST_SCORE))
    return 0.0 if isnan(bounded) else bounded


def _text(value: object) -> str:
    return plain(str(value)[:_LONGEST_TEXT])
