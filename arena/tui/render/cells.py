"""One square of the map as it is drawn: its ground, and what is written over that."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from arena.tui.render.lines import Line, Span
from arena.tui.render.scene import Mark
from arena.tui.render.themes import SHADES, Look, ground, ground_role, texture

Patch = tuple[int, int, str, str]
"""A row and a column within the square, a text, and its role."""


class Cell(NamedTuple):
    texture: tuple[str, ...]
    role: str = ""
    bare: bool = False
    """It is plain floor, whose glyph a mark may replace."""
    solid: bool = False
    """It is a wall, which takes no marks."""
    tint: str = ""
    patches: tuple[Patch, ...] = ()

    def written(self, text: str, role: str, column: int = 0) -> "Cell":
        """With text in its middle, or so many columns on from there."""
        zoom = len(self.texture)
        return self._replace(patches=(*self.patches, ((zoom - 1) // 2, zoom - 1 + column, text, role)))

    def cleared(self) -> "Cell":
        """With only its colours left."""
        return self._replace(texture=blank(len(self.texture)).texture, bare=False, patches=())


@lru_cache
def blank(zoom: int) -> Cell:
    return Cell((" " * 2 * zoom,) * zoom)


@lru_cache(maxsize=2048)
def ground_cell(look: Look, name: str, variant: int = 0, tints: str = "") -> Cell:
    """Large squares of floor are chequered, so that they can be counted. The variant's last bit says which it is."""
    chequer = 1 + variant % 2 if name == "floor" and look.zoom > 1 else 1
    shade = variant // 2 % SHADES if ground(look.theme, name).vary else chequer
    role = f"{ground_role(look.theme, name, shade)} {tints}"
    return Cell(texture(look, name, variant // 2), role, bare=name == "floor", solid=name == "wall")


@lru_cache(maxsize=4096)
def marked(cell: Cell, mark: Mark, tinted: bool) -> Cell:
    """A mark replaces bare floor, and stands beside anything that matters."""
    if cell.solid:
        return cell
    zoom, cell = len(cell.texture), cell._replace(tint=mark.tint or cell.tint)
    if mark.note and zoom > 1:
        note = (
            zoom - 1,
            (2 * zoom - len(mark.note) + 1) // 2,
            mark.note,
            mark.role if cell.bare else f"token {mark.role}",
        )
        return cell._replace(patches=(*cell.patches, note))
    if cell.bare and (not mark.aside or (mark.note and tinted)):
        return cell.written(mark.glyph if cell.patches and not mark.note else f"{mark.glyph} ", mark.role)
    return cell if mark.quiet and tinted else cell.written(mark.glyph, mark.role, column=1)


@lru_cache(maxsize=4096)
def _painted(cell: Cell) -> list[list[tuple[str, str]]]:
    """Each row as columns of text and role. The second column of a wide character has no text."""
    base = f"{cell.role} {cell.tint}"
    rows = [[(glyph, base) for glyph in row] for row in cell.texture]
    for y, x, text, role in cell.patches:
        glyphs = list(text) if text.isascii() else _columns(text)
        if rows[y][x][0]:
            rows[y][x : x + len(glyphs)] = [(glyph, f"{base} {role}") for glyph in glyphs]
    return rows


def _columns(text: str) -> list[str]:
    columns: list[str] = []
    for character in text:
        if cell_len(character) or not columns:
            columns += [character, ""][: cell_len(character)]
        else:
            columns[-1 if columns[-1] else -2] += character  # An accent stays with its letter.
    return columns


@lru_cache(maxsize=256)
def lines_of(cells: tuple[Cell, ...]) -> list[Line]:
    """A row of squares. Runs of one role are one span."""
    rows = zip(*map(_painted, cells), strict=True)
    runs = (groupby((column for square in row for column in square), key=lambda one: one[1]) for row in rows)
    return [[Span("".join([glyph for glyph, _ in run]), role) for role, run in row] for row in runs]
