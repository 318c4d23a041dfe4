"""How a run ended, as text to share and as a line of the player's records."""

from collections import Counter
from collections.abc import Iterable, Iterator

from arena import storage
from arena.campaign.run import Run
from arena.scenario.text import counted

_SIGNS = {"victory": "#", "defeat": "X", "draw": "=", "abandoned": "-"}
_ENDS = {"defeat": "Fell in", "draw": "Fought to a draw in", "abandoned": "Gave up at"}


def count_names(names: Iterable[str]) -> str:
    """`ogre, 3 goblin`, as a matchup is written."""
    return ", ".join(f"{count} {name}" if count > 1 else name for name, count in Counter(names).items())


def progress_marks(run: Run) -> str:
    """`[###X......]`: a sign for each arena."""
    return f"[{''.join(_SIGNS[result.verdict] for result in run.bouts).ljust(len(run.arenas), '.')}]"


def help_of(run: Run) -> dict[str, int]:
    return run.help | ({"changed players": 1} if run.practised else {})


def record_text(run: Run) -> str:
    """Plain ASCII in short lines, which survive any chat window."""
    return "\n".join(_lines(run))


def _lines(run: Run) -> Iterator[str]:
    seed = f"seed of {run.day}" if run.day else f"seed {run.seed}"
    yield "Tabletop Arena gauntlet"
    yield f"{run.ruleset}, {seed}" + (f", attempt {run.attempt}" if run.attempt > 1 else "")
    yield f"{progress_marks(run)} {run.cleared}/{len(run.arenas)} in {counted(_rounds(run), 'round')}"
    if run.cleared == len(run.arenas):
        yield "Won the gauntlet!"
    elif run.over:
        enemies = count_names(run.arenas[len(run.bouts) - 1].enemies)
        yield f"{_ENDS[run.bouts[-1].verdict]} arena {len(run.bouts)}: {enemies}"
    for hero in run.heroes:
        yield f"  {hero.name} the {hero.creature}: {f'died in arena {hero.died}' if hero.died else 'lived'}"
    if boons := [result.boon for result in run.bouts if result.boon]:
        yield f"Chose: {', '.join(boons)}"
    yield f"Enemy: {run.strength}"
    yield f"Help taken: {', '.join(f'{kind} x{times}' for kind, times in help_of(run).items()) or 'none'}"


def _rounds(run: Run) -> int:
    return sum(result.rounds for result in run.bouts)


def record_of(run: Run) -> storage.RunRecord:
    """Only a first attempt counts as the day's."""
    return storage.RunRecord(
        run.id,
        run.ruleset,
        run.seed,
        run.cleared,
        arenas=len(run.arenas),
        survivors=len(run.party),
        rounds=_rounds(run),
        strength=run.strength,
        help=help_of(run),
        daily=bool(run.day) and run.attempt == 1,
        party=tuple(hero.creature for hero in run.heroes),
        text=record_text(run),
    )
