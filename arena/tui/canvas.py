"""A screen drawn from lines of spans with Textual's Line API, which sends only what has changed."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from arena.tui.keys import VERBS, is_modifier, key_name
from arena.tui.render.lines import Line, Span, centred, divided, fit, joined, padded, say, width_of, wrap_all
from arena.tui.render.palette import Palette

if TYPE_CHECKING:
    from arena.tui.app import ArenaApp

R = TypeVar("R")
Hint = tuple[str, str]
"""A verb, or keys as they are to be shown, and what it does here."""

LEAST_WIDTH, LEAST_HEIGHT = 40, 20


class Tile(Widget):
    """One rectangle of a canvas. Textual redraws a row from a widget's left edge, so narrow tiles save bytes."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Tile { position: absolute; }"

    def __init__(self) -> None:
        super().__init__()
        self.area = Region()
        self._strips: list[Strip] = []
        """Kept, because Textual asks for every row of a tile when one has changed."""
        self._lines: list[Line] = []
        self._changed: list[Region] = []

    def place(self, area: Region) -> None:
        if area != self.area or not area:
            self.area, self.display = area, bool(area)
            self.styles.offset, self.styles.width, self.styles.height = area.offset, area.width, area.height
            self._strips = [Strip.blank(area.width)] * area.height
        self._lines = [()] * area.height

    def show(self, y: int, line: Line, look: Palette) -> None:
        """It reaches the terminal after `flush`."""
        y -= self.area.y
        if line != self._lines[y]:
            self._lines[y] = line
            segments = list(Segment.simplify([Segment(span.text, look.style(span.role)) for span in line]))
            if segments != list(self._strips[y]):
                self._strips[y] = Strip(segments, self.area.width)
                self._changed.append(Region(0, y, self.area.width, 1))

    def flush(self) -> None:
        if self._changed:
            self.refresh(*self._changed)
            self._changed = []

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        # A tile has no border, padding or background, so the work that Widget does for those is skipped.
        strips = [self.render_line(y) for y in crop.line_range]
        if crop.column_span != (0, self.area.width):
            strips = [strip.crop_extend(crop.x, crop.right, None) for strip in strips]
        for one in self.get_line_filters():
            strips = [strip.apply_filter(one, self.styles.background) for strip in strips]
        return strips


class Canvas(Screen[R], inherit_bindings=False):
    """Subclasses give `draw`, and answer `press` and `click`. It is drawn again after each of those."""

    group: ClassVar[str] = ""
    """The verbs that it hears, besides the shared ones."""
    tile_count: ClassVar[int] = 1
    AUTO_FOCUS = ""
    DEFAULT_CSS = "Canvas { overflow: hidden hidden; }"

    def __init__(self) -> None:
        super().__init__()
        self._tiles = [Tile() for _ in range(self.tile_count)]
        self._painted: list[Line | None] = []
        self._drawn_for: Hashable = None

    @property
    def game(self) -> ArenaApp:
        return cast("ArenaApp", self.app)

    @property
    def cramped(self) -> bool:
        return self.app.size.width < LEAST_WIDTH or self.app.size.height < LEAST_HEIGHT

    # For subclasses

    def draw(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def tiles(self, width: int, height: int) -> Sequence[Region]:
        """At most `tile_count` rectangles that cover the screen, in reading order."""
        return [Region(0, 0, width, height)]

    def hear(self, key: str) -> None:
        """A key, before it is read as a verb."""
        if verb := self.game.keymap.verb(key, self.group):
            self.press(verb)

    def press(self, verb: str) -> None:
        return

    def click(self, link: Hashable, x: int, y: int) -> None:
        if isinstance(link, str):
            self.press(link)

    def hover(self, x: int, y: int) -> bool:
        """Whether the pointer's being there has changed anything."""
        return False

    def wheel(self, lines: int) -> None:
        self.press("south" if lines > 0 else "north")

    def hints(self, hints: Iterable[Hint], width: int) -> Line:
        """As many as fit, from the first. Each can be clicked."""
        line: Line = ()
        for hint in hints:
            if width_of(longer := joined([line, self.hint(*hint)])) <= width:
                line = longer
        return line

    def hint(self, verb: str, text: str) -> Line:
        key, link = (self.game.keymap.label(verb), verb) if verb in VERBS else (verb, None)
        return [Span(key, "key", link), Span(f" {text}", "dim", link)]

    def close(self, result: R | None = None) -> None:
        """Dismiss, unless a key that came just before has already done so."""
        if self.is_active:
            self.dismiss(result)

    # Drawing

    def redraw(self) -> None:
        if not self.is_attached or not self.is_active:
            return
        width, height = self.app.size
        look = self.game.palette
        if self._drawn_for != (width, height, look):
            self._drawn_for, self._painted = (width, height, look), [None] * height
            areas = [Region(0, 0, width, height)] if self.cramped else self.tiles(width, height)
            for index, tile in enumerate(self._tiles):
                tile.place(areas[index] if index < len(areas) else Region())
        lines = _too_small(width, height) if self.cramped else self.draw(width, height)
        for y, line in enumerate(padded(lines, height)):
            if tuple(line) != self._painted[y]:
                self._painted[y] = tuple(line)
                tiles = [tile for tile in self._tiles if tile.area.width and tile.area.y <= y < tile.area.bottom]
                parts = divided(fit(line, width), [tile.area.width for tile in tiles])
                for tile, part in zip(tiles, parts, strict=True):
                    tile.show(y, part, look)
        for tile in self._tiles:
            tile.flush()

    def _link_at(self, x: int, y: int) -> Hashable:
        for span in fit(self._painted[y] or (), self.app.size.width) if 0 <= y < len(self._painted) else ():
            x -= cell_len(span.text)
            if x < 0:
                return span.link
        return None

    # Textual's events

    def compose(self) -> ComposeResult:
        yield from self._tiles

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def take_key(self, event: events.Key) -> None:
        key = key_name(event.key, event.character)
        if not is_modifier(key) and (not self.cramped or self.game.keymap.verb(key) == "quit"):
            self.game.recent_input.append(key)
            self.hear(key)
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if self.is_active and not self.cramped:
            self.game.recent_input.append(f"(click {event.screen_x},{event.screen_y})")
            if event.button == 3:
                self.click("cancel", -1, -1)
            else:
                self.click(self._link_at(event.screen_x, event.screen_y), event.screen_x, event.screen_y)
            self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.is_active and not self.cramped and self.hover(event.screen_x, event.screen_y):
            self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._roll(3)

    def on_mouse_scroll_up(self) -> None:
        self._roll(-3)

    def _roll(self, lines: int) -> None:
        if self.is_active and not self.cramped:
            self.wheel(lines)
            self.redraw()


def _too_small(width: int, height: int) -> list[Line]:
    text = [say("Terminal too small", "title"), say(f"The game goes on at {LEAST_WIDTH} x {LEAST_HEIGHT}.")]
    rows = wrap_all(text, width)
    return [*[()] * ((height - len(rows)) // 2), *(centred(row, width) for row in rows)]
