"""Where the map, the panels and the log go: side by side, or stacked on a narrow terminal."""

import re
from collections.abc import Sequence
from itertools import pairwise

import attrs

from arena.engine.map.squares import Square
from arena.engine.state.picture import Picture
from arena.tui.render.creatures import in_order, order_strip, summary, turn_order
from arena.tui.render.lines import (
    Line,
    Span,
    beside,
    centred,
    fit,
    joined,
    linked,
    padded,
    rule,
    say,
    spread,
    text_of,
    width_of,
    wrap,
    wrap_all,
)
from arena.tui.render.log import LogLine
from arena.tui.render.map import draw_map
from arena.tui.render.notices import notices, waves
from arena.tui.render.scene import Scene
from arena.tui.render.short_log import short_log
from arena.tui.render.themes import Look
from arena.tui.render.viewport import Viewport

LEAST_WIDTH, LEAST_HEIGHT = 40, 20
_SIDE_BY_SIDE = 68
_STATUS_ROWS = 3
_MAP_STRIPS = 5
TILES = _MAP_STRIPS + 3
ZOOMS = (1, 2, 3)
_TALL = 100, 30
"""From this size the panel runs down beside the log too."""
_NARROWEST_PANEL, _WIDEST_PANEL = 28, 60
_LEAST_ODDS_ROWS, _USUAL_ODDS_ROWS = 6, 8
_COORDINATES = re.compile(r"\d,\d")

Rectangle = tuple[int, int, int, int]


@attrs.frozen
class Chrome:
    """What goes around a scene."""

    title: str
    terms: Line
    help: Line
    past: Sequence[Line]
    news: Sequence[LogLine]
    """The rest of the log: what has happened since the player last acted."""
    whole_log: Line
    banner: Sequence[Line]
    """Takes the log's last rows."""
    keys: Sequence[Line]
    more: Line
    """Ends a panel that does not fit."""
    win_chance: Line = ()
    second_goal: Line = ()
    sheet: Sequence[Line] = ()
    """For the rows that a tall panel has left."""


class Layout:
    """The sizes of the parts on a terminal of this size. `draw` puts them together."""

    def __init__(
        self, width: int, height: int, banner_rows: int = 0, size: tuple[int, int] = (25, 13), zoom: int = 0
    ) -> None:
        """`size` is the map's, in squares. A `zoom` of 0 is the largest at which the whole map fits."""
        self.width, self.height = width, height
        self.fits = width >= LEAST_WIDTH and height >= LEAST_HEIGHT
        self.stacked, self.tall = width < _SIDE_BY_SIDE, width >= _TALL[0] and height >= _TALL[1]
        self.panel_rows, self.key_rows = (max(3, (height - 10) // 4), 2) if self.stacked else (0, 1)
        # The head, a rule, the chooser's state and the prompt take a row each.
        shared_rows = height - 4 - self.key_rows - self.panel_rows - max(0, banner_rows - 1)
        most_width, most_rows = width if self.stacked else width - _NARROWEST_PANEL - 2, shared_rows - 3
        whole = [one for one in ZOOMS if 2 * one * size[0] <= most_width and one * size[1] <= most_rows]
        self.zoom = zoom if zoom in ZOOMS else max(whole, default=1)
        wanted_width, wanted_rows = 2 * self.zoom * size[0] + 2, self.zoom * size[1] + 1  # With the rulers.
        self.panel_width = max(_NARROWEST_PANEL, min(44, width * 36 // 100))
        self.map_rows = shared_rows - max(3, (height - 10) // 5 if self.stacked else (height - 8) // 4)
        if self.zoom in whole:
            widest = _WIDEST_PANEL if self.tall else self.panel_width
            self.panel_width = max(_NARROWEST_PANEL, min(widest, width - 2 - wanted_width))
            self.map_rows = min(most_rows, max(wanted_rows, shared_rows // 2 if self.tall else self.map_rows))
        self.panel_width = width if self.stacked else self.panel_width
        self.map_width = width if self.stacked else width - self.panel_width - 2
        rulers = wanted_width <= self.map_width and wanted_rows <= self.map_rows
        self._cut = self.zoom - 1 if rulers else 0
        """The rulers lie in squares before the map's first, of which only the last row and two columns are shown."""
        self.room = (self.map_width // 2 + self._cut) // self.zoom, (self.map_rows + self._cut) // self.zoom

    def rectangles(self) -> list[Rectangle]:
        """The map in upright strips, so that a change to one square sends few of its neighbours."""
        width, height, rows = self.width, self.height, self.map_rows
        if not self.fits:
            return [(0, 0, width, height)]
        step, side = -(-self.map_width // (2 * _MAP_STRIPS)) * 2, width if self.stacked else width - self.panel_width
        strips = [(left, 1, right - left, rows) for left, right in pairwise([*range(0, self.map_width, step), side])]
        under = height - 1 - rows
        return [(0, 0, width, 1), *strips, (0, 1 + rows, side, under), (side, 1, width - side, height - 1)]

    def square_at(self, viewport: Viewport, x: int, y: int) -> Square | None:
        square = viewport.left + (x // 2 + self._cut) // self.zoom, viewport.top + (y - 1 + self._cut) // self.zoom
        return square if x >= 0 and square in viewport else None

    def draw(self, picture: Picture, scene: Scene, viewport: Viewport, look: Look, chrome: Chrome) -> list[Line]:
        ruler = any(_COORDINATES.search(text_of(line)) for line in (*scene.panel, scene.prompt))
        drawn = draw_map(picture, scene, viewport, look, ruler)
        if cut := self._cut:
            drawn = [[first._replace(text=first.text[2 * cut :]), *rest] for first, *rest in drawn[cut:]]
        map_lines = padded(drawn, self.map_rows)
        foot = [*self._foot(picture, scene), *padded(chrome.keys, self.key_rows)]
        room = self.height - 2 - self.map_rows - self.panel_rows - len(foot)
        banner, log_width = chrome.banner[:room], self.map_width if self.tall else self.width
        recent = short_log(chrome.past, chrome.news, log_width, room - len(banner))
        log = [linked(row, "log") for row in recent.rows]
        missed = say(f" {recent.left_out} more: ", "warn")
        missed = linked([*missed, *chrome.whole_log], "log") if recent.left_out else []
        told = joined(notices(picture, viewport))
        if self.stacked:
            danger = [joined(scene.danger[1:2])] if scene.danger else []
            panel = clipped(scene.panel, self.panel_rows - len(danger), chrome.more, self.width)
            panel = padded([*panel, *([Span("danger: ", "dim"), *row] for row in danger)], self.panel_rows)
            body = [*map_lines, _ending_in(rule(self.width, order_strip(picture)), missed, self.width), *panel, *log]
        elif self.tall:
            left = [*map_lines, _ending_in(linked(rule(log_width, told), "goals"), missed, log_width), *log]
            body = beside(left, self.map_width, self._side(picture, scene, chrome, len(left)))
        else:
            upper = beside(map_lines, self.map_width, self._side(picture, scene, chrome, self.map_rows))
            body = [*upper, _ending_in(self._divider(told), missed, self.width), *log]
        return [self._head(picture, chrome), *body, *banner, *foot]

    def _divider(self, title: Line) -> Line:
        if width_of(title) + 3 > self.map_width:
            return linked(rule(self.width, title), "goals")
        return linked([*rule(self.map_width, title), Span("┴", "rule"), *rule(self.panel_width + 1)], "goals")

    def _head(self, picture: Picture, chrome: Chrome) -> Line:
        """The round and the objective stay; the title gives way."""
        side = picture.sides[picture.viewer or next(iter(picture.sides))]
        next_wave = waves(picture)[:1] if self.stacked else []
        goals = linked(joined([*(say(goal, "good") for goal in side.goals), *next_wave, chrome.second_goal]), "goals")
        turn = say(f"{'r' if self.stacked else 'round '}{picture.round}", "title")
        tail = joined([chrome.win_chance, chrome.help], "  ")
        room = self.width - width_of(tail) - 2
        spare = room - width_of(turn) - width_of(goals) - 5
        terms = chrome.terms if width_of(chrome.terms) <= spare else ()
        spare -= width_of(chrome.terms) + 3
        title = say(chrome.title, "title")
        left = joined([title if width_of(title) <= spare else fit(title, spare) if spare > 7 else (), terms, turn])
        right = fit(goals, min(width_of(goals), room - width_of(left) - 2))
        return spread(left, [*right, Span("  "), *tail], self.width)

    def _side(self, picture: Picture, scene: Scene, chrome: Chrome, rows: int) -> list[Line]:
        """The turn order, the panel and the danger. Short of rows, each gives up its details before any its sum."""
        width = self.panel_width
        wanted = len(scene.panel) + min(len(scene.danger), _LEAST_ODDS_ROWS)
        places = min(len(in_order(picture)), max(3, rows - 9), max(3, rows - 1 - wanted))
        order = turn_order(picture, scene, width, places)[: rows - 4]
        room = rows - 1 - len(order)
        odds = min(len(scene.panel), _LEAST_ODDS_ROWS)
        danger = clipped(scene.danger, max(2, room - odds), chrome.more, width)
        panel = clipped(scene.panel, room - len(danger), chrome.more, width)
        # The danger keeps to one place, whatever the length of the panel.
        panel = padded(panel, min(room - len(danger), max(len(panel), _USUAL_ODDS_ROWS) if self.tall else room))
        return [*order, rule(width), *padded([*panel, *danger, *([(), *chrome.sheet] if self.tall else [])], room)]

    def _foot(self, picture: Picture, scene: Scene) -> list[Line]:
        """The acting creature's state, then the prompt. Both take rows from the log as they need them."""
        who = scene.chooser or picture.active
        status = summary(picture, picture.figures[who], self.width) if who else [()]
        if len(status) > _STATUS_ROWS:
            status = [*status[: _STATUS_ROWS - 1], joined(status[_STATUS_ROWS - 1 :])]
        rows = [*status, *wrap(scene.prompt, self.width)[:2]]
        return [[Span(text, f"strip {role}", link) for text, role, link in fit(row, self.width)] for row in rows]


def too_small(width: int, height: int) -> list[Line]:
    """What a terminal under the least size shows."""
    text = [say("Terminal too small", "title"), say(f"The game goes on at {LEAST_WIDTH} x {LEAST_HEIGHT}.")]
    rows = wrap_all(text, width)
    return [*[()] * ((height - len(rows)) // 2), *(centred(row, width) for row in rows)]


def _ending_in(divider: Line, end: Line, width: int) -> Line:
    if not end:
        return divider
    room, line = width - width_of(end), list(divider)
    if (spare := width_of(line) - room) <= len(line[-1].text):
        line[-1] = line[-1]._replace(text=line[-1].text[:-spare])
    return [*fit(line, room), *end]


def _is_detail(line: Line) -> bool:
    """Indented and dim: a modifier, or the rest of one that was too long for its row."""
    words = [span for span in line if span.text.strip()]
    return text_of(line).startswith(" ") and bool(words) and words[0].role == "dim"


def clipped(lines: Sequence[Line], rows: int, more: Line, width: int) -> Sequence[Line]:
    """Indented details go before any heading does."""
    if len(lines) <= rows:
        return lines
    details = [y for y, line in enumerate(lines) if _is_detail(line)]
    dropped = set(details[::-1][: len(lines) - rows])
    kept = [line for y, line in enumerate(lines) if y not in dropped][:rows]
    return [*kept[:-1], spread(kept[-1], more, width)] if kept else []
