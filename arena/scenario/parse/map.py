"""Reads a map as people draw it: indented, ragged, with blank lines round it."""

import re
from textwrap import dedent

from arena.engine.map.terrain import BY_GLYPH, PLAIN_TERRAINS, TERRAINS, WALL
from arena.scenario.errors import Diagnostic
from arena.scenario.limits import MAX_ERRORS, MAX_MAP_SIZE
from arena.scenario.toml.document import NEEDS_FORMAT_2, Document

_HINTS = {"…": "an editor has joined three dots", "\t": "use spaces or #", "O": "a boulder is the digit 0"}
_HINTS |= dict.fromkeys("“”", 'dry grass is a straight quote, "') | dict.fromkeys("–—", "planks are hyphens")


def read_map(document: Document) -> tuple[str, ...]:
    """Rows of one length, or none if there is no map to be had. An unknown glyph is noted, and read as floor."""
    drawing = document.data.get("map")
    if isinstance(drawing, list) and all(isinstance(row, str) for row in drawing):
        drawing = "\n".join(drawing)
    if not isinstance(drawing, str) or not drawing.strip():
        if not isinstance(drawing, str | None):
            document.add_error(("map",), "expected rows of terrain between two '''")
        return ()
    lines = [line.rstrip() for line in drawing.replace("\u00a0", " ").rstrip().split("\n")]
    blank = next(index for index, line in enumerate(lines) if line)
    rows = dedent("\n".join(lines[blank:])).split("\n")
    width = max(map(len, rows))
    if width > MAX_MAP_SIZE or len(rows) > MAX_MAP_SIZE:
        document.add_error(("map",), f"{width} x {len(rows)} is over the limit of {MAX_MAP_SIZE} x {MAX_MAP_SIZE}")
        return ()
    _check_glyphs(document, rows, blank)
    unknown = re.compile(f"[^{re.escape(''.join(BY_GLYPH))}]")
    return tuple(unknown.sub(".", row).replace(" ", WALL.glyph).ljust(width, WALL.glyph) for row in rows)


def _check_glyphs(document: Document, rows: list[str], blank: int) -> None:
    known = " ".join(terrain.glyph for terrain in (TERRAINS if document.format > 1 else PLAIN_TERRAINS))
    strange = [glyph for glyph in dict.fromkeys("".join(rows)) if glyph not in known]
    for glyph in strange[:MAX_ERRORS]:
        y = next(y for y, row in enumerate(rows) if glyph in row)
        others = sum(row.count(glyph) for row in rows) - 1
        hint = _HINTS.get(glyph) or f"terrain is one of {known}"
        if glyph in BY_GLYPH:
            hint += f", and {BY_GLYPH[glyph].name} {NEEDS_FORMAT_2}"
        cause = f"map: unknown glyph {glyph!r} at [{rows[y].index(glyph)}, {y}]"
        cause += f" and {others} more" if others else ""
        cause += f"; {hint}" + (", and units are placed by `at`" if glyph.isalpha() or glyph == "@" else "")
        document.errors.append(Diagnostic(document.source, _line_of_row(document, blank + y), cause))


def _line_of_row(document: Document, row: int) -> int:
    first = document.line(("map",))
    opening = document.text.split("\n", first)[first - 1]
    if not first or ("'''" not in opening and '"""' not in opening):
        return first
    # TOML drops a line break that comes straight after the opening quotes.
    return first + row + opening.endswith(("'''", '"""'))
