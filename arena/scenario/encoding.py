"""Turns the bytes of a user's file into text."""

from math import inf
from unicodedata import normalize

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]


def decode_text(raw: bytes) -> str:
    """The text, with accents composed and every kind of line end as a newline. Raises ValueError if it is not text."""
    # A map's symbols look like noise to the library, so it judges the whole file and gives up at no amount of noise.
    match = from_bytes(raw, cp_isolation=_ENCODINGS, steps=1, chunk_size=len(raw), threshold=inf).best()
    if match is None:
        raise ValueError("this is not a plain text file in UTF-8, UTF-16 or Windows-1252")
    return normalize("NFC", str(match)).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
