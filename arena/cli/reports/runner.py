"""Runs an experiment from the command line, with its progress bar and its report."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import attrs
from typer import Exit

from arena.ai.bots.log import log_path
from arena.cli import INTERRUPTED
from arena.cli.options import print_json
from arena.cli.reports.csv_writer import CsvWriter
from arena.cli.reports.page import Cell, Page, styled
from arena.cli.reports.progress import progress_bar
from arena.engine.errors import ArenaError
from arena.engine.serial.snapshot import Json
from arena.lab.executors import Executor
from arena.lab.experiment import Experiment, ExperimentResult, run_experiment
from arena.lab.record import ForfeitRecord, MatchRecord
from arena.lab.results_file import open_results
from arena.scenario.text import counted, plain

_LISTED_LOSSES = 8
_LISTED_REASONS = 3
_LISTED_LINES = 30


@attrs.frozen
class Output:
    """The output flags of a command."""

    json: bool = False
    csv: bool = False
    save_fights: Sequence[int] = ()
    resume: Path | None = None

    def __attrs_post_init__(self) -> None:
        if self.json and self.csv:
            raise ArenaError("choose --json or --csv, not both")


class Report:
    """How one kind of experiment is shown, as text and as JSON."""

    experiment: Experiment
    open_ended = False
    """Whether it is expected to settle long before its last fight."""

    def status(self) -> str:
        """A few words beside the progress bar."""
        return ""

    def variant(self, number: int) -> str:
        """For a fight's row in CSV."""
        return ""

    def study(self, executor: Executor) -> None:
        """Any slow work that comes between the fights and the report."""

    def worst_losses(self) -> Sequence[MatchRecord] | None:
        """Those to be saved, if that was asked for."""
        return None

    def failures(self, result: ExperimentResult) -> Sequence[str]:
        """The checks that were asked for and not passed."""
        return ()

    def document(self, result: ExperimentResult) -> Json:
        raise NotImplementedError

    def show(self, page: Page, result: ExperimentResult) -> None:
        raise NotImplementedError


def run_and_report(report: Report, executor: Executor, output: Output) -> None:
    experiment, keep = report.experiment, dict.fromkeys(output.save_fights)
    if strays := [number for number in keep if not 1 <= number <= experiment.total]:
        raise ArenaError(f"--save-fight {strays[0]}: the fights are numbered from 1 to {experiment.total}")
    rows = CsvWriter(max(map(len, experiment.lineups()))) if output.csv else None
    bots = dict.fromkeys(ai for lineup in experiment.lineups() for ai in lineup)
    log_stamps = {ai: _log_stamp(ai) for ai in bots}
    screen_is_free = not executor.debug and not (output.csv and sys.stdout.isatty())
    with (
        open_results(output.resume) as results_file,
        progress_bar(None if report.open_ended else experiment.total, report.status, screen_is_free) as advance,
    ):

        def watch(record: MatchRecord) -> None:
            advance()
            if rows is not None:
                rows.write(experiment.match(record.number), record, report.variant(record.number))

        result = run_experiment(experiment, executor, keep=keep, watch=watch, results_file=results_file)
    try:
        if not result.interrupted:
            report.study(executor)
    except KeyboardInterrupt:
        result.interrupted = True
    page = Page(errors=output.json or output.csv)
    if not output.json and not output.csv and result.fights:
        report.show(page, result)
        _show_pace(page, result)
    show_forfeits(page, result.forfeits, executor.debug)
    for ai in (ai for ai in bots if _log_stamp(ai) != log_stamps[ai]):
        page.verbatim(f"What {ai} printed is in {log_path(ai)}")
    if result.interrupted:
        page.line(
            styled(f"Interrupted after {result.fights:,} of {counted(experiment.total, 'fight')}.", "yellow"), indent=0
        )
    saved: dict[int, str | None] = dict.fromkeys(keep)
    losses = report.worst_losses()
    lost = []
    try:
        for number in keep:
            if number in result.scripted_records:
                saved[number] = _save(page, experiment, result.scripted_records[number], executor)
            else:
                page.line(f"Fight {number} was not saved: the run ended before it.", indent=0)
        for record in losses or ():
            path = saved.get(record.number) or _save(page, experiment, record, executor)
            lost.append({"fight": record.number, "path": path})
    finally:
        if output.json:
            last = {"saved": saved[output.save_fights[-1]]} if keep else {}
            saves = ({"saves": saved} if len(keep) > 1 else {}) | ({} if losses is None else {"saved_lost": lost})
            print_json(report.document(result) | last | saves)
    if result.interrupted:
        raise result.error or Exit(INTERRUPTED)
    if failures := report.failures(result):
        print(*(plain(f"arena: {failure}") for failure in failures), sep="\n", file=sys.stderr)
        raise Exit(1)


def show_losses(page: Page, losses: Sequence[tuple[Cell, Sequence[int]]]) -> None:
    if any(lost for _, lost in losses):
        page.heading("Fights lost", "add --save-fight N to replay one")
        page.table(("", ""), [(name, _first_few(lost)) for name, lost in losses if lost])


def _first_few(numbers: Sequence[int]) -> str:
    more = len(numbers) - _LISTED_LOSSES
    return ", ".join(map(str, numbers[:_LISTED_LOSSES])) + (f" and {more:,} more" if more > 0 else "")


def _log_stamp(ai: str) -> tuple[int, int] | None:
    try:
        status = log_path(ai).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _show_pace(page: Page, result: ExperimentResult) -> None:
    pace = f"{counted(result.turns, 'turn')} in {result.seconds:.1f} s · digest {result.digest}"
    page.gap()
    page.line(styled(pace, "dim"), indent=0)


def show_forfeits(page: Page, forfeits: Sequence[ForfeitRecord], debug: bool) -> None:
    """For each bot, its first few reasons, each with the first fight and traceback."""
    by_ai: dict[str, dict[str, list[ForfeitRecord]]] = {}
    for forfeit in forfeits:
        by_ai.setdefault(forfeit.ai, {}).setdefault(forfeit.reason, []).append(forfeit)
    for ai, by_reason in by_ai.items():
        alike = list(by_reason.values())
        count = counted(sum(map(len, alike)), "fight")
        page.heading(f"{ai} forfeited {count}", "" if debug else "--debug runs it in-process, untimed")
        for first, *rest in alike[:_LISTED_REASONS]:
            where = f"fight {first.fight}, seed {first.seed}, as {first.team}: "
            page.line(where, styled(first.reason, "red"))
            for line in first.detail.splitlines()[-_LISTED_LINES:]:
                page.verbatim(f"    {line}")
            if rest:
                page.line(styled(f"likewise in {_first_few([forfeit.fight for forfeit in rest])}", "dim"), indent=4)
        if others := sorted(forfeit.fight for group in alike[_LISTED_REASONS:] for forfeit in group):
            page.line(f"for other reasons, which --json lists: {_first_few(others)}")


def _save(page: Page, experiment: Experiment, record: MatchRecord, executor: Executor) -> str:
    from arena.lab.save_fight import save_fight, with_answers

    match = experiment.match(record.number)
    path = str(save_fight(match, with_answers(match, record, executor)))
    page.verbatim(f"Fight {record.number} is saved: arena replay {shlex.quote(path)}")
    return path
