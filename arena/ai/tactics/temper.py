"""The tactician's tempers, read from `tempers.toml`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import attrs

from arena.engine.errors import ArenaError, nearest

_SHARES = ("focus", "shared", "flee_below")
_DIVISORS = ("urgency", "key", "horizon", "patience")


@attrs.frozen
class Temper:
    """One set of weights. The file says what each means."""

    focus: float
    urgency: float
    kill: float
    reserves: float
    key: float
    friendly_fire: float
    press: float
    caution: float
    closing: float
    shared: float
    unseen: float
    corner: float
    risk: float
    hazard: float
    ledge: float
    advance: float
    cohesion: float
    hold: float
    escape: float
    horizon: float
    buff: float
    guard: float
    readiness: float
    control: float
    healing: float
    revive: float
    resource: float
    warning: float
    patience: float
    flee_below: float


@cache
def tempers() -> dict[str, Temper]:
    tables = tomllib.loads(Path(__file__).with_name("tempers.toml").read_text("utf-8"))
    return {name: Temper(**tables["steady"] | table) for name, table in tables.items()}


def with_weights(temper: Temper, typed: Mapping[str, str]) -> Temper:
    """A temper with some of its weights changed, as they were typed."""
    weights, names = {}, attrs.fields_dict(Temper)
    for name, text in typed.items():
        if name not in names:
            raise ArenaError(f"the tactician has no weight {name!r:.40}{nearest(name, names)}")
        least, most = 0.1 if name in _DIVISORS else 0, 1 if name in _SHARES else 100
        try:
            weights[name] = float(text)
        except ValueError:
            raise ArenaError(f"{name} is a number, not {text!r:.40}") from None
        if not least <= weights[name] <= most:
            raise ArenaError(f"{name} is from {least} to {most}, not {text:.40}")
    return attrs.evolve(temper, **weights)
