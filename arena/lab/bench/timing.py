"""Turns a second, in this process's CPU time."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count

import attrs

from arena.ai.player import command_of
from arena.ai.registry import make_player
from arena.engine.state.events import TurnBegan
from arena.engine.state.setup import Setup
from arena.engine.turns.playable import PlayableBattle
from arena.engine.turns.start import start

Workload = Callable[[], int]
"""Does a little, such as one fight, and says how many turns or clones that was."""

_LAPS = 5
_WARM_UP = 2
"""As a multiple of the time measured: the caches of a simulation take some dozens of fights to fill."""


@attrs.define
class Timing:
    """The units of work done, and the CPU time that they took."""

    units: int = 0
    calls: int = 0
    seconds: float = 0.0

    @property
    def rate(self) -> float:
        return self.units / self.seconds

    def run(self, work: Workload, seconds: float) -> None:
        """At least once in all, but not again for a lap whose time is already used."""
        while not self.units or self.seconds < seconds:
            began = time.process_time()
            self.units += work()
            self.seconds += max(1e-9, time.process_time() - began)
            self.calls += 1


def time_alternately(works: Sequence[Workload], seconds: float) -> list[Timing]:
    """After a warm-up they take turns, so that a slow spell of the machine slows them alike."""
    timings = [Timing() for _ in works]
    for work in works:
        Timing().run(work, seconds * _WARM_UP)
    for lap in range(1, _LAPS + 1):
        for timing, work in zip(timings, works, strict=True):
            timing.run(work, seconds * lap / _LAPS)
    return timings


def _states(setup: Setup, ai: str, seed: int) -> Iterator[PlayableBattle]:
    battle, player = start(setup, seed), make_player(ai)
    yield battle
    while battle.outcome is None:
        battle.apply(command_of(player, battle.decision))
        yield battle


def fights(setup: Setup, ai: str) -> Workload:
    """A new seed each time."""
    seeds = count(1)

    def fight() -> int:
        states = _states(setup, ai, next(seeds))
        return sum(isinstance(entry.event, TurnBegan) for battle in states for entry in battle.news)

    return fight


def clones(setup: Setup) -> Workload:
    """Of every moment of one fight."""
    battles = [battle.clone() for battle in _states(setup, "greedy", 1)]

    def clone_all() -> int:
        for battle in battles:
            battle.clone()
        return len(battles)

    return clone_all
