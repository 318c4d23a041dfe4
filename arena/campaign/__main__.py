"""`python -m arena.campaign`: how often an AI finishes the gauntlet."""

import os
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Annotated

import typer

from arena.ai.registry import DEFAULT_AI, make_player
from arena.campaign.autoplay import play_run
from arena.campaign.config import config
from arena.campaign.run import Run
from arena.campaign.start import new_run, supports_gauntlet
from arena.engine.errors import ArenaError
from arena.lab.intervals import share
from arena.scenario.model.creature import working_rulesets


def measure(
    ruleset: Annotated[list[str] | None, typer.Option(help="Can be repeated. By default, all.")] = None,
    runs: Annotated[int, typer.Option("-n", min=1, max=100_000, help="Runs under each ruleset.")] = 40,
    seed: Annotated[int, typer.Option(min=0, help="Of the first run; the others count on from it.")] = 1,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, help="Processes.")] = 1,
    ai: Annotated[str, typer.Option(help="Who plays the party.")] = DEFAULT_AI,
    scale: Annotated[float | None, typer.Option(min=0.1, max=3, help="Try this in place of config.toml's.")] = None,
) -> None:
    """Play whole gauntlet runs without a screen, and report how many are finished."""
    try:
        names = ruleset or [name for name in working_rulesets() if supports_gauntlet(name)]
        make_player(ai)
        for name in names:
            new_run(name, seed, DEFAULT_AI)
    except ArenaError as error:
        print(f"arena: {error}", file=sys.stderr)
        raise typer.Exit(2) from error
    print(f"{'ruleset':<12} scale  finished  share  95% interval  mean won  draws  ended in arena 1, 2, ...")
    for name in names:
        play, seeds = partial(play_run, name, ai=ai, scale=scale), range(seed, seed + runs)
        if jobs == 1:
            played = list(map(play, seeds))
        else:
            with ProcessPoolExecutor(min(jobs, runs, os.cpu_count() or 1)) as pool:
                played = list(pool.map(play, seeds))
        print(_row(name, scale or config().scale.get(name, 1.0), played), flush=True)


def _row(ruleset: str, scale: float, runs: Sequence[Run]) -> str:
    arenas, won = len(runs[0].arenas), Counter(run.cleared for run in runs)
    rate, draws = share(won[arenas], len(runs)), sum(run.bouts[-1].verdict == "draw" for run in runs)
    finished, interval = f"{won[arenas]}/{len(runs)}", f"{rate.low:.0%} to {rate.high:.0%}"
    mean, ends = sum(run.cleared for run in runs) / len(runs), " ".join(str(won[count]) for count in range(arenas))
    return (
        f"{ruleset:<12} {scale:5.2f}  {finished:>8}  {rate.value:5.0%}  {interval:>12}  {mean:8.1f}  {draws:5}  {ends}"
    )


if __name__ == "__main__":
    typer.run(measure)
