"""The widget that shows a fight: lines of spans, drawn with Textual's Line API so that only changes are sent."""

from collections.abc import Hashable, Sequence

from rich.cells import cell_len
from rich.segment import Segment
from textual.app import ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from arena.tui.render.layout import TILES, Rectangle
from arena.tui.render.lines import Line, divided, fit, padded
from arena.tui.render.palette import Palette


class Tile(Widget):
    """One rectangle of a BoardView. Textual redraws a row from a widget's left edge, so narrow tiles save bytes."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Tile { position: absolute; }"

    def __init__(self) -> None:
        super().__init__()
        self.area = Region()
        self._strips: list[Strip] = []
        """Kept, because Textual asks for every row of a tile when one has changed."""
        self._lines: list[Line] = []

    def place(self, area: Region) -> None:
        """Move it. An empty area hides it."""
        if area != self.area or not area:
            self.area, self.display = area, bool(area)
            self.styles.offset, self.styles.width, self.styles.height = area.offset, area.width, area.height
            self._strips = [Strip.blank(area.width)] * area.height
        self._lines = [()] * area.height

    def show(self, y: int, line: Line, palette: Palette) -> bool:
        """Set a row, counted from the top of the view, and say whether it now looks different."""
        y -= self.area.y
        if line != self._lines[y]:
            self._lines[y] = line
            segments = list(Segment.simplify([Segment(span.text, palette.style(span.role)) for span in line]))
            if segments != list(self._strips[y]):
                self._strips[y] = Strip(segments, self.area.width)
                return True
        return False

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        # A tile has no border, padding or background, so the work that Widget does for those is skipped.
        strips = self._strips[crop.y : crop.bottom]
        if crop.column_span != (0, self.area.width):
            strips = [strip.crop_extend(crop.x, crop.right, None) for strip in strips]
        for one in self.get_line_filters():
            strips = [strip.apply_filter(one, self.styles.background) for strip in strips]
        return strips


class BoardView(Widget):
    """The map and the panels around it. It is given whole frames of lines, and repaints what differs."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "BoardView { width: 100%; height: 100%; overflow: hidden hidden; }"

    def __init__(self) -> None:
        super().__init__()
        self._tiles = [Tile() for _ in range(TILES)]
        self._rows: list[list[Tile]] = []
        self._painted: list[Line | None] = []
        self._arranged_for: Hashable = None
        self._width = 0

    def compose(self) -> ComposeResult:
        yield from self._tiles

    def show(self, lines: Sequence[Line], rectangles: Sequence[Rectangle], palette: Palette) -> None:
        """`rectangles` cover the view in reading order, one for each tile in use."""
        if self._arranged_for != (tuple(rectangles), palette):
            self._arranged_for, areas = (tuple(rectangles), palette), [Region(*one) for one in rectangles]
            self._width, self._painted = areas[-1].right, [None] * areas[-1].bottom
            for index, tile in enumerate(self._tiles):
                tile.place(areas[index] if index < len(areas) else Region())
            used = [tile for tile in self._tiles if tile.area]
            self._rows = [[tile for tile in used if y in tile.area.line_range] for y in range(areas[-1].bottom)]
        changed: list[Region] = []
        for y, line in enumerate(padded(lines, len(self._painted))):
            if tuple(line) != self._painted[y]:
                self._painted[y] = tuple(line)
                tiles = self._rows[y]
                parts = divided(fit(line, self._width), [tile.area.width for tile in tiles])
                for tile, part in zip(tiles, parts, strict=True):
                    if tile.show(y, part, palette):
                        changed.append(Region(tile.area.x, y, tile.area.width, 1))
        if changed:
            self.refresh(*changed)  # One message for all the tiles, which are asked for whatever lies there.

    def render_lines(self, crop: Region) -> list[Strip]:
        return []  # The tiles cover it.

    def link_at(self, x: int, y: int) -> Hashable:
        """The link of the span that is drawn there."""
        for span in fit(self._painted[y] or (), self._width) if 0 <= y < len(self._painted) else ():
            x -= cell_len(span.text)
            if x < 0:
                return span.link
        return None
