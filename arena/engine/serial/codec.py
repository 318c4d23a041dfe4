"""Frozen values to JSON and back. Data names only classes that derive from `Saved`, so it cannot run code."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn
from cattrs.strategies import configure_union_passthrough, use_class_methods

from arena.engine.state.saved import KINDS, Saved

T = TypeVar("T")
TAG = "$"


def encode(value: object) -> Any:
    return _converter().unstructure(value)


def decode(data: Any, kind: type[T]) -> T:
    """Raises whatever damaged data sets off; callers that read files turn that into a message."""
    return _converter().structure(data, kind)


@cache
def _writer(kind: type) -> Callable[[Any], dict[str, Any]]:
    return make_dict_unstructure_fn(kind, _converter(), _cattrs_omit_if_default=True)


@cache
def _reader(kind: type) -> Callable[[Any, Any], Any]:
    return make_dict_structure_fn(kind, _converter())


def _write_saved(value: Saved) -> dict[str, Any]:
    kind: type = type(value)
    return {TAG: value.kind_name, **_writer(kind)(value)}


def _read_saved(data: dict[str, Any], base: type) -> Any:
    kind: type | None = KINDS.get(data[TAG])
    if kind is None or not issubclass(kind, base) or not attrs.has(kind):
        raise ValueError(f"{data[TAG]!r:.60} is not a known kind of {base.__name__}")
    return _reader(kind)(data, kind)


def _is_saved(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Saved)


@cache
def _converter() -> cattrs.Converter:
    converter = cattrs.Converter(
        omit_if_default=True, detailed_validation=False, unstruct_collection_overrides={tuple: list}
    )
    configure_union_passthrough(bool | int | str, converter)
    use_class_methods(converter, "from_data", "to_data")
    converter.register_unstructure_hook_func(_is_saved, _write_saved)
    converter.register_structure_hook_func(_is_saved, _read_saved)
    return converter
