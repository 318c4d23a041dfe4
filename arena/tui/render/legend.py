"""What the map's signs mean, in the look of the place where the fight is."""

from collections.abc import Iterator

from arena.engine.map.terrain import PLAIN_TERRAINS, TERRAINS
from arena.tui.render.cells import ground_cell, lines_of
from arena.tui.render.danger import DANGER_LEGEND
from arena.tui.render.lines import Line, Span, rule, say, wrap, wrap_all
from arena.tui.render.scene import SIGNS
from arena.tui.render.themes import Look, local_words

_ORDER = "▸ is acting, × is your target, ! is ailing. In a crowd, the bar ▅ after a label is its health."
_LARGE = "A large square has a health bar under the label, then ! for a harmful condition or + for a helpful one."
_CREATURES = (
    ("@A", "ally", "yours"),
    ("a1", "friend", "an ally that you do not command"),
    ("g1", "enemy", "an enemy; each kind has its colour"),
    ("♦", "elite key", "an elite: far tougher than its fellows, or with a trait of its own"),
    ("★", "boss key", "a boss: the toughest by far, or the one to defeat"),
    ("g?", "dim", "where an enemy was last seen"),
    ("g_", "enemy dim", "down"),
    ("†", "dim", "fallen"),
)
_ON_THE_GROUND = {
    "fire": "Burns whoever enters it or ends a turn in it, and spreads as the round ends.",
    "smoke": "Blocks sight.",
    "lever": "Pull it from beside it.",
    "plate": "A creature, boulder, crate or keg presses it.",
}


def ground_sample(look: Look, name: str) -> Line:
    return lines_of((ground_cell(look, name),))[0]


def legend_lines(look: Look, ground_acts: bool, width: int) -> Iterator[Line]:
    """Without `ground_acts`, the terrain that such a fight cannot have is left out."""
    marks = [*((mark, mark.meaning) for mark in SIGNS), *DANGER_LEGEND]
    signs = [*_CREATURES, *((mark.glyph, f"{mark.tint} {mark.role}", text) for mark, text in marks)]
    rows: list[Line] = [
        [Span(sign.ljust(2), role), Span(local_words(look.theme, f"  {text}"))] for sign, role, text in signs
    ]
    grounds = {one.name: one.note for one in (TERRAINS if ground_acts else PLAIN_TERRAINS)}
    for name, note in (grounds | (_ON_THE_GROUND if ground_acts else {})).items():
        rows.append(
            [*ground_sample(look, name), Span(local_words(look.theme, f"  {name}. {note}" if note else f"  {name}"))]
        )
    yield rule(width, say("The turn order", "title"))
    yield from wrap(say(_ORDER), width)
    yield rule(width, say("The map", "title"))
    yield from wrap_all([*rows, say("    floor out of sight is blank")], width, 4)
    yield from wrap(say(_LARGE), width)
