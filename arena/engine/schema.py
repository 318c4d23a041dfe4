"""Reads tables as people type them into attrs classes, and reports every fault at once.

Keys may differ in case, spacing and American spelling, and numbers may be in quotes. A class with
`from_data` and `to_data` reads and writes itself, and raises ValueError to say what is wrong.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, IntEnum, StrEnum
from functools import cache, lru_cache
from itertools import islice
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import attrs
import cattrs
from cattrs.cols import mapping_structure_factory
from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError
from cattrs.gen import make_dict_structure_fn
from cattrs.strategies import use_class_methods

from arena.engine.errors import ArenaError, nearest

T = TypeVar("T")
Place = tuple[str | int, ...]
"""Keys, and positions in lists counted from 0."""
_SPELLINGS = {
    "armor": "armour",
    "favor": "favour",
    "defense": "defence",
    "maneuver": "manoeuvre",
    "paralyzed": "paralysed",
}
_LARGEST = 1_000_000
_MOST_ENTRIES = 1000
_MOST_FAULTS = 101


@attrs.frozen
class Between:
    """Bounds for a whole number: `Annotated[int, Between(1, 30)]`."""

    least: int
    most: int


@attrs.frozen
class Within:
    """The most characters of a text: `Annotated[str, Within(40)]`."""

    most: int


@attrs.frozen
class Aliases:
    """Other names for some of a field's choices: `Annotated[Rate, Aliases((("automatic", "auto"),))]`."""

    pairs: tuple[tuple[str, str], ...]


Keyword = Annotated[str, "keyword"]
"""A string that names something, such as a skill: it is tidied as keys are."""


@attrs.frozen
class Fault:
    place: Place
    cause: str

    def __str__(self) -> str:
        place = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in self.place)
        return f"{place.lstrip('.')}: {self.cause}" if place else self.cause


class Faults(ArenaError):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


_REFUSALS = (cattrs.BaseValidationError, ForbiddenExtraKeysError, ValueError, Faults)


@lru_cache(maxsize=1024)
def keyword(text: str) -> str:
    """A key as the code spells it: `Physical Defense` is `physical_defence`."""
    return "_".join(_SPELLINGS.get(word, word) for word in re.split(r"[\s_-]+", text.strip().lower()))


def tidy_keys(data: object) -> dict[str, Any]:
    if not isinstance(data, Mapping):
        raise ValueError(f"expected a table, not {data!r:.40}")
    if len(data) > _MOST_ENTRIES:
        raise ValueError(f"a table has at most {_MOST_ENTRIES:,} keys")
    tidy: dict[str, Any] = {}
    for key, value in data.items():
        if keyword(key) in tidy:
            raise ValueError(f"{keyword(key)!r} is given twice")
        tidy[keyword(key)] = value
    return tidy


def read(kind: type[T], data: object) -> T:
    try:
        return _converter().structure(data, kind)
    except _REFUSALS as error:
        raise Faults(list(islice(_faults(error, ()), _MOST_FAULTS))) from None


def write(value: object) -> Any:
    """The table that `read` turns back into this value, without the defaults."""
    return _converter().unstructure(value)


def _signed(text: str) -> str:
    """With a hyphen for whatever dash an editor or a book has made of a minus."""
    return re.sub("^[\u2010-\u2014\u2212]", "-", text.strip())


def _whole(value: object, bounds: Between) -> int:
    if isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,18}(\.0*)?", typed := _signed(value), re.ASCII):
        value = int(typed.partition(".")[0])
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise ValueError(f"expected a whole number, not {value!r:.40}")
    if not bounds.least <= value <= bounds.most:
        raise ValueError(f"must be from {bounds.least:,} to {bounds.most:,}")
    return value


def _number(value: object, _: type) -> float:
    value = _signed(value) if isinstance(value, str) else value
    try:
        if not isinstance(value, bool) and isinstance(value, str | int | float) and abs(float(value)) <= _LARGEST:
            return float(value)
    except (ValueError, OverflowError):
        pass
    raise ValueError(f"expected a number, not {value!r:.40}")


def _truth(value: object, _: type) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError(f"expected true or false, not {value!r:.40}")
    return word in ("true", "yes", "on", "1")


def _text(value: object, _: type = str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"expected text, not {value!r:.40}")
    return " ".join(str(value).split())


def _short(text: str, most: int) -> str:
    if len(text) > most:
        raise ValueError(f"is longer than {most:,} characters")
    return text


def _one_of(choices: Mapping[str, T]) -> Callable[[object, type], T]:
    by_keyword = {keyword(name): choice for name, choice in choices.items()}

    def choose(value: object, _: type) -> T:
        if keyword(str(value)) not in by_keyword:
            raise ValueError(f"{value!r:.40} is not known{nearest(str(value).lower(), choices)}")
        return by_keyword[keyword(str(value))]

    return choose


def _member(value: object, kind: Any) -> Any:
    return _one_of({str(member.value): member for member in kind})(value, kind)


def _annotated(kind: Any, converter: cattrs.Converter) -> Callable[[Any, Any], Any]:
    base, note, *_ = get_args(kind)
    if isinstance(note, Between):
        return lambda value, _: _whole(value, note)
    if isinstance(note, Within):
        return lambda value, _: _short(_text(value), note.most)
    if isinstance(note, Aliases):
        names = {keyword(alias): name for alias, name in note.pairs}
        return lambda value, _: converter.structure(names.get(keyword(str(value)), value), base)
    if note == "keyword":
        return lambda value, _: keyword(_text(value))
    return lambda value, _: converter.structure(value, base)


def _table(kind: type, converter: cattrs.Converter) -> Callable[[Any, Any], Any]:
    attrs.resolve_types(kind, include_extras=True)
    structure: Callable[[], Callable[[Any, Any], Any]] = cache(
        lambda: make_dict_structure_fn(kind, converter, _cattrs_forbid_extra_keys=True)
    )
    return lambda data, _: structure()(tidy_keys(data), kind)


def _sequence(kind: Any, converter: cattrs.Converter) -> Callable[[Any, Any], Any]:
    shape = get_args(kind)

    def structure(data: object, _: Any) -> Any:
        if not isinstance(data, list | tuple):
            raise ValueError(f"expected a list in [ ], not {data!r:.40}")
        if len(data) > _MOST_ENTRIES:
            raise ValueError(f"a list has at most {_MOST_ENTRIES:,} entries")
        if shape[-1] is not Ellipsis and len(data) != len(shape):
            raise ValueError(f"expected a list of {len(shape)}, not of {len(data)}")
        items, faults = [], list[Fault]()
        for index, item in enumerate(data):
            try:
                items.append(converter.structure(item, shape[0 if shape[-1] is Ellipsis else index]))
            except _REFUSALS as error:
                faults += _faults(error, (index,))
        if faults:
            raise Faults(faults)
        return tuple(items)

    return structure


def _mapping(kind: Any, converter: cattrs.Converter) -> Callable[[Any, Any], Any]:
    # The converter's own method for this would register the plain hook over ours.
    plain = mapping_structure_factory(kind, converter)
    return lambda data, _: plain(tidy_keys(data), kind)


def _generic(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


@cache
def _converter() -> cattrs.Converter:
    converter = cattrs.Converter(omit_if_default=True, unstruct_collection_overrides={tuple: list})
    converter.register_structure_hook(int, lambda value, _: _whole(value, Between(-_LARGEST, _LARGEST)))
    converter.register_structure_hook(float, _number)
    converter.register_structure_hook(bool, _truth)
    converter.register_structure_hook(str, _text)
    for base in (Enum, IntEnum, StrEnum):
        converter.register_structure_hook(base, _member)
    factory: Callable[[Callable[[Any], bool], Callable[..., Any]], object] = converter.register_structure_hook_factory
    factory(_generic(Annotated), _annotated)
    factory(_generic(Literal), lambda kind: _one_of({str(c): c for c in get_args(kind)}))
    factory(_generic(tuple), _sequence)
    factory(_generic(dict, Mapping), _mapping)
    factory(lambda kind: isinstance(kind, type) and attrs.has(kind), _table)
    use_class_methods(converter, "from_data", "to_data")
    return converter


def _faults(error: BaseException, place: Place) -> Iterator[Fault]:
    if isinstance(error, ClassValidationError | IterableValidationError):
        noted, others = error.group_exceptions()
        for inner, note in noted:
            yield from _faults(inner, (*place, getattr(note, "name", None) or getattr(note, "index", "")))
        for inner in others:
            yield from _faults(inner, place)
    elif isinstance(error, ForbiddenExtraKeysError):
        known = [field.name for field in attrs.fields(error.cl)]
        yield from (Fault((*place, key), f"unknown key{nearest(key, known)}") for key in sorted(error.extra_fields))
    elif isinstance(error, Faults):
        yield from (Fault((*place, *fault.place), fault.cause) for fault in error.faults)
    elif isinstance(error, KeyError):
        yield Fault(place, "is missing")
    else:
        yield Fault(place, str(error.args[0] if error.args else error))
