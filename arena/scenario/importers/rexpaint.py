"""Reads a REXPaint image, taking its glyphs as most roguelikes do."""

import struct
import zlib
from collections import Counter

import numpy as np

from arena.engine.errors import ArenaError
from arena.engine.map.squares import Square
from arena.engine.map.terrain import BY_GLYPH, FLOOR, WALL
from arena.scenario.importers.drawing import Drawing, check_size
from arena.scenario.limits import MAX_UNPACKED

_CELL = np.dtype([("glyph", "<u4"), ("ink", "3u1"), ("paper", "3u1")])
_TRANSPARENT = (255, 0, 255)
_MAX_LAYERS = 9
_CODE_PAGE = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼" + bytes(range(32, 255)).decode("cp437") + " "
_GLYPHS = {
    "#": "#█▓▒▀▄▌▐■│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌",
    ".": ".·∙,░@",
    "+": "+",
    "/": "/'",
    "=": "=",
    "|": "|",
    "%": '♣♠"',
    "~": "~≈",
    "^": "^",
    "0": "0",
    ">": "<>",
}
_TERRAINS = {drawn: BY_GLYPH[ours] for ours, theirs in _GLYPHS.items() for drawn in theirs}


def read_rexpaint(raw: bytes) -> Drawing | None:
    """None if it is some other gzip file."""
    stream = zlib.decompressobj(wbits=31)
    data = stream.decompress(raw, MAX_UNPACKED + 1)
    # The oldest files have no version, which is a negative number, before their count of layers.
    offset = 4 if data[3:4] == b"\xff" else 0
    if len(data) < offset + 12 or not 0 < (layers := struct.unpack_from("<i", data, offset)[0]) <= _MAX_LAYERS:
        return None
    if len(data) > MAX_UNPACKED:
        raise ArenaError(f"unpacked, it is over the limit of {MAX_UNPACKED // 1_000_000} MB")
    if not stream.eof:
        raise ValueError("it is cut short")
    glyphs = _flatten(data, offset + 4, layers)
    counts = Counter(glyphs.values())
    # Where the floor is dotted, blank squares are the rock around it.
    blank = WALL if sum(counts[dot] for dot in ".·∙") * 20 > counts[" "] else FLOOR
    drawing = Drawing({at: blank if one == " " else _TERRAINS.get(one, FLOOR) for at, one in glyphs.items()})
    drawing.start = next((square for square, glyph in glyphs.items() if glyph == "@"), None)
    for glyph in sorted(counts.keys() - _TERRAINS.keys() - {" "}):
        drawing.left_out[f"the glyph {glyph}, read as floor"] = counts[glyph]
    return drawing


def _flatten(data: bytes, offset: int, layers: int) -> dict[Square, str]:
    """The glyph that shows on each square."""
    glyphs: dict[Square, str] = {}
    for _ in range(layers):
        width, height = struct.unpack_from("<ii", data, offset)
        check_size(width, height)
        cells = np.frombuffer(data, _CELL, width * height, offset + 8)
        offset += 8 + cells.nbytes
        clear = (cells["paper"] == _TRANSPARENT).all(axis=1)
        for index, (code, is_clear) in enumerate(zip(cells["glyph"].tolist(), clear.tolist(), strict=True)):
            if is_clear:
                glyphs.setdefault(divmod(index, height), " ")
            else:
                glyphs[divmod(index, height)] = _CODE_PAGE[code] if code < len(_CODE_PAGE) else "?"
    return glyphs
