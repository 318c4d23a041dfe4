"""The keys that the bottom line offers."""

from arena.tui.keys import VERBS, Keymap
from arena.tui.render.lines import Line, Span


def key_hint(keymap: Keymap, verb: str, text: str) -> Line:
    """A verb's key and what it does here, which can be clicked. What is no verb is shown as it is."""
    key, link = (keymap.label(verb), verb) if verb in VERBS else (verb, None)
    return [Span(key, "key", link), Span(f" {text}", "dim", link)]
