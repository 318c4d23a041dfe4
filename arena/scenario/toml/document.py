"""A parsed scenario or creature file, which collects its errors as its tables are read."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import attrs

from arena.engine import schema
from arena.engine.errors import ArenaError, nearest
from arena.engine.rules.registry import load_ruleset, ruleset_names
from arena.engine.schema import Fault, Place
from arena.scenario.encoding import decode_text
from arena.scenario.errors import Diagnostic, ValidationError
from arena.scenario.file_kinds import wrong_kind
from arena.scenario.limits import MAX_BYTES, MAX_ERRORS
from arena.scenario.text import plain_lines
from arena.scenario.toml import syntax
from arena.scenario.toml.line_numbers import line_numbers

T = TypeVar("T")
FORMAT = 2
"""The newest. A file that does not say is of format 1."""
FORMAT_2 = {"format": 2}
"""The metadata of a key that format 1 does not have."""
NEEDS_FORMAT_2 = "needs format = 2 at the top of the file"


class CannotOpen(ArenaError):
    """A scenario or creature file is missing or cannot be opened."""


@attrs.define(eq=False, slots=False)
class Document:
    """A file's text and data, and the errors found in it so far."""

    source: str
    text: str = ""
    data: dict[str, Any] = attrs.field(factory=dict)
    errors: list[Diagnostic] = attrs.field(factory=list)

    @cached_property
    def _lines(self) -> dict[Place, int]:
        return line_numbers(self.text)

    @property
    def path(self) -> Path:
        return Path(self.source)

    @cached_property
    def format(self) -> int:
        with suppress(schema.Faults):
            return schema.read(int, self.data.get("format", 1))
        return FORMAT

    def line(self, place: Place) -> int:
        """The line of a place, or of the nearest enclosing one that is written in the file."""
        while place and place not in self._lines:
            place = place[:-1]
        return self._lines.get(place, 0)

    def error_at(self, place: Place, cause: str) -> Diagnostic:
        match place:
            case ("units" | "teams" | "props" | "triggers" as kind, int(index), *rest):
                subject = f"{kind[:-1]} {self._entry_name(kind, index)}{',' if rest else ':'} "
                return Diagnostic(self.source, self.line(place), subject + str(Fault(tuple(rest), cause)))
        return Diagnostic(self.source, self.line(place), str(Fault(place, cause)))

    def add_error(self, place: Place, cause: str) -> None:
        self.errors.append(self.error_at(place, cause))
        if len(self.errors) > MAX_ERRORS:
            raise ValidationError(self.errors)

    def read_table(
        self, kind: type[T], place: Place, data: object, required: Collection[str] = (), sheets: bool = False
    ) -> tuple[T, dict[str, Any]]:
        """Read a table whose every field has a default, noting its faults and leaving those fields out.

        Also gives every key as it was written, tidied. With `sheets`, it may hold a table for each ruleset.
        """
        try:
            table = schema.tidy_keys(data)
        except ValueError as error:
            self.add_error(place, str(error))
            return kind(), {}
        since = {field.name: field.metadata.get("format", 1) for field in attrs.fields(kind)}  # type: ignore[arg-type]
        known = list(since)
        for key in table:
            if key not in known and not (sheets and find_ruleset(key)):
                self.add_error((*place, key), self._unknown_key(key, known, place, sheets))
            elif since.get(key, 1) > max(1, self.format):
                self.add_error((*place, key), NEEDS_FORMAT_2)
        for key in required:
            if not str(table.get(key, "")).strip() or (place and table[key] == []):
                self.add_error((*place, key), "is empty" if key in table else "is missing")
        fields = {key: value for key, value in table.items() if key in known}
        try:
            return schema.read(kind, fields), table
        except schema.Faults as error:
            for fault in error.faults:
                self.add_error((*place, *fault.place), fault.cause)
                fields.pop(str(fault.place[0]), None)
            return schema.read(kind, fields), table

    def require_any(self, place: Place, table: Mapping[str, object], *keys: str) -> None:
        if all(table.get(key, "") in ("", []) for key in keys):
            self.add_error(place, f"needs {', '.join(keys[:-1])} or {keys[-1]}")

    def require_with(self, place: Place, table: Mapping[str, object], **needs: str) -> None:
        """Note each key that is given without the other that it needs."""
        for key, other in needs.items():
            if key in table and other not in table:
                self.add_error((*place, key), f"means nothing without {other}")

    def read_list(self, place: Place, data: object, most: int) -> list[tuple[int, object]]:
        """A list of tables, with their positions. One that is too long ends the reading."""
        if data is not None and not isinstance(data, list):
            header = ".".join(part for part in place if isinstance(part, str))
            self.add_error(place, f"expected a list of tables, each headed [[{header}]] with two brackets")
        tables = data if isinstance(data, list) else []
        if len(tables) > most:
            excess = Diagnostic(self.source, 0, f"{len(tables):,} {place[-1]} is over the limit of {most}")
            raise ValidationError([*self.errors, excess])
        return list(enumerate(tables))

    def read_each(self, place: Place, data: object, most: int) -> list[tuple[Place, object]]:
        """One table or a list of them, each with its place."""
        if data is None or isinstance(data, list):
            return [((*place, index), table) for index, table in self.read_list(place, data, most)]
        return [(place, data)]

    def sheet_layers(self, place: Place, table: Mapping[str, Any], known: type) -> dict[str, "SheetLayer"]:
        """The tables named after rulesets, of those that `read_table` gave."""
        layers = {}
        for key, value in table.items():
            if key not in attrs.fields_dict(known) and (ruleset := find_ruleset(key)):
                if not isinstance(value, Mapping):
                    self.add_error((*place, key), "expected a table of stats, in single brackets")
                else:
                    layers[ruleset] = SheetLayer(self, (*place, key), value)
        return layers

    def _unknown_key(self, key: str, known: list[str], place: Place, sheets: bool) -> str:
        if place and key in ("map", "brief", "format", "bestiary", "round_limit", "sight", "theme"):
            return "belongs at the top of the file, above every [table]"
        if place[:1] in (("units",), ("teams",), ("props",)) and key in ("triggers", "when"):
            return "a trigger is a table of its own, headed [[triggers]]"
        if not place and "units" in known and (key == "objectives" or find_ruleset(key)):
            header = "[[teams.objectives]], after its team" if key == "objectives" else f"[units.{key}], after its unit"
            return f"is headed {header}"
        hint = nearest(key, [*known, *ruleset_names()] if sheets else known)
        if sheets and known and "did you mean" not in hint:
            example = ".".join([*(part for part in place if isinstance(part, str)), "RULESET"])
            hint = f"; the keys are {', '.join(known)}, and stats go under [{example}]"
        return f"unknown key{hint}"

    def _entry_name(self, kind: str, index: int) -> str:
        with suppress(ValueError, LookupError):
            entry = schema.tidy_keys(self.data[kind][index])
            if isinstance(name := entry.get("id", entry.get("name")), str) and name.strip():
                return f"{name.strip()[:40]!r}"
        return f"number {index + 1}"


@attrs.frozen(eq=False)
class SheetLayer:
    """Some of a sheet's stats, and where they were written."""

    document: Document
    place: Place
    table: Mapping[str, Any]

    def error_at(self, place: Place, cause: str) -> Diagnostic:
        return self.document.error_at((*self.place, *place), cause)


def find_ruleset(word: str) -> str | None:
    """The ruleset that a key or a flag names, however it is spelled. An installed one is not loaded for this."""
    for name in ruleset_names():
        if schema.keyword(name) == schema.keyword(word):
            return name
    with suppress(ArenaError):
        return load_ruleset(word).name
    return None


def unknown_ruleset(word: str) -> str:
    return f"there is no ruleset {word[:40]!r}{nearest(word.lower(), ruleset_names())}"


def read_document(path: Path) -> Document:
    source = str(path)
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise CannotOpen(f"{source}: cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if complaint := wrong_kind(path, raw, "toml"):
        raise CannotOpen(complaint)
    if len(raw) > MAX_BYTES:
        raise ValidationError([Diagnostic(source, 0, "the file is over the limit of 1 MB")])
    document = Document(source)
    try:
        document.text, data, document.errors = syntax.parse(source, decode_text(raw))
        tidy = schema.tidy_keys(data)
    except ValueError as error:
        raise ValidationError([*document.errors, document.error_at((), str(error))]) from None
    document.data = {plain_lines(key): one if key == "map" else _without_controls(one) for key, one in tidy.items()}
    _check_format(document)
    return document


def _check_format(document: Document) -> None:
    """Refuse a newer file at once: what looks like an error in it may not be one."""
    with suppress(schema.Faults):
        version = schema.read(float, document.data.get("format", FORMAT))
        if version > FORMAT:
            cause = f"{version:g} is newer than this version of the game reads ({FORMAT}); upgrade it"
            raise ValidationError([document.error_at(("format",), cause)])


def _without_controls(value: Any) -> Any:
    """The value without control characters, so that no name can steer a terminal."""
    if isinstance(value, str):
        return plain_lines(value)
    if isinstance(value, dict):
        return {plain_lines(key): _without_controls(inner) for key, inner in value.items()}
    return [_without_controls(inner) for inner in value] if isinstance(value, list) else value
