"""Pictures to JSON and back, working only on the parts that changed since the last one."""

from typing import Any

import attrs

from arena.engine.map.squares import Square
from arena.engine.map.terrain import BY_GLYPH
from arena.engine.serial.codec import decode, encode
from arena.engine.state.components import Prop
from arena.engine.state.picture import Figure, Picture, Side
from arena.scenario.limits import MAX_MAP_SIZE
from arena.storage.files import Json

_TABLES: dict[str, type] = {"figures": Figure, "sides": Side, "props": Prop}
_BLANK = Picture((), 0, "", {}, (), {})


class PictureCodec:
    """Encodes and decodes pictures. It keeps the latest in both forms, to reuse what has not changed."""

    def __init__(self, theme: str) -> None:
        """The theme is in the save's header, so it is not written again."""
        self._theme, self._picture = theme, _BLANK
        self._data: Json = {"rows": [], **{table: {} for table in _TABLES}}

    def write(self, picture: Picture) -> Json:
        data: Json = {"round": picture.round, "active": picture.active, "order": list(picture.order)}
        data |= {"rows": list(picture.rows), "sight": picture.sight, "outcome": encode(picture.outcome)}
        for table in _TABLES:
            known, written = getattr(self._picture, table), self._data[table]
            data[table] = {
                key: written[key] if known.get(key) == value else encode(value)
                for key, value in getattr(picture, table).items()
            }
        self._picture, self._data = picture, data
        return data

    def read(self, data: Json) -> Picture:
        """Raises if the screen could not draw it."""
        if data is self._data:
            return self._picture
        picture = decode({**data, "rows": (), "figures": {}, "sides": {}, "props": {}}, Picture)
        rows = self._picture.rows if data["rows"] == self._data["rows"] else checked_rows(data["rows"])
        tables = {table: self._read_table(table, data, rows) for table in _TABLES}
        picture = attrs.evolve(picture, rows=rows, viewer=None, theme=self._theme, **tables)
        if not picture.figures.keys() >= {*picture.order, picture.active} - {""}:
            raise ValueError("the turn order names someone who is not in the fight")
        self._picture, self._data = picture, data
        return picture

    def _read_table(self, table: str, data: Json, rows: tuple[str, ...]) -> Any:
        known, written = getattr(self._picture, table), self._data[table]
        if data[table] is written:
            return known
        return {
            key: known[key] if written.get(key) is value else _checked(key, decode(value, _TABLES[table]), data, rows)
            for key, value in data[table].items()
        }


def checked_rows(rows: list[str]) -> tuple[str, ...]:
    if not (0 < len(rows) <= MAX_MAP_SIZE and all(0 < len(row) == len(rows[0]) <= MAX_MAP_SIZE for row in rows)):
        raise ValueError(f"the map is ragged, or larger than {MAX_MAP_SIZE} by {MAX_MAP_SIZE}")
    if not BY_GLYPH.keys() >= set("".join(rows)):
        raise ValueError("the map has an unknown glyph")
    return tuple(rows)


def _checked(key: str, part: Figure | Side | Prop, data: Json, rows: tuple[str, ...]) -> Figure | Side | Prop:
    squares: list[Square]
    if isinstance(part, Figure):
        sound = part.id == key and part.team in data["sides"] and part.max_hp > 0 and 0 < part.size <= MAX_MAP_SIZE
        squares = [part.square] if part.square else []
    elif isinstance(part, Side):
        glyphs = {glyph for _, _, glyph in part.stale}
        sound = part.name == key and glyphs <= BY_GLYPH.keys() and data["sides"].keys() >= set(part.allies)
        squares = [*part.ground, *((x, y) for x, y, _ in part.stale)]
        squares += [sighting.square for sighting in part.memory.values() if sighting.square]
        squares += [square for glimpsed in part.glimpsed.values() for square in glimpsed]
    else:
        sound, squares = True, list(part.squares)
    if not sound or not all(0 <= x < len(rows[0]) and 0 <= y < len(rows) for x, y in squares):
        raise ValueError(f"what it says of {key!r:.40} is impossible")
    return part
