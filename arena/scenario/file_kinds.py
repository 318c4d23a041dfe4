"""Recognises the game's own files, so that a reader given the wrong one can say what it is."""

import re
from pathlib import Path

_HEAD = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"arena"\s*:\s*"(\w{1,20})"')
_IMPORTED = (".dd2vtt", ".df2vtt", ".uvtt", ".xp", ".json")
_NAMES = {
    "fight": "a saved fight",
    "position": "an exported position",
    "settings": "a file of settings",
    "records": "a file of records",
    "gauntlet": "a gauntlet run",
    "toml": "a scenario or a creature",
    "monsters": "a list of SRD monsters",
}
_READERS = {
    "fight": "; open it with arena replay or arena resume",
    "position": "; open it with arena.load_position",
    "toml": "; try it with arena check",
}


def wrong_kind(path: Path, start: bytes, wanted: str) -> str | None:
    """The complaint, if a file that starts so is recognisably of another kind than the one wanted."""
    head = _HEAD.match(start)
    kind = head[1].decode() if head else "toml" if path.suffix.lower() == ".toml" else wanted
    if wanted == "toml" and not head and path.suffix.lower() in _IMPORTED:
        return f"{path} is not a scenario or a creature; if it is a map or a monster, make one of it with arena import"
    if kind == wanted or kind not in _NAMES:
        return None
    return f"{path} is {_NAMES[kind]}, not {_NAMES.get(wanted, f'a {wanted} file')}{_READERS.get(kind, '')}"
