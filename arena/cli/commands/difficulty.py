"""`arena difficulty`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import attrs
from typer import Argument, Option

from arena.ai.registry import DEFAULT_AI
from arena.cli import options
from arena.cli.reports.page import Cell, Page, percent, styled
from arena.cli.reports.runner import Output, Report, run_and_report
from arena.engine.errors import ArenaError
from arena.engine.serial.snapshot import Json
from arena.lab.difficulty import DifficultySimulation, DifficultySurvey, write_difficulty
from arena.lab.executors import Executor
from arena.lab.experiment import ExperimentResult
from arena.lab.intervals import share
from arena.lab.match_setup import MatchSetup, match_setups_of
from arena.scenario.model.creature import sorted_rulesets
from arena.scenario.paths import shipped_scenarios, toml_files
from arena.scenario.text import counted
from arena.scenario.toml.document import find_ruleset, unknown_ruleset

FIGHTS = 60


def command(
    scenarios: Annotated[
        list[str] | None, Argument(metavar="[SCENARIO]...", help="Names or files. By default, all the shipped ones.")
    ] = None,
    ruleset: options.RulesetFlags = None,
    bestiary: options.BestiaryFlags = None,
    fights: Annotated[int, Option("-n", metavar="N", help="How many fights of each, under each ruleset.")] = FIGHTS,
    seed: options.RunSeedFlag = options.SEED,
    jobs: options.JobsFlag = 1,
    write: Annotated[bool, Option("--write", help="Keep the results in each file's [difficulty] table.")] = False,
    json: options.JsonFlag = False,
) -> None:
    """Measure how often tactician wins from the player's side, under each ruleset that a scenario offers.

    After Ctrl+C, the measurements that were finished are reported and written.
    """
    match_setups = list(_named(scenarios, ruleset, bestiary) if scenarios else _shipped(ruleset, bestiary))
    for match_setup in match_setups:
        if write and match_setup.scenario.path is None:
            raise ArenaError(f"--write: {match_setup.scenario.name} is a matchup, which has no file")
    survey = DifficultySurvey(match_setups, fights, seed)
    try:
        run_and_report(DifficultyReport(survey), Executor(jobs), Output(json))
    finally:
        if write:
            _write(survey)


def _named(
    sources: Sequence[str], rulesets: Sequence[str] | None, folders: Sequence[Path] | None
) -> Iterator[MatchSetup]:
    for source in dict.fromkeys(sources):
        yield from match_setups_of(options.scenario_from(source, (), folders), rulesets, {})


def _shipped(rulesets: Sequence[str] | None, folders: Sequence[Path] | None) -> Iterator[MatchSetup]:
    """Those that do not offer a chosen ruleset are passed over."""
    for word in rulesets or ():
        if find_ruleset(word) is None:
            raise ArenaError(unknown_ruleset(word))
    wanted = [find_ruleset(word) for word in rulesets or ()]
    for path in toml_files(shipped_scenarios()):
        scenario = options.scenario_from(str(path), (), folders)
        yield from (MatchSetup(scenario, name) for name in scenario.rulesets if not wanted or name in wanted)


def _write(survey: DifficultySurvey) -> None:
    """A file that cannot be written does not cost the others their measurements."""
    faults = []
    for scenario, simulations in survey.finished().items():
        try:
            if scenario.path is not None:
                write_difficulty(
                    scenario.path, {name: simulation.win_rate.value for name, simulation in simulations.items()}
                )
        except ArenaError as error:
            faults.append(str(error))
    if faults:
        raise ArenaError("\n".join(faults))


class DifficultyReport(Report):
    """Win rates by scenario and ruleset."""

    experiment: DifficultySurvey

    def __init__(self, experiment: DifficultySurvey) -> None:
        self.experiment = experiment

    def status(self) -> str:
        going = (
            simulation.match_setup for simulation in self.experiment.simulations if simulation.fights < simulation.total
        )
        return next((f"{match_setup.scenario.name}, {match_setup.ruleset}" for match_setup in going), "")

    def document(self, result: ExperimentResult) -> Json:
        simulations = [
            simulation for simulations in self.experiment.finished().values() for simulation in simulations.values()
        ]
        return {
            "seed": self.experiment.seed,
            "battles": self.experiment.each,
            "difficulties": list(map(_entry, simulations)),
        }

    def show(self, page: Page, result: ExperimentResult) -> None:
        survey, finished = self.experiment, self.experiment.finished()
        rulesets = sorted_rulesets([name for simulations in finished.values() for name in simulations])
        page.title("Difficulty", f"{counted(survey.each, 'fight')} each", f"seed {survey.seed}")
        page.heading(f"How often {DEFAULT_AI} wins from the player's side", "and in how many rounds")
        rows = [
            [one.name, *(_cell(simulations.get(name)) for name in rulesets)] for one, simulations in finished.items()
        ]
        page.table(["", *(f">{name}" for name in rulesets)], rows)
        widest = share(survey.each / 2, survey.each)
        page.line(styled(f"Each is good to ±{100 * (widest.high - widest.value):.0f} points at 95%.", "dim"))


def _cell(simulation: DifficultySimulation | None) -> Cell:
    if simulation is None:
        return ""
    return styled(percent(simulation.win_rate.value)) + styled(f" in {simulation.rounds.value:2.0f}", "dim")


def _entry(simulation: DifficultySimulation) -> Json:
    return {
        "scenario": simulation.match_setup.scenario.name,
        "ruleset": simulation.match_setup.ruleset,
        "team": simulation.player,
        "wins": simulation.wins,
        "draws": simulation.draws,
        "win_rate": attrs.asdict(simulation.win_rate),
        "mean_rounds": simulation.rounds.value,
    }
