"""Where the map, the panels and the log go: side by side, or stacked on a narrow terminal."""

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
from arena.tui.render.viewport import Viewport

LEAST_WIDTH, LEAST_HEIGHT = 40, 20
_SIDE_BY_SIDE = 68
_STATUS_ROWS = 3
_MAP_STRIPS = 5
TILES = _MAP_STRIPS + 3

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


class Layout:
    """The sizes of the parts on a terminal of this size. `draw` puts them together."""

    def __init__(self, width: int, height: int, banner_rows: int = 0) -> None:
        self.width, self.height = width, height
        self.fits = width >= LEAST_WIDTH and height >= LEAST_HEIGHT
        self.stacked = width < _SIDE_BY_SIDE
        if self.stacked:
            self.panel_width = self.map_width = width
            self.panel_rows, self.key_rows, log_rows = max(3, (height - 10) // 4), 2, (height - 10) // 5
        else:
            self.panel_width = max(28, min(44, width * 36 // 100))
            self.map_width = width - self.panel_width - 2
            self.panel_rows, self.key_rows, log_rows = 0, 1, (height - 8) // 4
        log_rows = max(3, log_rows) + max(0, banner_rows - 1)
        # The head, a rule, the chooser's state and the prompt take a row each.
        self.map_rows = height - 4 - log_rows - self.key_rows - self.panel_rows
        self.room = self.map_width // 2, self.map_rows

    def rectangles(self) -> list[Rectangle]:
        """The map in upright strips, so that a change to one square sends few of its neighbours."""
        if not self.fits:
            return [(0, 0, self.width, self.height)]
        rows, step = self.map_rows, -(-self.map_width // (2 * _MAP_STRIPS)) * 2
        edges = [*range(0, self.map_width, step), self.width if self.stacked else self.width - self.panel_width]
        strips = [(left, 1, right - left, rows) for left, right in pairwise(edges)]
        side = (edges[-1], 1, self.width - edges[-1], rows)
        return [(0, 0, self.width, 1), *strips, side, (0, 1 + rows, self.width, self.height - 1 - rows)]

    def square_at(self, viewport: Viewport, x: int, y: int) -> Square | None:
        square = viewport.left + x // 2, viewport.top + y - 1
        return square if x >= 0 and square in viewport else None

    def draw(self, picture: Picture, scene: Scene, viewport: Viewport, chrome: Chrome) -> list[Line]:
        map_lines = draw_map(picture, scene, viewport)
        foot = [*self._foot(picture, scene), *padded(chrome.keys, self.key_rows)]
        room = self.height - 2 - self.map_rows - self.panel_rows - len(foot)
        banner = chrome.banner[:room]
        recent = short_log(chrome.past, chrome.news, self.width, room - len(banner))
        missed = say(f" {recent.left_out} more: ", "warn")
        missed = linked([*missed, *chrome.whole_log], "log") if recent.left_out else []
        if self.stacked:
            panel = padded(clipped(scene.panel, self.panel_rows, chrome.more, self.width), self.panel_rows)
            upper = [*map_lines, _ending_in(rule(self.width, order_strip(picture)), missed, self.width), *panel]
        else:
            body = beside(map_lines, self.map_width, self._side(picture, scene, chrome.more))
            upper = [*body, _ending_in(self._divider(joined(notices(picture, viewport))), missed, self.width)]
        return [self._head(picture, chrome), *upper, *(linked(row, "log") for row in recent.rows), *banner, *foot]

    def _divider(self, title: Line) -> Line:
        if width_of(title) + 3 > self.map_width:
            return linked(rule(self.width, title), "goals")
        return linked([*rule(self.map_width, title), Span("┴", "rule"), *rule(self.panel_width + 1)], "goals")

    def _head(self, picture: Picture, chrome: Chrome) -> Line:
        """The round and the objective stay; the title gives way."""
        side = picture.sides[picture.viewer or next(iter(picture.sides))]
        next_wave = waves(picture)[:1] if self.stacked else []
        goals = linked(joined([*(say(goal, "good") for goal in side.goals), *next_wave]), "goals")
        turn = say(f"{'r' if self.stacked else 'round '}{picture.round}", "title")
        room = self.width - width_of(chrome.help) - 2
        spare = room - width_of(turn) - width_of(goals) - 5
        terms = chrome.terms if width_of(chrome.terms) <= spare else ()
        spare -= width_of(chrome.terms) + 3
        title = say(chrome.title, "title")
        left = joined([title if width_of(title) <= spare else fit(title, spare) if spare > 7 else (), terms, turn])
        right = fit(goals, min(width_of(goals), room - width_of(left) - 2))
        return spread(left, [*right, Span("  "), *chrome.help], self.width)

    def _side(self, picture: Picture, scene: Scene, more: Line) -> list[Line]:
        width, rows = self.panel_width, self.map_rows
        usual = min(len(in_order(picture)), max(3, rows - 9))
        places = min(usual, max(3, rows - 1 - len(scene.panel)))
        order = turn_order(picture, scene.targets, width, places)
        return [*order, rule(width), *clipped(scene.panel, rows - 1 - len(order), more, width)]

    def _foot(self, picture: Picture, scene: Scene) -> list[Line]:
        """The acting creature's state, then the prompt. Both take rows from the log as they need them."""
        who = scene.chooser or picture.active
        status = summary(picture, picture.figures[who], self.width) if who else [()]
        if len(status) > _STATUS_ROWS:
            status = [*status[: _STATUS_ROWS - 1], joined(status[_STATUS_ROWS - 1 :])]
        rows = [*status, *wrap(scene.prompt, self.width)[:2]]
        return [[span._replace(role=f"strip {span.role}") for span in fit(row, self.width)] for row in rows]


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
    dropped = set(details[::-1][: len(lines) - rows + 1])
    kept = [line for y, line in enumerate(lines) if y not in dropped][:rows]
    last = say(text_of(kept.pop())[: width - width_of(more) - 1].rstrip(), "dim") if len(kept) == rows else []
    return [*kept, spread(last, more, width)]
