"""`arena gauntlet`: straight into a run, or many runs played by an AI."""

from typing import Annotated, NoReturn

from typer import Option

from arena.ai.bots.forfeit import TIME_LIMIT, check_time_limit
from arena.cli import options
from arena.cli.screen import run_screen
from arena.engine.errors import ArenaError
from arena.tui.launch import require_terminal

_RUNS, _MOST_RUNS = 20, 100_000


def command(
    ruleset: Annotated[str | None, Option("--ruleset", metavar="NAME", help="The rules.")] = None,
    seed: Annotated[
        int | None, Option("--seed", metavar="N", help="One seed gives one run. With --ai, the first.")
    ] = None,
    level: Annotated[int | None, Option("--level", metavar="L", help="The difficulty, from 1 to 10.")] = None,
    ai: Annotated[str | None, Option("--ai", metavar="AI", help="It plays whole runs, and no screen opens.")] = None,
    runs: Annotated[
        int | None, Option("-n", metavar="N", help=f"How many runs the AI plays; by default {_RUNS}.")
    ] = None,
    random_rewards: Annotated[bool, Option("--random-rewards", help="The AI takes its rewards at random.")] = False,
    jobs: options.JobsFlag = 1,
    time_limit: options.TimeLimitFlag = TIME_LIMIT,
    json: options.JsonFlag = False,
) -> None:
    """Go on with your gauntlet run, or begin one. With --ai, see how often an AI finishes it."""
    from arena.campaign.start import gauntlet_rulesets
    from arena.scenario.toml.document import find_ruleset, unknown_ruleset

    if ruleset is not None and find_ruleset(ruleset) is None:
        raise ArenaError(unknown_ruleset(ruleset))
    ruleset = ruleset and find_ruleset(ruleset)
    if ai is None:
        if runs is not None or json or random_rewards or jobs != 1:
            raise ArenaError("-n, --jobs, --json and --random-rewards are for an AI's runs: add --ai tactician")
        _play(ruleset, seed, level)
    from arena.campaign.autoplay import Autoplay
    from arena.cli.reports.gauntlet import report_runs

    runs, first = _RUNS if runs is None else runs, options.SEED if seed is None else seed
    if not 1 <= runs <= _MOST_RUNS:
        raise ArenaError(f"the number of runs must be from 1 to {_MOST_RUNS:,}, not {runs}")
    if jobs < 1:
        raise ArenaError(f"the number of jobs must be at least 1, not {jobs}")
    check_time_limit(time_limit)
    level = 1 if level is None else level
    autoplay = Autoplay(ruleset or gauntlet_rulesets()[0], ai.strip(), level, random_rewards, time_limit=time_limit)
    report_runs(autoplay, range(first, first + runs), jobs, json)


def _play(ruleset: str | None, seed: int | None, level: int | None) -> NoReturn:
    """The run in progress, if it is the one that is asked for, and otherwise a new one."""
    from arena.ai.registry import DEFAULT_AI, is_built_in
    from arena.campaign.gauntlet import Gauntlet
    from arena.campaign.start import gauntlet_rulesets, new_run
    from arena.play.start import new_seed
    from arena.storage import Home
    from arena.tui.screens.menus.resume import gauntlet_screen

    gauntlet = Gauntlet(home := Home.local())
    run, strength = gauntlet.run, home.settings.strength
    if (
        run
        and not run.over
        and ruleset in (None, run.ruleset)
        and seed in (None, run.seed)
        and level in (None, run.level)
    ):
        require_terminal()
    else:
        seed, level = new_seed() if seed is None else seed, 1 if level is None else level
        run = new_run(
            ruleset or gauntlet_rulesets()[0], seed, strength if is_built_in(strength) else DEFAULT_AI, (), level
        )
        require_terminal()
        gauntlet.begin(run)
    run_screen(home, gauntlet_screen)
