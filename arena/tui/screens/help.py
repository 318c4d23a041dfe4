"""The keys as they are bound now, and what the map's signs mean."""

from collections.abc import Iterator

from arena.tui.keys import STEPS, VERBS, Keymap, shown
from arena.tui.render.legend import legend_lines
from arena.tui.render.lines import Line, Span, fit, rule, say, wrap
from arena.tui.render.themes import Look
from arena.tui.screens.page import PageScreen

_OPENINGS = {
    "fight": "Step with the arrows; stepping into an enemy attacks it. {next} picks a target and {confirm} strikes,"
    " walking into reach first. {end} ends the turn. The bottom line always shows what you can press.",
    "viewer": "Pause, then step through the fight either way. {why} shows what an AI weighed before it chose,"
    " and {take over} takes over from there, as practice.",
}


def help_screen(keymap: Keymap, group: str, look: Look | None = None, ground_acts: bool = True) -> PageScreen:
    def text(width: int) -> list[Line]:
        return [*_keys(keymap, group, width), *legend_lines(look or Look(), ground_acts, width)]

    return PageScreen("Help", text, "help")


def _keys(keymap: Keymap, group: str, width: int) -> Iterator[Line]:
    labels = {
        verb: keymap.label(verb).capitalize() if len(keymap.label(verb)) > 1 else keymap.label(verb) for verb in VERBS
    }
    yield from wrap(say(_OPENINGS[group].format_map(labels)), width)
    yield rule(width, say("Keys", "title"))
    listed = [
        verb
        for name in ((group, "any") if group == "viewer" else ("any", group))
        for verb in VERBS.values()
        if verb.group == name
    ]
    for verb in sorted(listed, key=lambda verb: verb.name in ("log", "goals", "rulebook", "help", "quit")):
        keys = " ".join(map(shown, keymap.keys[verb.name])) + (" ctrl+c" if verb.name == "quit" else "")
        yield from wrap([Span(keys.ljust(11) + " ", "key"), Span(verb.help)], width, 12)
    yield rule(width, say("Directions", "title"))
    for row in (("north-west", "north", "north-east"), ("west", "", "east"), ("south-west", "south", "south-east")):
        cells = (" ".join(map(shown, keymap.keys[name])) if name in STEPS else "  @" for name in row)
        yield [span for cell in cells for span in fit(say(cell, "key"), 12)]
    yield from wrap(say("With shift: walk until something happens, or move a cursor faster."), width)
    yield from wrap(say("The mouse looks where it points. A click walks or strikes; a right click goes back."), width)
