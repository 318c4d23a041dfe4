"""What each key does, as data. Screens deal in verbs; Settings can give any verb other keys."""

from collections.abc import Iterable, Mapping, Sequence

import attrs

from arena.engine.map.squares import COMPASS, Direction


@attrs.frozen
class Verb:
    name: str
    group: str
    keys: tuple[str, ...]
    """A printable key is itself; any other has Textual's name. The first is the one that prompts show."""
    help: str


def _group(group: str, *rows: tuple[str, str, str]) -> list[Verb]:
    return [Verb(name, group, tuple(keys.split()), text) for name, keys, text in rows]


_PAD = ("up k 8", "pageup u 9", "right l 6", "pagedown n 3", "down j 2", "end b 1", "left h 4", "home y 7")
STEPS: dict[str, Direction] = {name: direction for direction, name in COMPASS.items()}
RUNS: dict[str, Direction] = {f"run {name}": direction for name, direction in STEPS.items()}

_ALL = (
    *_group("step", *((name, keys, f"Step {name}") for name, keys in zip(STEPS, _PAD, strict=True))),
    *_group(
        "step",
        *(
            (name, f"shift+{keys.split()[0]} {keys.split()[1].upper()}", name.capitalize())
            for name, keys in zip(RUNS, _PAD, strict=True)
        ),
    ),
    *_group(
        "any",
        ("confirm", "enter f", "Confirm; in a turn, strike, walking into reach first"),
        ("cancel", "escape q", "Go back"),
        ("next", "tab t", "Next target or option"),
        ("previous", "shift+tab T", "Previous target or option"),
        ("look", "x", "Free the cursor, to look at a square or walk to it"),
        ("sheet", "i", "A creature's sheet, and its odds against you"),
        ("log", "m", "The whole log, with dice and rules"),
        ("goals", "g", "The brief, the objectives and the turn order"),
        ("rulebook", "r", "The rulebook"),
        ("help", "? f1", "Help"),
        ("quit", "Q", "Save and leave"),
    ),
    *_group(
        "fight",
        ("end", "space e", "End the turn, or let a reaction pass"),
        ("actions", "a", "List every action"),
        ("weapon", "w", "Change the attack that strikes"),
        ("odds", "o", "The odds in full, with the rules behind them"),
        ("danger", "d", "Show the squares that enemies threaten"),
        ("undo", "backspace -", "Take back a move that rolled no dice and revealed nothing"),
        ("hint", "s", "Ask the tactician what it would do, and why"),
        ("auto", "z", "Let the AI finish this turn, or answer this reaction"),
        ("autopilot", "Z", "Let the AI play on, until a key is pressed"),
        ("exit", ">", "Leave by the exit underfoot"),
        ("concede", "C", "Give up the fight, as a defeat; it asks first"),
        ("always", "A", "Always react this way; in a turn, be asked again"),
        ("never", "V", "Never use this reaction"),
    ),
    *_group(
        "viewer",
        ("pause", "space p", "Pause or play"),
        ("forward", ".", "One decision on (or step east)"),
        ("back", ",", "One decision back (or step west)"),
        ("next round", "]", "The next round (or step south)"),
        ("previous round", "[", "The round before (or step north)"),
        ("first", "<", "The start"),
        ("last", ">", "The end"),
        ("seek", "#", "Go to a round by its number"),
        ("faster", "+ =", "Faster"),
        ("slower", "-", "Slower"),
        ("eyes", "v", "See through each side's eyes, or see everything"),
        ("why", "w", "Open the coming decision: options, scores and heat map"),
        ("export", "e", "Write this position to a file, for a test"),
        ("take over", "o", "Take over from here, as practice"),
    ),
    *_group(
        "menu",
        ("house rules", "o", "Switch a ruleset's house rules"),
        ("watch", "w", "Watch a saved fight"),
        ("delete", "d delete", "Delete a save, or put a key back as it was"),
        ("roll", "a", "Roll again with a new seed"),
    ),
    *_group(
        "ending",
        ("rematch", "a", "Fight again with new dice"),
        ("ruleset", "o", "The same fight under another ruleset"),
        ("replay", "w", "Watch the replay"),
    ),
)
VERBS = {verb.name: verb for verb in _ALL}
SHARED = ("step", "any")
"""The groups that every screen hears. Each hears one other at most."""
RESERVED = ("ctrl+c", "ctrl+z")

_SHOWN = {"escape": "esc", "backspace": "bksp", "up": "↑", "down": "↓", "left": "←", "right": "→"}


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

    def clashes(self, verb: str, key: str) -> Iterable[str]:
        """The other verbs that would lose this key."""
        return [name for name, keys in self.keys.items() if name != verb and key in keys and _together(name, verb)]


def _together(a: str, b: str) -> bool:
    first, second = VERBS[a].group, VERBS[b].group
    return first == second or first in SHARED or second in SHARED
