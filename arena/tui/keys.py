"""What each key does, as data. Screens deal in verbs; Settings can give any verb other keys."""

from collections.abc import Iterable, Mapping, Sequence

import attrs
from textual.binding import Binding

from arena.engine.map.squares import COMPASS, Direction
from arena.tui.data import data_beside


@attrs.frozen
class Verb:
    """Something that a key can ask for. Its name is stored in the settings."""

    name: str
    group: str
    keys: tuple[str, ...]
    help: str


STEPS: dict[str, Direction] = {name: direction for direction, name in COMPASS.items()}
RUNS: dict[str, Direction] = {f"run {name}": direction for name, direction in STEPS.items()}
VERBS = {
    name: Verb(name, group, tuple(keys.split()), text)
    for group, verbs in data_beside(__file__).items()
    for name, (keys, text) in verbs.items()
}
SHARED = ("step", "any")
"""The groups that every screen hears. Each hears one other at most."""
RESERVED = ("ctrl+c", "ctrl+z")

_SHOWN = {"escape": "esc", "backspace": "bksp", "up": "↑", "down": "↓", "left": "←", "right": "→"}


def bind(verb: str, action: str, description: str = "") -> Binding:
    """A Textual binding on whatever keys the player has for a verb. With a description, it is on the bottom line."""
    return Binding(VERBS[verb].keys[0].replace(",", "comma"), action, description, show=bool(description), id=verb)


def bind_steps(description: str = "") -> list[Binding]:
    """Tab and the sideways keys, for a screen whose `action_step` turns it from one thing to the next."""
    ways = {"next": 1, "east": 1, "previous": -1, "west": -1}
    return [bind(verb, f"step({way})", description if verb == "next" else "") for verb, way in ways.items()]


def key_name(key: str, character: str | None) -> str:
    """The name under which a key press is bound."""
    if character and character.isprintable() and character != " " and not key.startswith(("ctrl+", "alt+")):
        return character
    return "backspace" if key == "ctrl+h" else key


def is_modifier(key: str) -> bool:
    """Some terminals report Shift and the like as keys of their own."""
    return key.rpartition("+")[2].startswith(("left_", "right_", "iso_level")) or key.endswith("_lock")


def shown(key: str) -> str:
    return _SHOWN.get(key, key)


class Keymap:
    """The keys of each verb, after the player's changes."""

    def __init__(self, rebound: Mapping[str, Sequence[str]] | None = None) -> None:
        """A key that the player has given to one verb is taken from any that it would clash with."""
        chosen = {name: tuple(keys) for name, keys in (rebound or {}).items() if name in VERBS and keys}
        self.keys = {
            name: chosen.get(name)
            or tuple(key for key in verb.keys if not any(key in chosen[o] for o in chosen if _together(name, o)))
            for name, verb in VERBS.items()
        }
        self._verbs = {(VERBS[name].group, key): name for name, keys in self.keys.items() for key in keys}

    def verb(self, key: str, group: str = "") -> str | None:
        return next((self._verbs[one, key] for one in (group, *SHARED) if (one, key) in self._verbs), None)

    def label(self, verb: str) -> str:
        return shown(self.keys[verb][0]) if self.keys[verb] else "(unbound)"

    def for_textual(self) -> dict[str, str]:
        """As `App.set_keymap` takes it, which would give a verb with no keys its usual ones."""
        names = {verb: [key.replace(",", "comma") for key in keys] for verb, keys in self.keys.items()}
        return {verb: ",".join(keys) or f"unbound {verb}" for verb, keys in names.items()}

    def clashes(self, verb: str, key: str) -> Iterable[str]:
        """The other verbs that would lose this key."""
        return [name for name, keys in self.keys.items() if name != verb and key in keys and _together(name, verb)]


def _together(a: str, b: str) -> bool:
    first, second = VERBS[a].group, VERBS[b].group
    return first == second or first in SHARED or second in SHARED
