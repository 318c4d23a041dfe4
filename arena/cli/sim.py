"""`arena sim`."""

from typing import Annotated

from typer import Option

from arena.ai.bots.forfeit import TIME_LIMIT
from arena.cli import options
from arena.cli.lab import flags
from arena.cli.lab.conduct import Output, conduct
from arena.cli.lab.simulation import SimulationReport
from arena.lab.executors import Executor
from arena.lab.match_setup import MatchSetup
from arena.lab.simulation import Simulation


def command(
    scenario: options.ScenarioArgument,
    ruleset: options.RulesetFlag = None,
    ai: options.AiFlags = None,
    fights: Annotated[int, Option("-n", metavar="N", help="How many fights.")] = flags.FIGHTS,
    seed: flags.RunSeedFlag = flags.SEED,
    sets: options.SetFlags = None,
    option: options.OptionFlags = None,
    bestiary: options.BestiaryFlags = None,
    jobs: flags.JobsFlag = 1,
    cluster: flags.ClusterFlag = None,
    time_limit: options.TimeLimitFlag = TIME_LIMIT,
    debug: flags.DebugFlag = False,
    save_fight: flags.SaveFightFlag = None,
    json: options.JsonFlag = False,
    csv: flags.CsvFlag = False,
) -> None:
    """Run many fights without a screen: who wins, how deadly it is, and what each creature does.

    A team is played by its control; a player's team by the default enemy AI. Ctrl+C reports what was finished.
    """
    executor, output = Executor(jobs, cluster, time_limit, debug), Output(json, csv, save_fight)
    match_setup = MatchSetup(options.scenario_from(scenario, sets, bestiary), ruleset, options.options_from(option))
    simulation = Simulation(match_setup, match_setup.lineup(options.ais_from(ai, match_setup.teams)), fights, seed)
    conduct(SimulationReport(simulation), executor, output)
