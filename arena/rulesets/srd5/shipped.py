"""The shipped lists of spells, features, conditions and creatures, and reading an entry of one by its name."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self, cast

import attrs

from arena.kit import schema
from arena.kit.schema import keyword, nearest


@cache
def shipped_file(file: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / file).read_text("utf-8"))


def name_key(name: str) -> str:
    return keyword(re.sub("['\u2019]", "", name))


@cache
def shipped_entries(file: str) -> dict[str, dict[str, Any]]:
    """By keyword, and by each of the other names that an entry lists under `also`. Monsters add to some lists."""
    monsters = shipped_file(f"monster_traits/{file}") if file in ("spells.toml", "conditions.toml") else {}
    return {
        name_key(known_as): {"name": name, **{key: value for key, value in table.items() if key != "also"}}
        for name, table in (monsters | shipped_file(file)).items()
        for known_as in (name, *table.get("also", ()))
    }


@cache
def _known_entries(file: str) -> dict[str, dict[str, Any]]:
    """With the names from the SRD that have no rules here."""
    lists = shipped_file("unplayed.toml").get(Path(file).stem, {})
    unplayed = {name_key(name): {"name": name, "unplayed": why} for why, names in lists.items() for name in names}
    return unplayed | shipped_entries(file)


def is_shipped(file: str, name: str) -> bool:
    return name_key(name) in _known_entries(file)


def shipped_table(file: str, name: str) -> dict[str, Any]:
    """A name can have what the books put round it: "Channel Divinity: Turn Undead", "Action Surge (1 use)", or the
    name of the wizard who made it."""
    plain = re.sub(r"\([^()]*\)", "", name[:200])
    for key in map(name_key, (name, plain, plain.rpartition(":")[2], re.sub("^ *\\w+['\u2019]s ", "", plain))):
        if entry := shipped_entries(file).get(key) or _known_entries(file).get(key):
            return entry
    what = Path(file).stem.replace("bestiary", "shipped creatures")
    names = dict.fromkeys(entry["name"] for entry in _known_entries(file).values())
    raise ValueError(f"{name!r:.40} is not among the {what}{nearest(name.lower(), names)}")


def at_level(data: Any, level: int) -> Any:
    """With each value that goes by level, such as `{ 1 = 2, 3 = 3 }`, replaced by what it is at this one."""
    if isinstance(data, list):
        return [at_level(one, level) for one in data]
    if not isinstance(data, dict):
        return data
    if data and all(re.fullmatch("[0-9]{1,2}", str(key)) for key in data):
        steps = sorted(data, key=int)
        return at_level(data[[steps[0], *(step for step in steps if int(step) <= level)][-1]], level)
    return {key: at_level(value, level) for key, value in data.items()}


class ShippedEntry:
    """Read from a name in one of the shipped lists, or from a table, which can be `based_on` such a name."""

    __slots__ = ()
    file: ClassVar[str]
    name: str

    @classmethod
    def from_data(cls, data: object) -> Self:
        if isinstance(data, str):
            kind: Any = cls
            return cast("Self", _entry(kind, shipped_table(cls.file, data)["name"]))
        table = schema.tidy_keys(data)
        base = shipped_table(cls.file, str(table.pop("based_on"))) if "based_on" in table else {}
        return cls.from_table({**base, **table})

    @classmethod
    def from_table(cls, table: dict[str, Any]) -> Self:
        return cls(**attrs.asdict(schema.read(cls.__bases__[-1], table), recurse=False))

    def to_data(self) -> object:
        kind = type(self)
        if is_shipped(self.file, self.name) and self is kind.from_data(self.name):
            return self.name
        return schema.write(kind.__bases__[-1](**attrs.asdict(self, recurse=False)))  # type: ignore[arg-type]


@cache
def _entry(kind: Any, name: str) -> Any:
    return kind.from_data({"based_on": name})
