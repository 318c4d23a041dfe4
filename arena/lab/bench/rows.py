"""What is measured, and the target for each."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random

import attrs
import psutil

from arena.lab.bench import yardstick
from arena.lab.bench.crowd import tenfold
from arena.lab.bench.timing import clones, fights, time_alternately
from arena.lab.executors import Executor
from arena.lab.experiment import run_experiment
from arena.lab.match_setup import MatchSetup
from arena.lab.record import MatchRecord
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
    works = partial(yardstick.fight, Random(1)), fights(match_setup.setup(1), ai)
    bare, ours = time_alternately(works, budget.seconds)
    figures = {"turns_a_second": ours.rate, "fights_a_second": ours.calls / ours.seconds, "yardstick": bare.rate}
    return Measurement(ours.rate / bare.rate, figures)


def _cloning(match_setup: MatchSetup, budget: BenchBudget) -> Measurement:
    setup = match_setup.setup(1)
    turns, copies = time_alternately([fights(setup, "greedy"), clones(setup)], budget.seconds / 2)
    return Measurement(turns.rate / copies.rate, {"clones_a_second": copies.rate, "turns_a_second": turns.rate})


def _two_jobs(match_setup: MatchSetup, budget: BenchBudget) -> Measurement:
    """By the clock on the wall, through all that `arena sim` does. Seeds differ, so no cache favours either."""

    def rate(count: int, jobs: int, seed: int) -> tuple[float, float]:
        simulation = Simulation(match_setup, ("greedy", "greedy"), count, seed)
        result = run_experiment(simulation, Executor(jobs)).require_complete()
        return result.turns / result.seconds, result.fights / result.seconds

    count = max(4, round(3 * budget.seconds * rate(max(2, round(20 * budget.seconds)), 1, 1)[1]))
    two, one = rate(2 * count, 2, 2)[0], rate(count, 1, 3)[0]
    return Measurement(two / one, {"turns_a_second": two, "with_one_job": one})


def _crowd(match_setup: MatchSetup, budget: BenchBudget) -> Measurement:
    setup = match_setup.setup(1)
    small, large = time_alternately([fights(setup, "greedy"), fights(tenfold(setup), "greedy")], budget.seconds)
    return Measurement(small.rate / large.rate, {"turns_a_second": large.rate, "in_mirror": small.rate})


def _memory(match_setup: MatchSetup, budget: BenchBudget) -> Measurement:
    """In a new process, where nothing freed earlier can hide a leak."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        halfway, end = pool.submit(_megabytes, match_setup, budget.fights).result()
    return Measurement(end / halfway, {"megabytes_halfway": halfway, "megabytes_at_end": end, "fights": budget.fights})


def _megabytes(match_setup: MatchSetup, count: int) -> list[float]:
    sizes = []

    def watch(record: MatchRecord) -> None:
        if record.number in (count // 2, count):
            sizes.append(psutil.Process().memory_info().rss / 1e6)

    run_experiment(Simulation(match_setup, ("greedy", "greedy"), count, 1), Executor(), watch=watch).require_complete()
    return sizes


ROWS = {
    ai: BenchRow(f"{ai} on both sides, against the yardstick", target, False, partial(_against_yardstick, ai))
    for ai, target in (("greedy", 1 / 20), ("tactician", 1 / 100))
} | {
    "clone": BenchRow("Cloning a battle, in greedy turns", 1.0, True, _cloning),
    "jobs": BenchRow("Two jobs, against one", 1.7, False, _two_jobs),
    "crowd": BenchRow("A turn of 40 v 40 on ten times the area, against 4 v 4", 10.0, True, _crowd),
    "memory": BenchRow("Memory at the end of a long run, against halfway", 1.05, True, _memory),
}
