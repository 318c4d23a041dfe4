"""Decorators that keep what rules work out from a battle, for as long as it stays true."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from arena.engine.state.battle import Battle

P = ParamSpec("P")
T = TypeVar("T")
_MISSING: Any = object()


def per_state(read: Callable[Concatenate[Battle, P], T]) -> Callable[Concatenate[Battle, P], T]:
    """Keep a function's result until anything in the battle changes. Its arguments are positional and hashable."""

    @wraps(read)
    def cached(battle: Battle, /, *args: P.args, **kwargs: P.kwargs) -> T:
        found: T = battle._by_state.get((read, args), _MISSING)
        if found is _MISSING:
            found = battle._by_state[read, args] = read(battle, *args, **kwargs)
        return found

    return cached


def per_creature(read: Callable[[Battle, str], T]) -> Callable[[Battle, str], T]:
    """Keep what follows from one creature's sheet and components alone, until one of those changes.

    Clones share the result. It must not read health, squares or other creatures.
    """

    @wraps(read)
    def cached(battle: Battle, who: str) -> T:
        try:
            found: T = battle._by_creature[who][read]
        except KeyError:
            found = read(battle, who)
            battle._by_creature.setdefault(who, {})[read] = found
        return found

    return cached
