"""Reading a ruleset's own tables, such as its spells, as sheets are read."""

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
    "nearest",
    "read",
    "tidy_keys",
    "write",
]
