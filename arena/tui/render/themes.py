"""Themes of place: the glyphs and colours of each kind of ground in a forest, a cave and so on."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

import attrs

from arena.tui.data import data_beside

DEFAULT = "stone"
SHADES = 3


@attrs.frozen
class Ground:
    """One kind of ground in one place. themes.toml says what the fields mean."""

    glyphs: Sequence[str]
    fg: str
    bg: str
    ansi: Sequence[str]
    ascii: Sequence[str] = ()
    large: Sequence[str] = ()
    light: Sequence[str] = ()
    vary: float = 0.0
    fill: Literal["all", "some", "centre"] = "centre"
    on_floor: bool = False
    called: str = ""


@attrs.frozen
class Look:
    """How a map is to be drawn."""

    theme: str = DEFAULT
    zoom: int = 1
    """A square is this many rows, and twice as many columns."""
    ascii: bool = False
    tinted: bool = False
    """There are colours enough for a tint to stand in for a sign."""


@cache
def themes() -> dict[str, Any]:
    return data_beside(__file__)


@cache
def ground(theme: str, name: str) -> Ground:
    """A theme that is not known, as from a later version's save, is the default."""
    fields = themes()[DEFAULT][name] | themes().get(theme, {}).get(name, {})
    return Ground(**fields) if "bg" in fields else Ground(**fields, bg=ground(theme, "floor").bg, on_floor=True)


def local_words(theme: str, text: str) -> str:
    """The engine's words about the ground, as they are in this place: on a ship, a chasm is the sea."""
    for name, fields in themes().get(theme, {}).items():
        if "called" in fields:
            text = text.replace(f"a {name}", f"the {name}").replace(name, fields["called"])
    return text


def ground_role(theme: str, name: str, shade: int = 1) -> str:
    """The role that the palette reads as this ground's colours. Shade 1 is the middle one."""
    return f"{theme if theme in themes() else DEFAULT}/{name.replace(' ', '_')}/{shade}"


def texture(look: Look, name: str, variant: int) -> tuple[str, ...]:
    """The rows of one square."""
    one, zoom = ground(look.theme, name), look.zoom
    glyphs = (look.ascii and one.ascii) or one.glyphs
    if one.large and zoom > 1 and not look.ascii:
        top, bottom = one.large
        if one.fill == "all":
            return (top, bottom) if zoom == 2 else tuple(row[0] + row + row[-1] for row in (top, top, bottom))
        return tuple(row.center(2 * zoom) for row in ("", top, bottom)[-zoom:])
    if one.fill == "centre":
        glyph = glyphs[variant % len(glyphs)].center(2 * zoom)
        return tuple(glyph if row == (zoom - 1) // 2 else " " * 2 * zoom for row in range(zoom))
    picks = [[scramble(variant + column, row) for column in range(zoom)] for row in range(zoom)]
    gaps = one.fill == "some" and zoom > 1
    return tuple("".join("  " if gaps and n % 2 else glyphs[n // 2 % len(glyphs)] for n in row) for row in picks)


def scramble(x: int, y: int) -> int:
    """A number from 0 to 59 that follows no pattern the eye can see, and is the same every time."""
    mixed = (x * 374761393 + y * 668265263) & 0xFFFFFFFF
    return ((mixed ^ mixed >> 13) * 1274126177 >> 16) % 60
