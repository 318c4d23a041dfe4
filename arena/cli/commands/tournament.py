"""`arena tournament`."""

from typing import Annotated

from typer import Argument, Option

from arena.ai.bots.forfeit import TIME_LIMIT
from arena.cli import options
from arena.cli.reports.runner import Output, run_and_report
from arena.cli.reports.tournament import TournamentReport
from arena.engine.errors import ArenaError
from arena.lab.elo import Sprt
from arena.lab.executors import Executor
from arena.lab.match_setup import match_setups_of
from arena.lab.tournament import Tournament

_MOST_SAVES = 1000


def command(
    ais: Annotated[
        list[str], Argument(metavar="AI AI...", help="A name, file.py:Class or exec:COMMAND. The last is rated 0.")
    ],
    scenario: options.ScenarioFlags = None,
    ruleset: options.RulesetFlags = None,
    fights: Annotated[
        int | None, Option("-n", metavar="N", help="Fights for each two AIs: 200, or with --sprt at most 20,000.")
    ] = None,
    sprt: Annotated[bool, Option("--sprt", help="Stop once the first AI is shown stronger, or not.")] = False,
    elo: Annotated[
        float | None, Option("--elo", metavar="N", help="The gain that --sprt tests for. By default, 20.")
    ] = None,
    seed: options.RunSeedFlag = options.SEED,
    sets: options.SetFlags = None,
    option: options.OptionFlags = None,
    bestiary: options.BestiaryFlags = None,
    jobs: options.JobsFlag = 1,
    cluster: options.ClusterFlag = None,
    time_limit: options.TimeLimitFlag = TIME_LIMIT,
    debug: options.DebugFlag = False,
    save_fight: options.SaveFightFlag = None,
    save_lost: Annotated[
        int, Option("--save-lost", metavar="N", min=0, max=_MOST_SAVES, help="Save the first AI's N worst losses.")
    ] = 0,
    review: Annotated[
        int, Option("--review", metavar="N", min=0, max=_MOST_SAVES, help="List its kinds of mistake in N of those.")
    ] = 0,
    require: Annotated[
        float | None, Option("--require", metavar="SCORE", help="Exit with 1 if the first AI scores less, of 1.")
    ] = None,
    fail_on_forfeit: Annotated[bool, Option("--fail-on-forfeit", help="Exit with 1 if any AI forfeits.")] = False,
    luck: options.LuckFlag = True,
    resume: options.ResumeFlag = None,
    json: options.JsonFlag = False,
    csv: options.CsvFlag = False,
) -> None:
    """Find which AI is stronger, and how sure that is.

    Fights come in pairs, on one seed with sides swapped, and go round the scenarios and their rulesets.
    """
    executor, output = Executor(jobs, cluster, time_limit, debug), Output(json, csv, save_fight or (), resume)
    if elo is not None and not sprt:
        raise ArenaError("--elo is the gain that --sprt tests for: add --sprt")
    test = (Sprt() if elo is None else Sprt(elo)) if sprt else None
    if require is not None and not 0 <= require <= 1:
        raise ArenaError(f"--require is a score from 0 to 1, such as 0.55, not {require:g}")
    scenarios = [options.scenario_from(source, sets, bestiary) for source in dict.fromkeys(scenario or ["mirror"])]
    match_setups = [setup for one in scenarios for setup in match_setups_of(one, ruleset, options.options_from(option))]
    tournament = Tournament(ais, match_setups, fights, seed, test, luck=luck, losses_kept=max(save_lost, review))
    run_and_report(TournamentReport(tournament, save_lost, review, require, fail_on_forfeit), executor, output)
