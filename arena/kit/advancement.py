"""Improvements written as data: the tables of a ruleset's `advancement.toml`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, Literal

import attrs

from arena.engine import schema
from arena.engine.rules.ruleset import Improvement
from arena.kit.schema import read_tables

__all__ = ["Advance", "advances_beside", "improvements_from"]


@attrs.frozen
class Advance:
    """One way to grow. The keys of its tables are paths into a sheet, such as `weapons.0.damage`."""

    name: str
    help: str
    kind: Literal["gear", "training"] = "training"
    cost: int = 0
    needs: dict[str, Any] = attrs.field(factory=dict)
    """What each must equal, or hold if it is a list."""
    at_most: dict[str, int] = attrs.field(factory=dict)
    """Bounds on the result."""
    at_least: dict[str, int] = attrs.field(factory=dict)
    add: dict[str, Any] = attrs.field(factory=dict)
    """Added to a number or to dice, or appended to a list that lacks it."""
    set: dict[str, Any] = attrs.field(factory=dict)
    """Given to keys that still have their defaults."""


@cache
def advances_beside(module: str) -> tuple[Advance, ...]:
    """Those of the `advancement.toml` beside a module, given as its `__file__`. Only a campaign needs them read."""
    return read_tables(tuple[Advance, ...], module, "advancement.toml")["advances"]


def improvements_from(
    advances: Iterable[Advance], sheet: Any, unsupported: Callable[[Any], Iterable[str]], **words: str
) -> Iterator[Improvement]:
    """Those that apply, and leave a legal sheet with no new key that can do nothing.

    `words` fill the braces in names, help and paths: `skills.{skill}.score`.
    """
    dead = set(unsupported(sheet))
    for advance in advances:
        after = _applied(advance, sheet, words)
        if after is not None and dead.issuperset(unsupported(after)):
            name, help = (text.format(**words) for text in (advance.name, advance.help))
            yield Improvement(advance.kind, name[0].upper() + name[1:], help, after, advance.cost)


def _applied(advance: Advance, sheet: Any, words: Mapping[str, str]) -> Any:
    def paths(table: Mapping[str, Any]) -> list[tuple[list[str], Any]]:
        return [([part.format(**words) for part in path.split(".")], value) for path, value in table.items()]

    if not all(_holds(_at(sheet, path), wanted) for path, wanted in paths(advance.needs)):
        return None
    table = schema.write(sheet)
    for path, value in paths(advance.set):
        if (owner := _at(table, path[:-1])) is None or path[-1] in owner:
            return None
        owner[path[-1]] = value
    for path, more in paths(advance.add):
        owner, now = _at(table, path[:-1]), _at(sheet, path)
        if owner is None or (isinstance(now, tuple) and _holds(now, more)):
            return None
        owner[path[-1]] = (
            schema.write((now or 0) + more) if isinstance(more, int | float) else [*owner.get(path[-1], ()), more]
        )
    try:
        after = schema.read(type(sheet), table)
    except schema.Faults:
        return None
    too_high = any(_at(after, path) > most for path, most in paths(advance.at_most))
    return None if too_high or any(_at(after, path) < least for path, least in paths(advance.at_least)) else after


def _at(value: Any, path: list[str]) -> Any:
    """In a sheet or its table; None where the path leads nowhere."""
    for part in path:
        if isinstance(value, list | tuple):
            value = value[int(part)] if int(part) < len(value) else None
        elif value is not None:
            value = value.get(part) if isinstance(value, Mapping) else getattr(value, part)
    return value


def _holds(value: Any, wanted: Any) -> bool:
    return wanted in map(schema.write, value) if isinstance(value, tuple) else bool(value == wanted)
