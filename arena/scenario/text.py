"""Makes users' text safe to print and to compare."""

import re
import unicodedata

# Controls, the marks that reverse or break a line, and the halves of pairs that cannot be encoded.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
VERSUS = re.compile(r"(?:^| )(?:v|vs|versus)\.?(?: |$)")
"""What stands between the sides of a tidied matchup."""


def plain(text: str) -> str:
    """One line that a terminal shows and does not obey. Markup is left as it is: print this literally."""
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\n\r" else "?", text)


def plain_lines(text: str) -> str:
    """The same, keeping the line breaks."""
    return "\n".join(plain(line) for line in text.split("\n"))


def without_fences(text: str) -> str:
    """Without the lines of backticks that come with text copied from Markdown."""
    return re.sub(r"(?m)^[ \t]*```\w*[ \t]*$", "", text)


def counted(count: int, noun: str) -> str:
    """`1 fight`, `2,000 fights`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def tidy(name: str) -> str:
    """A team's name or a unit's id as it is kept: in lower case, without stray spaces."""
    return unicodedata.normalize("NFC", plain(" ".join(name.split()))).lower()


def slug(name: str) -> str:
    """A creature's or a scenario's name as it is kept: `Giant Rat` is `giant-rat`."""
    return re.sub(r"[ _-]+", "-", tidy(name))
