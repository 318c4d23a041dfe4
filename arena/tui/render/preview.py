"""A fight before it begins: its map, as large as there is room for, and who is on it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil

import attrs

from arena.campaign.run import count_names
from arena.engine.map.squares import Square, footprint
from arena.engine.map.terrain import BY_GLYPH, FLOOR, WALL
from arena.engine.state.picture import Picture, picture_of
from arena.engine.state.setup import Recruit, Setup
from arena.engine.turns.start import start
from arena.scenario.model.creature import roster
from arena.tui.render.lines import Line, Span, joined, say
from arena.tui.render.map import draw_map
from arena.tui.render.scene import GOAL, Scene
from arena.tui.render.teams import team_role
from arena.tui.render.text import fact
from arena.tui.render.themes import Look, ground_role
from arena.tui.render.viewport import Viewport

_TELLING = '>!*+/-:0$|=~_;%"'
"""When several squares share a character, it shows the first of these that is among them."""
_LEAST_ROWS = 5
_SIDE_NAMES = {"ally": "You: ", "friend": "Allies: "}


def _kind(recruit: Recruit) -> str:
    """A hero's level is left out: "fighter 1" would read as the first of several."""
    shipped = roster().get(recruit.creature)
    return shipped.title if shipped else recruit.creature.replace("-", " ") or recruit.name


class Preview:
    """It gives away nothing that the team would not know as the fight opens."""

    def __init__(self, setup: Setup, team: str, seed: int = 0) -> None:
        self.setup, self.team = setup, team
        self._opening = picture_of(start(setup, seed))

    @cached_property
    def picture(self) -> Picture:
        """The team's knowledge without its fog, which would hide the lie of the land."""
        known = self._opening.through(self.team)
        sides = {name: known.sides[name] for name in sorted(known.sides, key=lambda name: name != self.team)}
        return attrs.evolve(known, viewer=None, active="", sides=sides)

    def goals(self) -> Line:
        return fact("Goal", *joined(say(goal, "good") for goal in self.picture.sides[self.team].goals))

    def sides(self) -> Iterator[Line]:
        for side in self.picture.sides.values():
            present = [one for one in self.setup.recruits if one.team == side.name and one.arrives <= 1]
            names = count_names(map(_kind, present))
            waves = f"more in round {', '.join(map(str, side.waves))}" if side.waves else ""
            parts = joined(say(text, role) for text, role in ((names, ""), (waves, "warn")) if text)
            role = team_role(self.picture, side.name)
            yield [Span(_SIDE_NAMES.get(role, "Foes: "), role), *parts]

    def map(self, width: int, room: int) -> Sequence[Line]:
        """As in the fight if that fits, and otherwise a sketch."""
        columns, rows = len(self.picture.rows[0]), len(self.picture.rows)
        if 2 * columns <= width and rows <= room:
            return draw_map(self.picture, Scene(), Viewport(0, 0, columns, rows), Look(self.setup.terms.theme))
        across = max(ceil(columns / width), ceil(rows / room / 2))
        down = max(across, ceil(rows / room))
        return [[self._cell(x, y, across, down) for x in range(0, columns, across)] for y in range(0, rows, down)]

    @cached_property
    def _marks(self) -> dict[Square, Span]:
        picture = self.picture
        marks = {square: Span(GOAL.glyph, "good") for side in picture.sides.values() for square in side.ground}
        marks |= {square: Span("&", "bold wood") for prop in picture.props.values() for square in prop.squares}
        for one in picture.figures.values():
            for square in footprint(one.square, one.size) if one.square else ():
                marks[square] = Span(one.label[0], team_role(picture, one.team))
        return marks

    def _cell(self, left: int, top: int, across: int, down: int) -> Span:
        block = [(x, y) for y in range(top, top + down) for x in range(left, left + across)]
        if marked := [self._marks[square] for square in block if square in self._marks]:
            return max(marked, key=lambda span: span.text.isalpha() or span.text == "@")
        glyphs = [self.picture.grid[square].glyph for square in block]
        walls = glyphs.count(WALL.glyph)
        glyph = next((one for one in _TELLING if one in glyphs), FLOOR.glyph)
        if walls and glyph == FLOOR.glyph and 2 * walls >= len(glyphs):
            return Span("█" if walls == len(glyphs) else "▒", ground_role("", WALL.name))
        return Span("·" if glyph == FLOOR.glyph else glyph, ground_role(self.setup.terms.theme, BY_GLYPH[glyph].name))

    def under(self, lines: Sequence[Line], width: int, room: int) -> list[Line]:
        """Lines that are already wrapped, then the map in the room that they leave."""
        drawn = self.map(width, max(room - len(lines), _LEAST_ROWS))
        return [*lines, *([()] if len(lines) + len(drawn) < room else []), *drawn]
