"""What is measured, and the target for each."""

from collections.abc import Callable
from functools import partial

import attrs

from arena.lab.bench.crowd import tenfold
from arena.lab.bench.memory import growth
from arena.lab.bench.timing import bare_loop, clones, fights, time_alternately
from arena.lab.executors import Executor
from arena.lab.experiment import run_experiment
from arena.lab.match_setup import MatchSetup
from arena.lab.simulation import Simulation


@attrs.frozen
class BenchBudget:
    """How long each measurement may take."""

    seconds: float
    """For each side of a ratio."""
    fights: int
    """For the memory row."""


@attrs.frozen
class Measurement:
    """One row's result under one ruleset."""

    ratio: float
    figures: dict[str, float]
    """What it is the ratio of."""


@attrs.frozen
class BenchRow:
    """One ratio that the benchmark reports, and its target."""

    title: str
    target: float
    ceiling: bool
    """Whether the target is a most rather than a least."""
    measure: Callable[[MatchSetup, BenchBudget], Measurement]

    def met(self, reading: Measurement) -> bool:
        return reading.ratio <= self.target if self.ceiling else reading.ratio >= self.target


def _against_yardstick(ai: str, match_setup: MatchSetup, budget: BenchBudget) -> Measurement:
    bare, ours = time_alternately([bare_loop(), fights(match_setup.setup(1), ai)], budget.seconds)
    figures = {"turns_a_second": ours.rate, "fights_a_second": ours.calls / ours.seconds, "yardstick": bare.rate}
    return Measurement(ours.rate / bare.rate, figures)


def _cloning(match_setup: MatchSetup, budget: BenchBudget) -> Measurement:
    turns, copies = time_alternately(
        [fights(match_setup.setup(1), "greedy"), clones(match_setup.setup(1))], budget.seconds / 2
    )
    return Measurement(turns.rate / copies.rate, {"clones_a_second": copies.rate, "turns_a_second": turns.rate})


def _two_jobs(match_setup: MatchSetup, budget: BenchBudget) -> Measurement:
    """By the clock on the wall, through all that `arena sim` does. Seeds differ, so no cache favours either."""

    def rate(count: int, jobs: int, seed: int) -> tuple[float, float]:
        result = run_experiment(
            Simulation(match_setup, ("greedy", "greedy"), count, seed), Executor(jobs)
        ).require_complete()
        return result.turns / result.seconds, result.fights / result.seconds

    count = max(4, round(3 * budget.seconds * rate(max(2, round(20 * budget.seconds)), 1, 1)[1]))
    two, one = rate(2 * count, 2, 2)[0], rate(count, 1, 3)[0]
    return Measurement(two / one, {"turns_a_second": two, "with_one_job": one})


def _crowd(match_setup: MatchSetup, budget: BenchBudget) -> Measurement:
    setup = match_setup.setup(1)
    small, large = time_alternately([fights(setup, "greedy"), fights(tenfold(setup), "greedy")], budget.seconds)
    return Measurement(small.rate / large.rate, {"turns_a_second": large.rate, "in_mirror": small.rate})


def _memory(match_setup: MatchSetup, budget: BenchBudget) -> Measurement:
    halfway, end = growth(match_setup.ruleset, budget.fights)
    return Measurement(end / halfway, {"megabytes_halfway": halfway, "megabytes_at_end": end, "fights": budget.fights})


ROWS = {
    "greedy": BenchRow(
        "greedy on both sides, against the yardstick", 1 / 20, False, partial(_against_yardstick, "greedy")
    ),
    "tactician": BenchRow(
        "tactician on both sides, against the yardstick", 1 / 100, False, partial(_against_yardstick, "tactician")
    ),
    "clone": BenchRow("Cloning a battle, in greedy turns", 1.0, True, _cloning),
    "jobs": BenchRow("Two jobs, against one", 1.7, False, _two_jobs),
    "crowd": BenchRow("A turn of 40 v 40 on ten times the area, against 4 v 4", 10.0, True, _crowd),
    "memory": BenchRow("Memory at the end of a long run, against halfway", 1.05, True, _memory),
}
