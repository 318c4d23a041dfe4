"""The themes: what each role looks like in 256 colours, in 16, and in none."""

from functools import lru_cache

from rich.color import Color
from rich.style import Style
from textual.theme import Theme

THEMES = ("dark", "light", "colour-blind")

# Numbers are of the 256-colour palette, whose escape codes are half as long as true colour's.
# "on N" tints a square and leaves its glyph's colour alone.
_ROLES = {
    #           dark, light, colour-blind, 16 on black, 16 on white
    "": ("252 on 233", "235 on 231", "252 on 233", "7 on 0", "0 on 15"),
    "title": ("bold 231", "bold 16", "bold 231", "bold 15", "bold 0"),
    "dim": ("246", "241", "246", "7", "8"),
    "faint": ("242", "245", "242", "8", "8"),
    "rule": ("239", "250", "239", "8", "7"),
    "key": ("bold 221", "bold 130", "bold 227", "bold 11", "bold 5"),
    "good": ("114", "28", "75", "10", "2"),
    "warn": ("215", "166", "227", "11", "5"),
    "bad": ("203", "160", "208", "9", "1"),
    "ally": ("bold 81", "bold 26", "bold 75", "bold 14", "bold 4"),
    "enemy": ("bold 203", "bold 160", "bold 208", "bold 9", "bold 1"),
    "third": ("bold 177", "bold 91", "bold 225", "bold 13", "bold 5"),
    "floor": ("243", "246", "243", "7", "8"),
    "wall": ("102", "244", "102", "7", "8"),
    "fog": ("238", "252", "238", "8", "7"),
    "wood": ("179", "94", "180", "3", "3"),
    "stone": ("250", "239", "250", "15", "0"),
    "plant": ("71", "28", "108", "2", "2"),
    "water": ("68", "32", "68", "12", "4"),
    "void": ("97", "97", "97", "5", "5"),
    "step": ("74", "32", "74", "6", "4"),
    "stride": ("137", "136", "143", "3", "3"),
    "strip": ("on 235", "on 254", "on 235", "", ""),
    "near": ("on 236", "on 195", "on 236", "", ""),
    "beyond": ("on 234", "on 230", "on 234", "", ""),
    "danger": ("on 52", "on 224", "on 53", "", ""),
    "area": ("on 58", "on 222", "on 58", "on 5", "on 11"),
    "band": ("on 17", "on 189", "on 17", "", ""),
    "edge": ("on 24", "on 153", "on 24", "on 4", "on 14"),
    "goal": ("on 22", "on 157", "on 23", "on 2", "on 10"),
    "heat0": ("250 on 17", "235 on 189", "250 on 17", "7 on 4", "0 on 7"),
    "heat1": ("252 on 24", "235 on 153", "252 on 24", "15 on 4", "0 on 14"),
    "heat2": ("231 on 65", "235 on 187", "231 on 66", "0 on 6", "0 on 10"),
    "heat3": ("16 on 178", "16 on 221", "16 on 186", "0 on 3", "0 on 11"),
    "heat4": ("16 on 226", "16 on 208", "16 on 226", "0 on 11", "0 on 9"),
}
_ATTRIBUTES = {"chosen": "reverse", "bold": "bold", "under": "underline", "italic": "italic"}
_WITHOUT_COLOUR = {
    "title": "bold",
    "key": "bold",
    "ally": "bold",
    "enemy": "underline",
    "third": "italic underline",
    "faint": "dim",
    "fog": "dim",
    "rule": "dim",
}


def _parse(recipe: str) -> Style:
    words = [f"color({word})" if word.isdigit() else word for word in recipe.split()]
    return Style.parse(" ".join(words) or "none")


class Palette:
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
        """The same colours for Textual's own widgets."""

        def colour(role: str, ground: bool = False) -> str:
            style = _parse(_ROLES[role][THEMES.index(self.name)])
            return ((style.bgcolor if ground else style.color) or Color.default()).get_truecolor().hex

        return Theme(
            f"arena-{self.name}",
            primary=colour("ally"),
            secondary=colour("dim"),
            accent=colour("key"),
            warning=colour("warn"),
            error=colour("bad"),
            success=colour("good"),
            foreground=colour(""),
            background=colour("", ground=True),
            surface=colour("", ground=True),
            panel=colour("near", ground=True),
            dark=self.name != "light",
        )
