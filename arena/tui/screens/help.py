"""The keys as they are bound now, and what the map's signs mean."""

from collections.abc import Iterator

from arena.engine.map.terrain import PLAIN_TERRAINS
from arena.tui.keys import STEPS, VERBS, Keymap, shown
from arena.tui.render import scene as marks
from arena.tui.render.lines import Line, Span, fit, rule, say, wrap, wrap_all
from arena.tui.render.map import TERRAIN_ROLES, terrain_glyphs
from arena.tui.screens.page import PageScreen

_OPENINGS = {
    "fight": "Step with the arrows; stepping into an enemy attacks it. {next} picks a target and {confirm} strikes,"
    " walking into reach first. {end} ends the turn. The bottom line always shows what you can press.",
    "viewer": "Pause, then step through the fight either way. {why} shows what an AI weighed before it chose,"
    " and {take over} takes over from there, as practice.",
}
_SIGNS = (
    (marks.NEAR, "you can walk here and still act"),
    (marks.FAR, "you can walk here, giving up the action or attacking worse"),
    (marks.PATH, "the path"),
    (marks.RISK, "a step that provokes or takes a roll"),
    (marks.FIRE, "the line of fire"),
    (marks.AREA, "what an area covers"),
    (marks.DANGER, "in the second column: an enemy could strike here"),
    (marks.EXPOSED, "an enemy could shoot here"),
    (marks.GOAL, "ground to hold"),
)
_BODIES = (("g?", "dim", "where an enemy was last seen"), ("g_", "enemy dim", "down"), ("† ", "faint", "fallen"))


def help_screen(keymap: Keymap, group: str) -> PageScreen:
    return PageScreen("Help", lambda width: [*_keys(keymap, group, width), *_legend(width)], "help")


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


def _legend(width: int) -> Iterator[Line]:
    yield rule(width, say("The turn order", "title"))
    order = "▸ is acting, × is your target, ! is ailing. In a crowd, the bar ▅ after a label is its health."
    yield from wrap(say(order), width)
    yield rule(width, say("The map", "title"))
    signs = [(mark.glyph, f"{mark.role} {mark.tint}", text) for mark, text in _SIGNS]
    ground = [
        (terrain_glyphs(one.glyph), TERRAIN_ROLES[one.glyph], one.name + (f". {one.note}" if one.note else ""))
        for one in PLAIN_TERRAINS
    ]
    rows = [*signs, *_BODIES, *ground, ("  ", "", "floor out of sight is blank")]
    yield from wrap_all(([Span(sign.ljust(2), role), Span(f"  {text}")] for sign, role, text in rows), width, 4)
