"""`arena bench`."""

from typing import Annotated

from typer import Exit, Option

from arena.cli import INTERRUPTED, options
from arena.cli.reports.page import Cell, Page, styled
from arena.cli.reports.progress import progress_bar
from arena.engine.errors import ArenaError, nearest
from arena.engine.serial.snapshot import Json
from arena.lab.bench.rows import ROWS, BenchBudget, BenchRow, Measurement
from arena.lab.match_setup import match_setups_of

Readings = dict[str, dict[str, Measurement]]
"""By row and ruleset."""

_HEADINGS = {
    "turns_a_second": "turns/s",
    "fights_a_second": "fights/s",
    "clones_a_second": "clones/s",
    "yardstick": "yardstick turns/s",
    "megabytes_halfway": "MB halfway",
    "megabytes_at_end": "MB at end",
}


def command(
    ruleset: options.RulesetFlags = None,
    row: Annotated[
        list[str] | None, Option("--row", metavar="NAME", help=f"One of {', '.join(ROWS)}. Can be repeated.")
    ] = None,
    seconds: Annotated[float, Option("--seconds", metavar="N", help="How long to time each side of a ratio.")] = 1.0,
    fights: Annotated[int, Option("-n", metavar="N", help="How many fights for the memory row.")] = 1000,
    json: options.JsonFlag = False,
) -> None:
    """Measure how fast fights run: mirror under each ruleset, beside a bare loop with next to no rules."""
    for name in row or ():
        if name not in ROWS:
            raise ArenaError(f"there is no row {name!r}{nearest(name, ROWS)}")
    if not 0 < seconds <= 3600 or fights < 2:
        raise ArenaError("--seconds must be over 0 and at most 3600, and -n at least 2")
    match_setups = match_setups_of(options.scenario_from("mirror"), ruleset, {})
    names = [key for key in ROWS if key in (row or ROWS)]
    readings: Readings = {}
    interrupted = False
    try:
        for name in names:
            with progress_bar(len(match_setups), lambda: "", True) as advance:
                for match_setup in match_setups:
                    reading = ROWS[name].measure(match_setup, BenchBudget(seconds, fights))
                    readings.setdefault(name, {})[match_setup.ruleset] = reading
                    advance()
            if not json:
                _show(Page(), ROWS[name], readings[name])
    except KeyboardInterrupt:
        interrupted = True
    if json:
        options.print_json({"rows": _document(readings), "interrupted": interrupted})
    if interrupted:
        raise Exit(INTERRUPTED)


def _document(readings: Readings) -> list[Json]:
    return [
        {"row": name, "ruleset": ruleset, "ratio": one.ratio, "target": ROWS[name].target, "met": ROWS[name].met(one)}
        | {"figures": one.figures}
        for name, by_ruleset in readings.items()
        for ruleset, one in by_ruleset.items()
    ]


def _ratio(row: BenchRow, ratio: float) -> str:
    return f"1/{1 / ratio:.3g}" if row.target < 1 and ratio > 1e-3 else f"{ratio:.3g}×"


def _show(page: Page, row: BenchRow, readings: dict[str, Measurement]) -> None:
    keys = next(iter(readings.values())).figures
    rows: list[list[Cell]] = [
        [
            ruleset,
            *(f"{figure:,.{int(figure < 1000 and isinstance(figure, float))}f}" for figure in one.figures.values()),
            styled(_ratio(row, one.ratio), "bold"),
            styled("met", "green") if row.met(one) else styled("short", "yellow"),
        ]
        for ruleset, one in readings.items()
    ]
    page.heading(row.title, f"{'at most' if row.ceiling else 'at least'} {_ratio(row, row.target)}")
    page.table(("", *(f">{_HEADINGS.get(key, key.replace('_', ' '))}" for key in keys), ">ratio", "="), rows)
