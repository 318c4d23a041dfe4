"""Searches an AI's parameters with CMA-ES, and checks the best on seeds that it has not seen."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from math import isfinite, log

import attrs
import numpy as np

from arena.ai.bots.seats import open_seat
from arena.ai.parameters import with_parameters
from arena.ai.registry import is_built_in, make_player
from arena.engine.dice.rolling import derive_seed
from arena.engine.errors import ArenaError
from arena.lab.adjusted_score import AdjustedChange
from arena.lab.executors import Executor
from arena.lab.experiment import ExperimentResult, run_experiment
from arena.lab.match_setup import MatchSetup
from arena.lab.record import MatchRecord
from arena.lab.results_file import ResultsFile
from arena.lab.simulation import check_count
from arena.lab.tournament import Tournament

_GENERATIONS = 12
_FIRST_SPREAD = 0.3
"""Of each range."""


@attrs.frozen
class Range:
    """The values that one parameter is searched over."""

    name: str
    low: float
    high: float
    whole: bool = False

    def at(self, share: float) -> float:
        share = max(0.0, min(share, 1.0))
        if self.whole:
            return int(min(self.high, self.low + share * (self.high - self.low + 1)) // 1)
        places = 3 - int(log(self.high - self.low, 10) // 1)
        return max(self.low, min(round(self.low + share * (self.high - self.low), places), self.high))


def read_ranges(ai: str, typed: Sequence[str]) -> list[Range]:
    """From `NAME=LOW:HIGH`. Values are whole if the parameter's default and both bounds are."""
    with open_seat(ai) as seat:
        whole = {"budget": True} if is_built_in(ai) else seat.takes or {}
    ranges: dict[str, Range] = {}
    for flag in typed:
        name, _, bounds = (part.strip() for part in flag.partition("="))
        try:
            low, high = map(float, bounds.split(":"))
        except ValueError:
            low = high = 0
        if not name.isidentifier() or not isfinite(high - low) or low >= high:
            raise ArenaError(f"--param {flag}: write NAME=LOW:HIGH with the lower number first, as in kill=0:5")
        if name in ranges:
            raise ArenaError(f"--param {name} is given twice")
        ranges[name] = Range(name, low, high, whole.get(name, False) and not set(bounds) & set(".eE"))
    for end in (0, 1) if is_built_in(ai) else ():
        make_player(with_parameters(ai, {name: one.at(end) for name, one in ranges.items()}))
    return list(ranges.values())


class Tuning:
    """Generations of candidates, each playing the same seeds against one opponent, and then the check."""

    def __init__(
        self,
        ai: str,
        ranges: Sequence[Range],
        against: str,
        match_setups: Sequence[MatchSetup],
        fights: int,
        check: int,
        seed: int,
        luck: bool,
    ) -> None:
        if find_spec("cmaes") is None:
            raise ArenaError("tuning needs an extra: pip install 'tabletop-arena[tune]'")
        from cmaes import CMA  # type: ignore[import-untyped]

        self.ai, self.ranges, self.against, self.seed, self.luck = ai, ranges, against, seed, luck
        self._setups, size = list(match_setups), max(8, 4 + int(3 * log(len(ranges))))
        self._pairs = max(1, check_count(fights) // (2 * size * _GENERATIONS))
        self._generations = max(1, fights // (2 * size * self._pairs))
        self._check = (check_count(check) + 1) // 2 * 2
        self.total = 2 * size * self._pairs * self._generations + 2 * self._check
        self._optimiser = CMA(
            np.full(len(ranges), 0.5),
            _FIRST_SPREAD,
            bounds=np.array([(0.0, 1.0)] * len(ranges)),
            seed=derive_seed(seed, "optimiser") % 2**32,
            population_size=size,
        )
        self.history: list[tuple[dict[str, float], float]] = []
        """After each generation: the centre of the search, and its candidates' mean score."""
        self.results: list[ExperimentResult] = []
        self.check: Tournament | None = None
        """The best and then the untuned AI, each against the opponent."""
        self.gain = AdjustedChange()

    @property
    def best(self) -> dict[str, float]:
        """The centre of the search. The candidate that scored most was mostly the luckiest."""
        return self._values(self._optimiser.mean.tolist())

    def run(self, executor: Executor, watch: Callable[[], None], results_file: ResultsFile | None) -> None:
        """Stops early if the last of `results` is interrupted."""

        def play(
            ais: list[str], fights: int, stage: int | str, note: Callable[[Tournament, MatchRecord], None]
        ) -> Tournament | None:
            seed = derive_seed(self.seed, "tuning", stage)
            games = Tournament([*ais, self.against], self._setups, fights, seed, luck=self.luck, against_last=True)
            self.results.append(
                run_experiment(games, executor, watch=lambda record: note(games, record), results_file=results_file)
            )
            return None if self.results[-1].interrupted else games

        def note_gain(games: Tournament, record: MatchRecord) -> None:
            watch()
            if record.number % 4 == 0:
                self.gain.add(games.results[1, 2].last, games.results[0, 2].last)

        for generation in range(self._generations):
            points = [self._optimiser.ask() for _ in range(self._optimiser.population_size)]
            names = [with_parameters(self.ai, self._values(point.tolist())) for point in points]
            if (games := play(names, 2 * self._pairs, generation, lambda *_: watch())) is None:
                return
            scores = [results.adjusted.adjusted.value for results in games.results.values()]
            self._optimiser.tell([(point, -score) for point, score in zip(points, scores, strict=True)])
            self.history.append((self.best, float(np.mean(scores))))
            # A short generation does not go round all the setups, so the next starts where it stopped.
            turn = self._pairs % len(self._setups)
            self._setups = self._setups[turn:] + self._setups[:turn]
        self.check = play([with_parameters(self.ai, self.best), self.ai], self._check, "check", note_gain)

    def _values(self, point: Sequence[float]) -> dict[str, float]:
        return {one.name: one.at(share) for one, share in zip(self.ranges, point, strict=True)}
