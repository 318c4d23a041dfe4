"""An imported creature as the text of a file, laid out to be read and edited."""

import json
import re
from collections.abc import Iterator
from hashlib import blake2b

from arena.rulesets.srd5.importer.grammar import Table
from arena.rulesets.srd5.importer.monsters import ImportedMonster

_WIDTH = 110
_SECTIONS = ("attacks", "powers", "traits", "triggers")
_CHECKSUM_LINE = (
    "# Written by arena import (seal {}). Edit it freely: an import never overwrites a file that has changed.\n"
)


def creature_file(monster: ImportedMonster) -> str:
    head = {"format": 1, "name": monster.title.lower()[:60], "about": monster.about}
    body = "\n".join([*_keys(head), "", "[srd5]", *_table(monster.sheet, "srd5")]) + "\n"
    return _checksum_line(body) + body


def is_untouched(text: str) -> bool:
    """Whether it is still as an import wrote it."""
    first, newline, body = text.partition("\n")
    return first + newline == _checksum_line(body)


def _checksum_line(body: str) -> str:
    return _CHECKSUM_LINE.format(blake2b(body.encode(), digest_size=6).hexdigest())


def _table(table: Table, path: str) -> Iterator[str]:
    # tomli-w would give every number of a range, and every key of every effect, a line or a heading of its own.
    sections = {key: table[key] for key in _SECTIONS if table.get(key) and isinstance(table[key][0], dict)}
    yield from _keys({key: value for key, value in table.items() if key not in sections})
    for key, entries in sections.items():
        for entry in entries:
            yield from ("", f"[[{path}.{key}]]", *_table(entry, f"{path}.{key}"))


def _keys(table: Table) -> Iterator[str]:
    for key, value in table.items():
        line = _pair(key, value)
        if len(line) > _WIDTH and isinstance(value, list):
            yield from (f"{key} = [", *(f"  {_inline(one)}," for one in value), "]")
        else:
            yield line


def _pair(key: str, value: object) -> str:
    return f"{key if re.fullmatch('[a-z_-]+', key) else _inline(key)} = {_inline(value)}"


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(key, inner) for key, inner in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, str):
        value = "".join(letter if letter.isprintable() else " " for letter in value)
    return json.dumps(value, ensure_ascii=False)
