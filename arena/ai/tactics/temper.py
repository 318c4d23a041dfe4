"""The tactician's tempers, read from `tempers.toml`."""

import tomllib
from functools import cache
from pathlib import Path

import attrs


@attrs.frozen
class Temper:
    """One set of weights. The file says what each means."""

    focus: float
    kill: float
    caution: float
    shared: float
    unseen: float
    advance: float
    cohesion: float
    horizon: float
    buff: float
    guard: float
    readiness: float
    control: float
    healing: float
    resource: float
    patience: float
    flee_below: float


@cache
def tempers() -> dict[str, Temper]:
    tables = tomllib.loads(Path(__file__).with_name("tempers.toml").read_text("utf-8"))
    return {name: Temper(**tables["steady"] | table) for name, table in tables.items()}
