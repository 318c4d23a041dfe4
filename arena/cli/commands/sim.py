"""`arena sim`."""

from typing import Annotated

from typer import Option

from arena.ai.bots.forfeit import TIME_LIMIT
from arena.cli import options
from arena.cli.reports.runner import Output, run_and_report
from arena.cli.reports.simulation import SimulationReport
from arena.lab.executors import Executor
from arena.lab.match_setup import MatchSetup
from arena.lab.simulation import Simulation


def command(
    scenario: options.ScenarioArgument,
    ruleset: options.RulesetFlag = None,
    ai: options.AiFlags = None,
    fights: Annotated[int, Option("-n", metavar="N", help="How many fights.")] = options.FIGHTS,
    seed: options.RunSeedFlag = options.SEED,
    sets: options.SetFlags = None,
    option: options.OptionFlags = None,
    bestiary: options.BestiaryFlags = None,
    jobs: options.JobsFlag = 1,
    cluster: options.ClusterFlag = None,
    time_limit: options.TimeLimitFlag = TIME_LIMIT,
    debug: options.DebugFlag = False,
    save_fight: options.SaveFightFlag = None,
    luck: options.LuckFlag = True,
    resume: options.ResumeFlag = None,
    json: options.JsonFlag = False,
    csv: options.CsvFlag = False,
) -> None:
    """Run many fights without a screen: who wins, how deadly it is, and what each creature does.

    A team is played by its control; a player's team by the default enemy AI. Ctrl+C reports what was finished.
    """
    executor, output = Executor(jobs, cluster, time_limit, debug), Output(json, csv, save_fight or (), resume)
    match_setup = MatchSetup(options.scenario_from(scenario, sets, bestiary), ruleset, options.options_from(option))
    simulation = Simulation(
        match_setup, match_setup.lineup(options.ais_from(ai, match_setup.teams)), fights, seed, luck
    )
    run_and_report(SimulationReport(simulation), executor, output)
