"""Plain ASCII, as a filter over all that any widget draws."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from arena.tui.data import data_beside

_TABLE = {glyph: stand_in for stand_in, glyphs in data_beside(__file__).items() for glyph in glyphs}


def _one(glyph: str) -> str:
    if glyph.isascii() or glyph in _TABLE:
        return _TABLE.get(glyph, glyph)
    bare = unicodedata.normalize("NFKD", glyph)[0]
    return (bare if bare.isascii() else "?") * cell_len(glyph)


@lru_cache(maxsize=4096)
def to_ascii(text: str) -> str:
    """As many columns as before, so that nothing moves."""
    if text.isascii():
        return text
    width = cell_len(text)
    return "".join(map(_one, text))[:width].ljust(width)


class AsciiOnly(LineFilter):
    """Replaces each character that is not ASCII with one that looks like it."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]
