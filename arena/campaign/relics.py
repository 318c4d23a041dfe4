"""The shipped relics, and the traits of elite enemies, which are relics too."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from arena.engine import schema
from arena.engine.state.relics import Relic


@cache
def shipped(section: Literal["relics", "traits"]) -> dict[str, Relic]:
    """By name. A creature carries some as `Relics(held)` among its `Recruit.carried`, where the ground acts."""
    tables = tomllib.loads(Path(__file__).with_name("relics.toml").read_text("utf-8"))[section]
    return {name: schema.read(Relic, {"name": name, **table}) for name, table in tables.items()}
