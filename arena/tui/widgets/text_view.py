"""The bridge from styled lines to Textual's widgets. No markup is ever read in them."""

from collections.abc import Callable, Iterable
from typing import Protocol, cast

from rich.segment import Segment
from rich.style import Style as RichStyle
from rich.text import Text
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widget import Widget
from textual.widgets import Static

from arena.tui.render.lines import Line, Span, fit, width_of, wrap_all
from arena.tui.render.palette import Palette

LinesForWidth = Callable[[int], Iterable[Line]]


class _HasPalette(Protocol):
    palette: Palette


def rich_text(palette: Palette, line: Line) -> Text:
    """For a widget that takes Rich's text, such as a DataTable."""
    spans = ((span.text, palette.style(span.role)) for span in fit(line, width_of(line)))
    return Text.assemble(*spans, no_wrap=True, overflow="ellipsis")


class LinesVisual(Visual):
    """Lines that depend on the width, as any widget's content. Those too long are wrapped.

    A click on a span whose link is a verb runs the screen's binding for that verb.
    """

    def __init__(self, widget: Widget, lines: LinesForWidth) -> None:
        self._widget, self._lines = widget, lines

    def rows(self, width: int, style: Style) -> list[Line]:
        return wrap_all(self._lines(width), width)

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        rows = self.rows(max(1, width), style)[:height]
        return [Strip(map(self._segment, fit(row, width))) for row in rows]

    def _segment(self, span: Span) -> Segment:
        style = cast(_HasPalette, self._widget.app).palette.style(span.role)
        if isinstance(span.link, str):
            style += RichStyle.from_meta({"@click": f"screen.verb({span.link!r})"})
        return Segment(span.text, style)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self.rows(max(1, width), Style()))


class TextView(Static):
    """A Static that shows styled lines."""

    def __init__(self, lines: LinesForWidth = lambda _: (), *, id: str | None = None) -> None:
        super().__init__(LinesVisual(self, lines), id=id)
        self.auto_links = False

    def show(self, lines: LinesForWidth) -> None:
        self.update(LinesVisual(self, lines))
