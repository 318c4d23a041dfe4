"""The keys that the bottom line offers."""

from collections.abc import Iterable

from arena.tui.keys import VERBS, Keymap
from arena.tui.render.lines import Line, Span, joined, width_of


def key_hint(keymap: Keymap, verb: str, text: str) -> Line:
    """A verb's key and what it does here, which can be clicked. What is no verb is shown as it is."""
    key, link = (keymap.label(verb), verb) if verb in VERBS else (verb, None)
    return [Span(key, "key", link), Span(f" {text}", "dim", link)]


def key_hints(hints: Iterable[Line], width: int) -> Line:
    """As many as fit on one line, from the first."""
    line: Line = ()
    for hint in hints:
        if width_of(longer := joined([line, hint])) <= width:
            line = longer
    return line
