"""The kinds of file that hold monsters. Each is put into the shape of 5e-database, which is all that the rest reads."""

import json
import unicodedata
from collections.abc import Callable
from typing import Any

from arena.kit.schema import ArenaError
from arena.rulesets.srd5.importer.formats import markdown, open5e
from arena.rulesets.srd5.importer.stat_block import with_whole_numbers

MOST_MONSTERS = 5000
Beside = Callable[[str], str | None]
"""Gives the text of another file in the same folder, if there is one of that name."""


def entries_in(text: str, beside: Beside) -> list[Any]:
    """One for each monster, as the file has it. `in_common_shape` takes them one at a time."""
    text = unicodedata.normalize("NFKC", text).strip("\ufeff \t\r\n")
    text = text.removeprefix("```json").removeprefix("```").removesuffix("```").strip()
    is_json = text.startswith(("[", "{")) and not text.startswith("{{")
    entries = _unwrapped(_json(text), beside) if is_json else markdown.stat_blocks(text)
    if not entries:
        raise ArenaError(
            "it is an empty list, with no monsters in it"
            if is_json
            else "it is not JSON, and has no stat block: a name, a line such as 'Large beast', then its Armor Class"
        )
    if len(entries) > MOST_MONSTERS:
        raise ArenaError(f"it has {len(entries):,} monsters, and the most is {MOST_MONSTERS:,}")
    return entries


def in_common_shape(entry: Any) -> Any:
    if isinstance(entry, markdown.Block):
        return markdown.monster(entry)
    if isinstance(entry, dict) and "ability_scores" in entry:
        return open5e.from_v2(entry)
    if isinstance(entry, dict) and "slug" in entry:
        return open5e.from_v1(entry)
    return entry


def _json(text: str) -> Any:
    try:
        return json.loads(text, object_hook=with_whole_numbers, strict=False)
    except (ValueError, RecursionError) as error:
        raise ArenaError(f"it is not JSON ({error})") from None


def _unwrapped(data: Any, beside: Beside) -> list[Any]:
    """A page has its monsters in `results`, and a set in `creatures`."""
    if isinstance(data, dict):
        data = next((data[key] for key in ("results", "creatures") if isinstance(data.get(key), list)), [data])
    if not (data and all(map(open5e.is_row, data))):
        return list(data)
    missing = [table for table in open5e.TABLES if not open5e.rows_of(table, data)]
    others = [_json(text) for table in missing if (text := beside(f"{table}.json"))]
    return open5e.joined([*data, *(row for rows in others if isinstance(rows, list) for row in rows)])
