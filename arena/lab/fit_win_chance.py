"""`python -m arena.lab.fit_win_chance`: fits the weights of the win chance on the tactician's play against itself."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple

import numpy as np
import tomlkit
import typer
from numpy.typing import NDArray

from arena.ai.player import command_of
from arena.ai.registry import DEFAULT_AI, make_player
from arena.engine.evaluation.features import Way, ways_to_win
from arena.engine.evaluation.win_chance import WEIGHTS
from arena.engine.state.setup import Setup
from arena.engine.turns.playable import PlayableBattle
from arena.engine.turns.start import start
from arena.lab.random_fights import varied_fight
from arena.scenario.loading import load_scenario, named_scenarios
from arena.scenario.model.creature import working_rulesets

Array = NDArray[np.float64]

_EVERY = 5
"""One decision in so many is kept, since the next is much like it."""
_MOST_POSITIONS = 40
"""A longer fight counts for no more than this many."""
_SHRINKAGE = 3.0
_OBJECTIVE_PRIOR, _OBJECTIVE_SHRINKAGE = {"rounds": -2.0, "foes": 1.5}, 50.0
"""Few fights have each kind of objective, so its weights are held nearer to those of a plain race against time."""
_SCENARIO_EVERY = 8
"""One fight in so many is a shipped scenario, since those have waves, war machines and second phases."""


class Position(NamedTuple):
    """What one side knew at one decision, and how the fight ended for it."""

    ways: list[Way]
    leader: str
    result: float
    weight: float


def self_play(setup: Setup, seed: int) -> Iterator[PlayableBattle]:
    """The battle at each decision, and at its end."""
    battle, player = start(setup, seed), make_player(DEFAULT_AI)
    while not battle.over:
        yield battle
        battle.apply(command_of(player, battle.decision))
    yield battle


def positions_of(states: Iterable[PlayableBattle]) -> list[Position]:
    """From the view of whoever is to choose, with now and then the whole truth, as the lab asks for that too."""
    seen = []
    for number, battle in enumerate(states):
        if battle.outcome is not None:
            outcome = battle.outcome
        elif number % _EVERY == 0:
            view = battle.decision.view
            seen.append((ways_to_win(view.known if number % 3 else battle, view.team), battle.terms.leader(view.team)))
    weight = min(1.0, _MOST_POSITIONS / len(seen))
    return [Position(ways, team, 0.5 if outcome.winner is None else outcome.won(team), weight) for ways, team in seen]


def _play(ruleset: str, seed: int) -> list[Position]:
    if seed % _SCENARIO_EVERY:
        return positions_of(self_play(varied_fight(ruleset, seed), seed))
    names = [name for name in named_scenarios() if name != "mirror"]  # That one is kept for judging the fit.
    scenario = load_scenario(Random(seed).choice(names))
    return positions_of(self_play(scenario.setup(ruleset if ruleset in scenario.rulesets else None, seed=seed), seed))


def fit(positions: Sequence[Position]) -> dict[str, float]:
    """The likeliest weights, shrunk towards their priors, by Fisher scoring."""
    names = list(dict.fromkeys(name for one in positions for way in one.ways for name in way.features))
    rows = [(number, way, one) for number, one in enumerate(positions) for way in one.ways]
    features = np.array([[way.features.get(name, 0.0) for name in names] for _, way, _ in rows])
    owner, ours = (
        np.array([number for number, *_ in rows]),
        np.array([way.leader == one.leader for _, way, one in rows]),
    )
    starts = np.searchsorted(owner, np.arange(len(positions)))
    results, counts = np.array([one.result for one in positions]), np.array([one.weight for one in positions])
    parts = [name.partition(".") for name in names]
    prior = np.array([0.0 if goal == "fight" else _OBJECTIVE_PRIOR.get(figure, 0.0) for goal, _, figure in parts])
    shrinkage = np.array([_SHRINKAGE if goal == "fight" else _OBJECTIVE_SHRINKAGE for goal, *_ in parts])
    weights = prior.copy()
    for _ in range(60):
        odds = np.exp(features @ weights)
        shares = odds / np.add.reduceat(odds, starts)[owner]
        chance = np.add.reduceat(shares * ours, starts).clip(1e-6, 1 - 1e-6)
        slopes = np.add.reduceat(features * (shares * (ours - chance[owner]))[:, None], starts)
        trust = counts / (chance * (1 - chance))
        information = slopes.T * trust @ slopes + np.diag(shrinkage)
        step = np.linalg.solve(information, slopes.T @ (trust * (results - chance)) - shrinkage * (weights - prior))
        weights += step / max(2.0, np.abs(step).max())
    return dict(zip(names, weights.tolist(), strict=True))


def write_weights(weights: dict[str, float], path: Path) -> None:
    """A weight that the fights had no use for stays as it is in the game's own file."""
    document = tomlkit.parse(WEIGHTS.read_text("utf-8"))
    for name, weight in weights.items():
        goal, _, figure = name.partition(".")
        document.setdefault(goal, tomlkit.table())[figure] = round(weight, 3)
    path.write_text(tomlkit.dumps(document), "utf-8")


def main(
    fights: Annotated[int, typer.Option("-n", min=10, help="Shared among all the installed rulesets.")] = 2000,
    seed: Annotated[int, typer.Option(min=0, help="Of the first fight; the others count on from it.")] = 1,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, help="Processes.")] = 1,
    out: Annotated[Path, typer.Option(help="The file to write.")] = WEIGHTS,
) -> None:
    """Fit the win chance on generated fights and the scenarios, and write its weights."""
    with ProcessPoolExecutor(jobs) as pool:
        played = pool.map(_play, cycle(working_rulesets()), range(seed, seed + fights), chunksize=10)
        positions = [one for fight in played for one in fight]
    write_weights(fit(positions), out)
    print(f"Fitted on {len(positions):,} positions of {fights:,} fights, and wrote {out}.")


if __name__ == "__main__":
    typer.run(main)
