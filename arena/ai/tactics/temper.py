"""The tactician's weights, read from `tempers.toml`, which says what each means."""

import tomllib
from functools import cache
from pathlib import Path

import attrs


@attrs.frozen
class Temper:
    focus: float
    kill: float
    caution: float
    shared: float
    unseen: float
    advance: float
    cohesion: float
    horizon: float
    boon: float
    guard: float
    readiness: float
    control: float
    mercy: float
    thrift: float
    patience: float
    flight: float


@cache
def tempers() -> dict[str, Temper]:
    tables = tomllib.loads(Path(__file__).with_name("tempers.toml").read_text("utf-8"))
    return {name: Temper(**tables["steady"] | table) for name, table in tables.items()}
