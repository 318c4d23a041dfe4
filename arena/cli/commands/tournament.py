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

_MAX_SPRT_FIGHTS = 20_000


def command(
    ais: Annotated[
        list[str], Argument(metavar="AI AI...", help="A name, file.py:Class or exec:COMMAND. The last is rated 0.")
    ],
    scenario: Annotated[
        list[str] | None, Option("--scenario", metavar="SCENARIO", help="Can be repeated. By default, mirror.")
    ] = None,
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
    json: options.JsonFlag = False,
    csv: options.CsvFlag = False,
) -> None:
    """Find which AI is stronger, and how sure that is.

    Fights come in pairs, on one seed with sides swapped, and go round the scenarios and their rulesets.
    """
    executor, output = Executor(jobs, cluster, time_limit, debug), Output(json, csv, save_fight or ())
    if elo is not None and not sprt:
        raise ArenaError("--elo is the gain that --sprt tests for: add --sprt")
    test = (Sprt() if elo is None else Sprt(elo)) if sprt else None
    match_setups = [
        match_setup
        for source in dict.fromkeys(scenario or ["mirror"])
        for match_setup in match_setups_of(
            options.scenario_from(source, sets, bestiary), ruleset, options.options_from(option)
        )
    ]
    if fights is None:
        fights = _MAX_SPRT_FIGHTS if sprt else options.FIGHTS
    run_and_report(TournamentReport(Tournament(ais, match_setups, fights, seed, test)), executor, output)
