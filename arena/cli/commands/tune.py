"""`arena tune`."""

import shlex
from typing import Annotated

from typer import Argument, Exit, Option

from arena.ai.bots.forfeit import TIME_LIMIT
from arena.ai.parameters import with_parameters
from arena.ai.registry import DEFAULT_AI
from arena.cli import INTERRUPTED, options
from arena.cli.reports.page import Page, change, percent, score_cells, styled
from arena.cli.reports.progress import progress_bar
from arena.cli.reports.runner import show_forfeits
from arena.lab.executors import Executor
from arena.lab.json_reports import tuning_document
from arena.lab.match_setup import match_setups_of
from arena.lab.results_file import open_results
from arena.lab.tuning import Tuning, read_ranges
from arena.scenario.text import counted


def command(
    ai: Annotated[str, Argument(metavar="AI", help="tactician, search, file.py:Class or exec:COMMAND.")],
    param: Annotated[
        list[str], Option("--param", metavar="NAME=LOW:HIGH", help="A parameter and its range. Can be repeated.")
    ],
    against: Annotated[str, Option("--against", metavar="AI", help="The opponent.")] = DEFAULT_AI,
    scenario: options.ScenarioFlags = None,
    ruleset: options.RulesetFlags = None,
    fights: Annotated[int, Option("-n", metavar="N", help="About how many fights the search takes.")] = 1000,
    check: Annotated[
        int | None, Option("--check", metavar="N", help="Fights on fresh seeds, tuned and untuned each: a fifth of -n.")
    ] = None,
    seed: options.RunSeedFlag = options.SEED,
    sets: options.SetFlags = None,
    option: options.OptionFlags = None,
    bestiary: options.BestiaryFlags = None,
    jobs: options.JobsFlag = 1,
    cluster: options.ClusterFlag = None,
    time_limit: options.TimeLimitFlag = TIME_LIMIT,
    debug: options.DebugFlag = False,
    luck: options.LuckFlag = True,
    resume: options.ResumeFlag = None,
    json: options.JsonFlag = False,
) -> None:
    """Search an AI's parameters, and check the best on fresh seeds.

    Candidates play the opponent in pairs of fights, as in a tournament. Ctrl+C reports the best so far.
    """
    executor = Executor(jobs, cluster, time_limit, debug)
    scenarios = [options.scenario_from(source, sets, bestiary) for source in dict.fromkeys(scenario or ["mirror"])]
    match_setups = [setup for one in scenarios for setup in match_setups_of(one, ruleset, options.options_from(option))]
    check = max(2, fights // 5) if check is None else check
    tuning = Tuning(ai, read_ranges(ai, param), against, match_setups, fights, check, seed, luck)
    with (
        open_results(resume) as results_file,
        progress_bar(tuning.total, lambda: with_parameters("", tuning.best)[1:], not debug) as advance,
    ):
        tuning.run(executor, advance, results_file)
    page = Page(errors=json)
    if json:
        options.print_json(tuning_document(tuning))
    else:
        _show(page, tuning)
    show_forfeits(page, [forfeit for result in tuning.results for forfeit in result.forfeits], debug)
    if tuning.check is None:
        page.line(styled("Interrupted: the best so far is not checked.", "yellow"), indent=0)
        raise tuning.results[-1].error or Exit(INTERRUPTED)


def _show(page: Page, tuning: Tuning) -> None:
    fights = counted(sum(result.fights for result in tuning.results), "fight")
    page.title(f"Tuning {tuning.ai}", f"against {tuning.against}", fights, f"seed {tuning.seed}")
    page.heading("Search", "its centre after each generation, and how its candidates scored")
    rows = [
        [str(number), percent(score), ", ".join(f"{name}={value:g}" for name, value in centre.items())]
        for number, (centre, score) in enumerate(tuning.history, 1)
    ]
    page.table((">", ">score", ""), rows)
    page.heading("Best")
    page.verbatim(f"  {shlex.quote(with_parameters(tuning.ai, tuning.best))}")
    if tuning.check is not None:
        tuned, untuned = (results.adjusted.estimate() for results in tuning.check.results.values())
        page.heading("On fresh seeds", "with the luck taken out" if tuning.luck else "")
        page.table(
            ("", ">score", ">95% interval"), [["tuned", *score_cells(tuned)], ["untuned", *score_cells(untuned)]]
        )
        gain = tuning.gain.estimate()
        page.line("The gain in points is ", change(gain, 100), "." if gain.clear else ", which may be chance.")
