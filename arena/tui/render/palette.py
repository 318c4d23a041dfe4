"""The themes: what each role looks like in 256 colours, in 16, and in none."""

from functools import lru_cache
from operator import itemgetter

from rich.color import Color as RichColor
from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from arena.tui.data import data_beside

THEMES = ("dark", "light", "colour-blind")
_ROLES, _ATTRIBUTES, _WITHOUT_COLOUR = itemgetter("roles", "attributes", "without_colour")(data_beside(__file__))


def _parse(recipe: str) -> Style:
    words = [f"color({word})" if word.isdigit() else word for word in recipe.split()]
    return Style.parse(" ".join(words) or "none")


class Palette:
    """The style of each role, in one theme and for one terminal."""

    def __init__(self, theme: str, colours: int) -> None:
        """`colours` is how many the terminal has: 256, 16 or 0."""
        self.name = theme if theme in THEMES else THEMES[0]
        column = THEMES.index(self.name) if colours > 16 else 3 + (self.name == "light")
        recipes = {role: looks[column] for role, looks in _ROLES.items()}
        if colours == 16 and self.name == "colour-blind":
            recipes |= {"good": "12", "enemy": "bold 11", "bad": "11", "warn": "15"}
        self._recipes = {**(recipes if colours else _WITHOUT_COLOUR), **_ATTRIBUTES}
        self.style = lru_cache(maxsize=1024)(self._style)

    def _style(self, role: str) -> Style:
        return Style.combine(_parse(self._recipes.get(name, "")) for name in ("", *role.split()))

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
