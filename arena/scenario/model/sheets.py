"""A sheet put together from a creature's tables, a unit's own, and `--set`."""

import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import attrs

from arena.engine import schema
from arena.engine.errors import ArenaError, nearest
from arena.engine.rules.ruleset import Ruleset
from arena.engine.schema import Fault, Place, keyword
from arena.scenario.errors import Diagnostic, ValidationError
from arena.scenario.limits import MAX_DEPTH
from arena.scenario.text import plain, slug
from arena.scenario.toml import syntax
from arena.scenario.toml.document import SheetLayer, find_ruleset


@attrs.frozen
class Override:
    """One `--set`."""

    flag: str
    who: str
    """A unit's id or a creature's name, as a slug."""
    ruleset: str | None
    keys: tuple[str, ...]
    value: Any

    @classmethod
    def parse(cls, typed: str) -> Self:
        typed = plain(typed)
        flag = f"--set {typed:.100}"
        path, _, value = typed.partition("=")
        who, *keys = path.split(".")
        ruleset = find_ruleset(keys[0]) if len(keys) > 1 else None
        keys = [keyword(key) for key in (keys[1:] if ruleset else keys)]
        if not (who.strip() and value.strip() and keys and all(keys)) or len(keys) > MAX_DEPTH:
            raise ArenaError(f"{flag}: write UNIT.STAT=VALUE, as in --set ogre.hp=80")
        return cls(flag, slug(who), ruleset, tuple(keys), _value(flag, value.strip()))


def _value(flag: str, typed: str) -> Any:
    """Sheets read numbers and truths from text, so only lists, tables and quotes need parsing."""
    if typed[0] not in "[{\"'":
        return typed
    try:
        return tomllib.loads(syntax.parse(flag, f"value = {typed}")[0])["value"]
    except ValidationError:
        raise ArenaError(f'{flag}: a list is written as in a file: ["one", "two"]') from None


def merge_layers(layers: Sequence[SheetLayer]) -> dict[str, Any]:
    """Later layers win. Tables are merged key by key; a list replaces the one before it."""
    table: dict[str, Any] = {}
    for layer in layers:
        try:
            table = _merge(table, layer.table)
        except ValueError as error:
            raise ValidationError([layer.error_at((), str(error))]) from None
    return table


def _merge(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    table = schema.tidy_keys(base)
    for key, value in schema.tidy_keys(over).items():
        both = isinstance(value, Mapping) and isinstance(table.get(key), Mapping)
        table[key] = _merge(table[key], value) if both else value
    return table


def read_sheet(rules: Ruleset, layers: Sequence[SheetLayer], overrides: Sequence[Override] = ()) -> Any:
    """Merge the layers, apply the overrides and read the sheet. An error names the file or flag of its stat."""
    table = merge_layers(layers)
    changed: list[tuple[Place, Override]] = []
    for override in overrides:
        try:
            table, place = _with(table, override.keys, override.value)
        except ValueError as error:
            raise ValidationError([Diagnostic(override.flag, 0, f"under {rules.name}, {error}")]) from None
        changed.insert(0, (place, override))
    try:
        return schema.read(rules.sheet, table)
    except schema.Faults as error:
        raise ValidationError(_locate(rules.name, fault, layers, changed) for fault in error.faults) from None


def _with(data: Any, keys: tuple[str, ...], value: Any) -> tuple[Any, Place]:
    """A copy with one value changed, and its place. In a list, a key is an entry's name or its number from 1."""
    if not keys:
        return value, ()
    key, *rest = keys
    if isinstance(data, list):
        names = [keyword(str(schema.tidy_keys(one).get("name", ""))) if isinstance(one, dict) else "" for one in data]
        positions = {str(index + 1): index for index in range(len(data))}
        positions |= {name: index for index, name in enumerate(names) if name}
        if key not in positions:
            raise ValueError(f"the list has no {key!r}{nearest(key, positions)}")
        index = positions[key]
        entry, place = _with(data[index], tuple(rest), value)
        return [*data[:index], entry, *data[index + 1 :]], (index, *place)
    if not isinstance(data, Mapping):
        raise ValueError(f"{data!r:.40} is a single value, with no {key!r} in it")
    table = schema.tidy_keys(data)
    table[key], place = _with(table.get(key, {}), tuple(rest), value)
    return table, (key, *place)


def _locate(
    ruleset: str, fault: Fault, layers: Sequence[SheetLayer], changed: Sequence[tuple[Place, Override]]
) -> Diagnostic:
    for place, override in changed:
        if all(ours == theirs for ours, theirs in zip(place, fault.place, strict=False)):
            return Diagnostic(override.flag, 0, str(Fault((ruleset, *fault.place), fault.cause)))
    layer = max(reversed(layers), key=lambda layer: _depth(layer.table, fault.place))
    return layer.error_at(fault.place, fault.cause)


def _depth(data: Any, place: Place) -> int:
    """How much of a place is written in a table. A list counts as all of it, since it hides those before it."""
    for depth, key in enumerate(place):
        if not isinstance(data, Mapping):
            break
        with suppress(ValueError):
            data = schema.tidy_keys(data)
        if key not in data:
            return depth
        data = data[key]
    return len(place)
