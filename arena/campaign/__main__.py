"""`python -m arena.campaign`: how often an AI finishes the gauntlet under each ruleset, for tuning it."""

import sys
from collections import Counter
from collections.abc import Sequence
from typing import Annotated

import typer

from arena.ai.registry import DEFAULT_AI
from arena.campaign.autoplay import Autoplay
from arena.campaign.content import content
from arena.campaign.run import Run
from arena.campaign.start import gauntlet_rulesets
from arena.engine.errors import ArenaError
from arena.lab.intervals import share


def measure(
    ruleset: Annotated[list[str] | None, typer.Option(help="Can be repeated. By default, all.")] = None,
    runs: Annotated[int, typer.Option("-n", min=1, max=100_000, help="Runs under each ruleset.")] = 40,
    seed: Annotated[int, typer.Option(min=0, help="Of the first run; the others count on from it.")] = 1,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, help="Processes.")] = 1,
    ai: Annotated[str, typer.Option(help="Who plays the party.")] = DEFAULT_AI,
    scale: Annotated[float, typer.Option(min=0.1, max=3, help="Multiplies the enemies' might.")] = 1.0,
    level: Annotated[int, typer.Option(help="Of difficulty.")] = 1,
) -> None:
    """Play whole gauntlet runs without a screen, and report how many are finished."""
    print(f"{'ruleset':<12} scale  finished  share  95% interval  mean won  draws  ended in act 1, 2, 3")
    try:
        for name in ruleset or gauntlet_rulesets():
            played = list(Autoplay(name, ai, level, scale=scale).play_all(range(seed, seed + runs), jobs))
            print(_row(name, scale, played), flush=True)
    except ArenaError as error:
        print(f"arena: {error}", file=sys.stderr)
        raise typer.Exit(2) from error


def _row(ruleset: str, scale: float, runs: Sequence[Run]) -> str:
    endings, lost = (
        Counter(run.ending for run in runs),
        Counter(run.stop.act for run in runs if run.ending != "victory"),
    )
    rate, finished = share(endings["victory"], len(runs)), f"{endings['victory']}/{len(runs)}"
    mean = sum(visit.verdict == "victory" for run in runs for visit in run.visits) / len(runs)
    interval, ends = (
        f"{rate.low:.0%} to {rate.high:.0%}",
        " ".join(str(lost[act]) for act in range(len(content().acts))),
    )
    left = f"{ruleset:<12} {scale:5.2f}  {finished:>8}  {rate.value:5.0%}  {interval:>12}"
    return f"{left}  {mean:8.1f}  {endings['draw']:5}  {ends}"


if __name__ == "__main__":
    typer.run(measure)
