"""User names: making one fit to show, and telling whether two look alike."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data
from rich.cells import set_cell_size

from arena.scenario.text import plain

NAME_WIDTH = 20
_BLANKS = "\u115f\u1160\u2800"
"""Letters and symbols that are drawn as nothing."""


def label(name: str, width: int = NAME_WIDTH) -> str:
    """A user name, fit to show to others."""
    shown = set_cell_size(plain(name[: width * 2]).strip(), width).rstrip()
    return shown if _bare(shown) else "someone"


def skeleton(name: str) -> str:
    """The same for names that Unicode's table of confusables, or case, accents and spaces alone, tell apart."""
    for _ in range(2):  # Again in lower case, where other letters look alike.
        name = "".join(map(_prototype, _bare(name))).casefold()
    return name.replace("i", "l")  # As "I" is in the table.


def _bare(name: str) -> str:
    parts = unicodedata.normalize("NFKD", name)
    return "".join(one for one in parts if unicodedata.category(one)[0] not in "MCZ" and one not in _BLANKS)


@lru_cache(maxsize=1024)
def _prototype(character: str) -> str:
    """The table links a character to its prototype, and the prototype to all that look like it."""
    alike = [character, *(one["c"].strip("\u200e") for one in confusables_data.get(character, ()))]
    return max(sorted(alike), key=lambda one: len(confusables_data.get(one, ())))
