"""Plays an AI's gauntlet runs, and reports them."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean

from typer import Exit

from arena.campaign.autoplay import Autoplay, summary_of
from arena.campaign.content import content
from arena.campaign.run import Run
from arena.cli import INTERRUPTED
from arena.cli.options import print_json
from arena.cli.reports.page import Page, percent, span
from arena.cli.reports.progress import progress_bar
from arena.lab.intervals import share
from arena.scenario.text import counted


def report_runs(autoplay: Autoplay, seeds: Sequence[int], jobs: int, json: bool) -> None:
    """Ctrl+C reports those that were finished."""
    runs: list[Run] = []
    with suppress(KeyboardInterrupt), progress_bar(len(seeds), lambda: f"{_wins(runs)} finished", True) as advance:
        for run in autoplay.play_all(seeds, jobs):
            runs.append(run)
            advance()
    if json:
        terms = {"ruleset": autoplay.ruleset, "ai": autoplay.ai, "level": autoplay.level}
        print_json(terms | {"runs": len(runs), "finished": _wins(runs), "results": list(map(summary_of, runs))})
    elif runs:
        _show(Page(), autoplay, runs)
    if len(runs) < len(seeds):
        Page(errors=True).line(f"Interrupted after {len(runs):,} of {counted(len(seeds), 'run')}.", indent=0)
        raise Exit(INTERRUPTED)


def _wins(runs: Sequence[Run]) -> int:
    return sum(run.ending == "victory" for run in runs)


def _show(page: Page, autoplay: Autoplay, runs: Sequence[Run]) -> None:
    finished = share(_wins(runs), len(runs))
    page.title("The gauntlet", autoplay.ruleset, f"level {autoplay.level}", autoplay.ai)
    page.line(f"Finished {_wins(runs)} of {counted(len(runs), 'run')}: {percent(finished.value)}  ", span(finished))
    page.heading("Fights")
    fights, rows = [fight for run in runs for fight in run.fights], []
    for number, act in enumerate(content().acts):
        for kind in ("fight", "elite", "boss"):
            if visits := [visit for stop, visit in fights if (stop.act, stop.kind) == (number, kind)]:
                verdicts, rounds = Counter(visit.verdict for visit in visits), fmean(visit.rounds for visit in visits)
                counts = map(str, (len(visits), verdicts["defeat"], verdicts["draw"]))
                rows.append((act.name, kind, *counts, f"{rounds:.1f}"))
    page.table(("Act", "Kind", ">Fought", ">Lost", ">Drawn", ">Rounds"), rows)
