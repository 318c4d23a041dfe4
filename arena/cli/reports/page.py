"""Reports in the terminal: headings, tables and plots that fit 80 columns. No text here is ever read as markup."""

import sys
from collections.abc import Mapping, Sequence
from math import ceil

from rich.console import Console, JustifyMethod, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from arena.lab.intervals import Estimate
from arena.scenario.text import plain

Cell = str | Text

_COLOURS = ("red", "bright_blue", "green", "magenta", "yellow", "cyan")
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_ASCII = str.maketrans("▁▂▃▄▅▆▇█░━●┊·–±…×▲▼", "...:::##.-o:--~~x^v")
_WIDEST = 100


def colour(index: int, team: str = "") -> str:
    return {"red": "red", "blue": "bright_blue"}.get(team, _COLOURS[index % len(_COLOURS)])


def styled(words: str, style: str = "") -> Text:
    return Text(plain(words), style)


def percent(share: float, places: int = 0) -> str:
    """Only never is 0% and only always is 100%, since "can anyone die?" turns on it."""
    text, least = f"{share:.{places}%}", 10.0 ** -(places + 2)
    if 0 < share < 1 and float(text[:-1]) in (0, 100):
        return f"<{least:.{places}%}" if share < 0.5 else f">{1 - least:.{places}%}"
    return text


def span(estimate: Estimate) -> Text:
    return Text(f"{estimate.low * 100:.1f}–{estimate.high * 100:.1f}%", "dim")


def score_cells(score: Estimate) -> list[Cell]:
    return [styled(percent(score.value, 1), "bold"), span(score)]


def change(estimate: Estimate | None, scale: int = 1) -> Cell:
    if estimate is None:
        return "–"
    value, low, high = (f"{round(scale * one, 1) + 0:+.1f}" for one in (estimate.value, estimate.low, estimate.high))
    return styled(f"{value} ({low} to {high})", "bold" if estimate.clear else "dim")


def bar(share: float, width: int, style: str) -> Text:
    filled = round(max(0.0, min(share, 1.0)) * width)
    return Text.assemble(("█" * filled, style), ("░" * (width - filled), "dim"))


def whisker(estimate: Estimate, low: float, high: float, mark: float, width: int, style: str = "cyan") -> Text:
    """An interval on a scale from low to high, with the value that means no difference marked."""

    def column(value: float) -> int:
        return max(0, min(width - 1, round((value - low) / (high - low or 1) * (width - 1))))

    cells = [(" ", "")] * width
    for index in range(column(estimate.low), column(estimate.high) + 1):
        cells[index] = "━", style
    cells[column(mark)] = "┊", "dim"
    cells[column(estimate.value)] = "●", style
    return Text.assemble(*cells)


def histogram(counts: Mapping[int, int], width: int = 72, height: int = 5) -> list[Text]:
    """Columns over a labelled axis. Any count at all shows."""
    least, most = min(counts), max(counts)
    step = ceil((most - least + 1) / (width // 2))
    starts = range(least, most + 1, step)
    totals = [sum(counts.get(start + offset, 0) for offset in range(step)) for start in starts]
    wide = min(4, width // len(totals))
    tops = [ceil(total / max(totals) * height * 8) for total in totals]
    rows = [
        "".join(_EIGHTHS[max(0, min(8, top - 8 * level))] * (wide - 1) + " " for top in tops)
        for level in reversed(range(height))
    ]
    every = ceil((len(str(most)) + 1) / wide)
    axis = "".join(f"{start:^{wide - 1}}".ljust(wide * every) for start in starts[::every])
    return [*(Text(row, "cyan") for row in rows), Text(axis.rstrip(), "dim")]


class Page:
    """Prints a report to standard output, or to standard error."""

    def __init__(self, *, errors: bool = False) -> None:
        self._stream = sys.stderr if errors else sys.stdout
        self._console = Console(file=self._stream, markup=False, emoji=False, highlight=False)
        self._console.width = min(self._console.width, _WIDEST) if self._stream.isatty() else 80

    def title(self, name: str, *facts: str) -> None:
        self._show(Text.assemble(styled(name, "bold"), *(styled(f" · {fact}") for fact in facts)))

    def heading(self, words: str, remark: str = "") -> None:
        self.gap()
        self._show(Text.assemble(styled(words, "bold"), styled(f"  {remark}", "dim")))

    def gap(self) -> None:
        print(file=self._stream)

    def line(self, *parts: Cell, indent: int = 2) -> None:
        self._show(Padding(Text.assemble(*map(_text, parts)), (0, 0, 0, indent), expand=False))

    def verbatim(self, words: str) -> None:
        """Never wrapped, so that it can be copied."""
        print(plain(words), file=self._stream)

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
        """Start a heading with `>` for numbers or `=` for a plot. The other columns wrap if room is short."""
        table = Table(box=None, pad_edge=False, header_style="dim", show_header=any(h.strip(">=") for h in headings))
        for heading in headings:
            mark = heading[:1] if heading[:1] in ">=" else ""
            justify: JustifyMethod = "right" if mark == ">" else "left"
            table.add_column(styled(heading.removeprefix(mark)), justify=justify, no_wrap=bool(mark), overflow="fold")
        for row in rows:
            table.add_row(*map(_text, row))
        self._show(Padding(table, (0, 0, 0, 2), expand=False))

    def _show(self, renderable: RenderableType) -> None:
        with self._console.capture() as capture:
            self._console.print(renderable)
        shown = capture.get().translate(_ASCII) if self._console.options.ascii_only else capture.get()
        print("\n".join(line.rstrip() for line in shown.splitlines()), file=self._stream)


def _text(cell: Cell) -> Text:
    return styled(cell) if isinstance(cell, str) else cell
