"""Reading a ruleset's own tables, such as its spells, as sheets are read."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from arena.engine.errors import ArenaError, nearest
from arena.engine.schema import Fault, Faults, Keyword, keyword, read, tidy_keys, write
from arena.engine.state.terms import OptionValue

__all__ = [
    "ArenaError",
    "Fault",
    "Faults",
    "Keyword",
    "OptionValue",
    "keyword",
    "name_faults",
    "nearest",
    "read",
    "read_tables",
    "tidy_keys",
    "write",
]
T = TypeVar("T")


def read_tables(kind: type[T], module: str, name: str) -> dict[str, T]:
    """The tables of a TOML file that ships beside a module, given as its `__file__`."""
    tables = tomllib.loads(Path(module).with_name(name).read_text("utf-8"))
    return {key: read(kind, table) for key, table in tables.items()}


def name_faults(key: str, names: Sequence[str], most: int) -> Iterator[Fault]:
    """For a list of weapons or the like. Commands go by name, so each needs one of its own."""
    if len(names) > most:
        yield Fault((key,), f"has more than {most}")
    for index, name in enumerate(names):
        if not name or name in names[:index]:
            yield Fault((key, index, "name"), f"{name!r:.40} is given twice" if name else "is empty")
