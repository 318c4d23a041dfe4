"""The gauntlet's tuning numbers."""

import tomllib
from functools import cache
from pathlib import Path

import attrs

from arena.engine.serial.codec import decode

FILE = Path(__file__).with_name("config.toml")


@attrs.frozen
class Config:
    """The contents of `config.toml`, which says what each number means."""

    might: tuple[float, ...]
    places: tuple[int, ...]
    most_enemies: int
    mending: float
    experience: tuple[int, int]
    lesson: tuple[int, int]
    scale: dict[str, float]
    names: dict[str, str]


@cache
def config() -> Config:
    return decode(tomllib.loads(FILE.read_text("utf-8")), Config)
