"""What is measured, and the target for each."""

from collections.abc import Callable
from functools import partial

import attrs

from arena.lab.bench.crowd import tenfold
from arena.lab.bench.memory import growth
from arena.lab.bench.pace import bare_loop, clones, fights, race
from arena.lab.crews import Crew
from arena.lab.series import hold
from arena.lab.simulation import Simulation
from arena.lab.venue import Venue


@attrs.frozen
class Effort:
    seconds: float
    """For each side of a ratio."""
    fights: int
    """For the memory row."""


@attrs.frozen
class Reading:
    ratio: float
    figures: dict[str, float]
    """What it is the ratio of."""


@attrs.frozen
class Row:
    title: str
    target: float
    ceiling: bool
    """Whether the target is a most rather than a least."""
    measure: Callable[[Venue, Effort], Reading]

    def met(self, reading: Reading) -> bool:
        return reading.ratio <= self.target if self.ceiling else reading.ratio >= self.target


def _against_yardstick(ai: str, venue: Venue, effort: Effort) -> Reading:
    bare, ours = race([bare_loop(), fights(venue.setup(1), ai)], effort.seconds)
    figures = {"turns_a_second": ours.rate, "fights_a_second": ours.calls / ours.seconds, "yardstick": bare.rate}
    return Reading(ours.rate / bare.rate, figures)


def _cloning(venue: Venue, effort: Effort) -> Reading:
    turns, copies = race([fights(venue.setup(1), "greedy"), clones(venue.setup(1))], effort.seconds / 2)
    return Reading(turns.rate / copies.rate, {"clones_a_second": copies.rate, "turns_a_second": turns.rate})


def _two_jobs(venue: Venue, effort: Effort) -> Reading:
    """By the clock on the wall, through all that `arena sim` does. Seeds differ, so no cache favours either."""

    def rate(count: int, jobs: int, seed: int) -> tuple[float, float]:
        series = hold(Simulation(venue, ("greedy", "greedy"), count, seed), Crew(jobs)).whole()
        return series.turns / series.seconds, series.fights / series.seconds

    count = max(4, round(3 * effort.seconds * rate(max(2, round(20 * effort.seconds)), 1, 1)[1]))
    two, one = rate(2 * count, 2, 2)[0], rate(count, 1, 3)[0]
    return Reading(two / one, {"turns_a_second": two, "with_one_job": one})


def _crowd(venue: Venue, effort: Effort) -> Reading:
    setup = venue.setup(1)
    small, large = race([fights(setup, "greedy"), fights(tenfold(setup), "greedy")], effort.seconds)
    return Reading(small.rate / large.rate, {"turns_a_second": large.rate, "in_mirror": small.rate})


def _memory(venue: Venue, effort: Effort) -> Reading:
    halfway, end = growth(venue.ruleset, effort.fights)
    return Reading(end / halfway, {"megabytes_halfway": halfway, "megabytes_at_end": end, "fights": effort.fights})


ROWS = {
    "greedy": Row("greedy on both sides, against the yardstick", 1 / 20, False, partial(_against_yardstick, "greedy")),
    "tactician": Row(
        "tactician on both sides, against the yardstick", 1 / 100, False, partial(_against_yardstick, "tactician")
    ),
    "clone": Row("Cloning a battle, in greedy turns", 1.0, True, _cloning),
    "jobs": Row("Two jobs, against one", 1.7, False, _two_jobs),
    "crowd": Row("A turn of 40 v 40 on ten times the area, against 4 v 4", 10.0, True, _crowd),
    "memory": Row("Memory at the end of a long run, against halfway", 1.05, True, _memory),
}
