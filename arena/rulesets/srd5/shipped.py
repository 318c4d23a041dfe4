"""The shipped lists of spells, features, conditions and creatures, as unread tables."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from arena.kit.schema import keyword, nearest


@cache
def shipped_entries(file: str) -> dict[str, dict[str, Any]]:
    """By keyword, and by each of the other names that an entry lists under `also`. Monsters add to some lists."""
    entries = {}
    folder = Path(__file__).parent
    paths = [path for path in (folder / "monster_traits" / file, folder / file) if path.exists()]
    for name, table in (entry for path in paths for entry in tomllib.loads(path.read_text("utf-8")).items()):
        for known_as in (name, *table.pop("also", ())):
            entries[keyword(known_as)] = {"name": name, **table}
    return entries


def shipped_table(file: str, name: str) -> dict[str, Any]:
    """A name can have what the books put round it: "Channel Divinity: Turn Undead", "Action Surge (1 use)"."""
    entries = shipped_entries(file)
    for spelling in (name, *re.sub(r"\([^()]*\)", "", name[:200]).split(":")[::-1]):
        if keyword(spelling) in entries:
            return entries[keyword(spelling)]
    what = Path(file).stem.replace("bestiary", "shipped creatures")
    names = [entry["name"] for entry in entries.values()]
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
