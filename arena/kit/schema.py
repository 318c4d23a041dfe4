"""Reading a ruleset's own tables, such as its spells, as sheets are read."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from arena.engine.dice.distributions import Formula
from arena.engine.errors import ArenaError, nearest
from arena.engine.schema import Aliases, Fault, Faults, Keyword, keyword, read, tidy_keys, write
from arena.engine.state.terms import OptionValue

__all__ = [
    "Aliases",
    "ArenaError",
    "Fault",
    "Faults",
    "Keyword",
    "OptionValue",
    "dice_faults",
    "keyword",
    "name_faults",
    "nearest",
    "read",
    "read_tables",
    "tidy_keys",
    "write",
]
T = TypeVar("T")
_MOST_ON_DICE = 10_000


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


def dice_faults(key: str, damage: Iterable[Formula]) -> Iterator[Fault]:
    """For a sheet's weapons. Exact odds take time and memory for every total that their dice can give."""
    if sum(formula.most - formula.bonus for formula in damage) > _MOST_ON_DICE:
        yield Fault((key,), f"their dice, all added up, can come to more than {_MOST_ON_DICE:,}")
