"""Finds rulesets by name, loading only those that are asked for."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from arena.engine.errors import ArenaError, nearest
from arena.engine.rules.ruleset import Ruleset

_loaded: dict[str, Ruleset] = {}


@cache
def _advertised() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="arena.rulesets")}


def ruleset_names() -> list[str]:
    return sorted(_advertised())


def load_ruleset(name: str) -> Ruleset:
    if name not in _loaded:
        if name not in _advertised():
            raise ArenaError(f"there is no ruleset {name!r}{nearest(name, _advertised())}")
        try:
            rules = _advertised()[name].load()()
            _ = rules.bestiary  # A fault in it would otherwise surface in whatever next lists creatures.
        except Exception as error:
            cause = str(error) if isinstance(error, ArenaError) else repr(error)
            raise ArenaError(f"the ruleset {name!r} cannot be loaded: {cause}") from error
        _loaded[name] = rules
    return _loaded[name]


def adopt(ruleset: Ruleset) -> None:
    """Let battles use a ruleset that no package advertises, as tests do. It stays out of `ruleset_names`."""
    _loaded[ruleset.name] = ruleset
