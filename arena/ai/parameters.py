"""The parameters of an AI, typed after its name as `AI:name=value,name=value`."""

import inspect
import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import isfinite

from arena.engine.errors import ArenaError, nearest

Value = bool | int | float | str
Parameters = Mapping[str, Value]

_TYPED = re.compile(r"(?P<ai>.+):(?P<settings>\s*[^\W\d]\w*\s*=[^:/]*)", re.DOTALL)
_NUMBER = r"[^\W\d]\w*=-?[\d.]+(?:e[-+]?\d+)?"
_AFTER_COMMAND = re.compile(rf"(?P<ai>exec:(?:.*\s)?[^-\s]\S*):(?P<settings>{_NUMBER}(?:,{_NUMBER})*)", re.DOTALL)
"""Stricter, so that a command's own arguments stay its own."""


def split_parameters(name: str) -> tuple[str, dict[str, Value]]:
    """A bot's name without its parameters, and those. Each is a number, true or false if it reads as one."""
    found = (_AFTER_COMMAND if name.startswith("exec:") else _TYPED).fullmatch(name)
    if found is None:
        return name, {}
    parameters: dict[str, Value] = {}
    for setting in found["settings"].split(","):
        key, _, text = (part.strip() for part in setting.partition("="))
        if not key.isidentifier() or not text:
            raise ArenaError(f"{name!r:.80}: write parameters as name=value,name=value")
        if key in parameters:
            raise ArenaError(f"{name!r:.80} sets {key} twice")
        parameters[key] = _value(text)
    return found["ai"], parameters


def _value(text: str) -> Value:
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError):
        return float(text) if isfinite(float(text)) else text
    return {"true": True, "false": False}.get(text.lower(), text)


def with_parameters(name: str, parameters: Parameters) -> str:
    """The name that sets these too."""
    joined = ",".join(f"{key}={json.dumps(value)}" for key, value in parameters.items())
    has_some = re.match(r"(tactician|search):", name) or split_parameters(name)[1]
    return f"{name}{',' if has_some else ':'}{joined}"


def parameters_of(kind: Callable[..., object]) -> dict[str, bool] | None:
    """The keywords that a bot's class takes, and whether each has a whole number as its default. None for any."""
    taken = inspect.signature(kind).parameters.values()
    if any(one.kind is one.VAR_KEYWORD for one in taken):
        return None
    return {one.name: type(one.default) is int for one in taken}


def check_parameters(ai: str, parameters: Parameters, taken: Mapping[str, bool] | None) -> None:
    for key in parameters:
        if taken is not None and key not in taken:
            hint = nearest(key, taken) if taken else ": a bot's parameters are the keywords of its __init__"
            raise ArenaError(f"{ai} has no parameter {key!r}{hint}")
