"""The colour schemes: what each role looks like in true colour, in 256 colours, in 16, and in none."""

from collections.abc import Iterable
from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache, lru_cache
from operator import itemgetter

from rich.color import Color as RichColor
from rich.palette import Palette as RichPalette
from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from arena.tui.data import data_beside
from arena.tui.render.themes import ground

THEMES = ("dark", "light", "colour-blind")
TRUE_COLOUR = 1 << 24
_ROLES, _TINTS, _ATTRIBUTES, _WITHOUT_COLOUR = itemgetter("roles", "tints", "attributes", "without_colour")(
    data_beside(__file__)
)
_FIXED_COLOURS = range(16, 256)
"""Of 256. The first 16 are the terminal's to choose."""


@cache
def _parse(recipe: str) -> Style:
    words = [f"color({word})" if word.isdigit() else word for word in recipe.split()]
    return Style.parse(" ".join(words) or "none")


@cache
def _fixed_palette() -> RichPalette:
    return RichPalette([RichColor.from_ansi(number).get_truecolor() for number in _FIXED_COLOURS])


def _colour(parts: Iterable[float]) -> Color:
    red, green, blue = (min(255, round(part)) for part in parts)
    return Color(red, green, blue)


def _for_light_screen(colour: Color, background: bool) -> Color:
    """The same hue. The darker a background was the paler it becomes, and a glyph is made dark enough to read."""
    hue, lightness, saturation = rgb_to_hls(*colour.normalized)
    lightness = max(0.5, 0.98 - 1.05 * lightness) if background else min(0.55, max(0.25, 0.85 - lightness))
    return _colour(255 * part for part in hls_to_rgb(hue, lightness, saturation * (0.6 if background else 1)))


class Palette:
    """The style of each role, in one colour scheme and for one terminal.

    A role is words from palette.toml, or a `ground_role`. Each is laid over those before it.
    """

    def __init__(self, theme: str, colours: int) -> None:
        """`colours` is how many the terminal has: TRUE_COLOUR, 256, 16 or 0."""
        self.name, self.colours = theme if theme in THEMES else THEMES[0], colours
        self._light = self.name == "light"
        column = THEMES.index(self.name) if colours > 16 else 4 if self._light else 3
        recipes = {role: looks[column] for role, looks in _ROLES.items()}
        recipes |= {role: looks[3 if self._light else 2] for role, looks in _TINTS.items()}
        if colours == 16 and self.name == "colour-blind":
            recipes |= {"good": "12", "enemy": "bold 11", "bad": "11", "warn": "15", "kind1": "9", "friend": "bold 12"}
        self._recipes = {**(recipes if colours else _WITHOUT_COLOUR), **_ATTRIBUTES}
        self.style = lru_cache(maxsize=4096)(self._style)

    def _style(self, role: str) -> Style:
        style = _parse(self._recipes.get("", ""))
        for word in role.split():
            if "/" in word:
                style += self._ground(*word.split("/"))
            elif self.colours > 16 and word.removesuffix("-") in _TINTS:
                style += self._tinted(style, word)
            else:
                style += _parse(self._recipes.get(word, ""))
        return self._in_256(style) if self.colours == 256 else style

    def _ground(self, theme: str, name: str, shade: str) -> Style:
        one = ground(theme, name.replace("_", " "))
        if self.colours <= 16:
            return _parse(one.ansi[self._light] if self.colours else "")
        fg, bg = map(Color.parse, one.light if self._light and one.light else (one.fg, one.bg))
        if self._light and not one.light:
            solid = fg == bg
            bg = _for_light_screen(bg, background=True).darken(0.12 if name == "wall" else 0)
            fg = bg if solid else _for_light_screen(fg, background=False)
        change = (int(shade) - 1) * (one.vary or 0.16) * (0.25 if self._light or one.light else 1)
        fg, bg = (_colour(part * (1 + change) for part in colour.rgb) for colour in (fg, bg))
        under = self._ground(theme, "floor", "1").bgcolor if one.on_floor else bg.rich_color
        return Style(color=fg.rich_color, bgcolor=under)

    def _tinted(self, style: Style, word: str) -> Style:
        """A tint's name with a dash after it is the same at half strength."""
        colour, strength, _, _, on_glyph = _TINTS[word.removesuffix("-")]
        tint = (
            Color.parse(colour.split()[-1 if self._light else 0])
            if colour
            else Color.from_rich_color(self.style("").bgcolor)
        )
        fg, bg = Color.from_rich_color(style.color), Color.from_rich_color(style.bgcolor)
        behind = bg.blend(tint, strength / 2 if word.endswith("-") else strength)
        return Style(color=fg.blend(tint, on_glyph).rich_color if on_glyph else None, bgcolor=behind.rich_color)

    def _in_256(self, style: Style) -> Style:
        """Rich's own way down is by formula, and turns most dark colours black."""
        fg, bg = (
            RichColor.from_ansi(_FIXED_COLOURS[_fixed_palette().match(one.triplet)]) if one and one.triplet else one
            for one in (style.color, style.bgcolor)
        )
        return style + Style(color=fg, bgcolor=bg)

    def theme(self) -> Theme:
        """The same colours for Textual's own widgets. A stylesheet can name any role, as in `$key`."""

        def colour(role: str, ground: bool = False) -> str:
            style = self.style(role)
            return Color.from_rich_color((style.bgcolor if ground else style.color) or RichColor.default()).hex

        variables = {role: colour(role) for role in ("title", "dim", "faint", "rule", "key")}
        variables |= {"foreground": colour(""), "background": colour("", ground=True)}
        return Theme(
            f"arena-{self.name}",
            primary=colour("ally"),
            accent=colour("key"),
            warning=colour("warn"),
            error=colour("bad"),
            success=colour("good"),
            foreground=variables["foreground"],
            background=variables["background"],
            dark=self.name != "light",
            variables=variables,
        )
