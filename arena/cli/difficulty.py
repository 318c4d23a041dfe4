"""`arena difficulty`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import attrs
from typer import Argument, Option

from arena.ai.catalogue import DEFAULT_AI
from arena.cli import options
from arena.cli.lab import flags
from arena.cli.lab.conduct import Output, Report, conduct
from arena.cli.lab.page import Cell, Page, percent, styled
from arena.engine.errors import ArenaError
from arena.engine.serial.snapshot import Json
from arena.lab.crews import Crew
from arena.lab.difficulty import Survey, Trial, write_difficulty
from arena.lab.intervals import share
from arena.lab.series import Series
from arena.lab.venue import Venue, venues_of
from arena.scenario.creatures import in_order
from arena.scenario.document import ruleset_called, unknown_ruleset
from arena.scenario.places import shipped_scenarios, toml_files
from arena.scenario.text import counted

FIGHTS = 60


def command(
    scenarios: Annotated[
        list[str] | None, Argument(metavar="[SCENARIO]...", help="Names or files. By default, all the shipped ones.")
    ] = None,
    ruleset: flags.RulesetFlags = None,
    bestiary: options.BestiaryFlags = None,
    fights: Annotated[int, Option("-n", metavar="N", help="How many fights of each, under each ruleset.")] = FIGHTS,
    seed: flags.RunSeedFlag = flags.SEED,
    jobs: flags.JobsFlag = 1,
    write: Annotated[bool, Option("--write", help="Keep the results in each file's [difficulty] table.")] = False,
    json: options.JsonFlag = False,
) -> None:
    """Measure how often tactician wins from the player's side, under each ruleset that a scenario offers.

    After Ctrl+C, the measurements that were finished are reported and written.
    """
    venues = list(_named(scenarios, ruleset, bestiary) if scenarios else _shipped(ruleset, bestiary))
    for venue in venues:
        if write and venue.scenario.path is None:
            raise ArenaError(f"--write: {venue.scenario.name} is a matchup, which has no file")
    survey = Survey(venues, fights, seed)
    try:
        conduct(DifficultyReport(survey), Crew(jobs), Output(json))
    finally:
        if write:
            _write(survey)


def _named(sources: Sequence[str], rulesets: Sequence[str] | None, folders: Sequence[Path] | None) -> Iterator[Venue]:
    for source in dict.fromkeys(sources):
        yield from venues_of(options.scenario_from(source, (), folders), rulesets, {})


def _shipped(rulesets: Sequence[str] | None, folders: Sequence[Path] | None) -> Iterator[Venue]:
    """Those that do not offer a chosen ruleset are passed over."""
    for word in rulesets or ():
        if ruleset_called(word) is None:
            raise ArenaError(unknown_ruleset(word))
    wanted = [ruleset_called(word) for word in rulesets or ()]
    for path in toml_files(shipped_scenarios()):
        scenario = options.scenario_from(str(path), (), folders)
        yield from (Venue(scenario, name) for name in scenario.rulesets if not wanted or name in wanted)


def _write(survey: Survey) -> None:
    """A file that cannot be written does not cost the others their measurements."""
    faults = []
    for scenario, trials in survey.finished().items():
        try:
            if scenario.path is not None:
                write_difficulty(scenario.path, {name: trial.win_rate.value for name, trial in trials.items()})
        except ArenaError as error:
            faults.append(str(error))
    if faults:
        raise ArenaError("\n".join(faults))


class DifficultyReport(Report):
    study: Survey

    def __init__(self, study: Survey) -> None:
        self.study = study

    def status(self) -> str:
        going = (trial.venue for trial in self.study.trials if trial.fights < trial.total)
        return next((f"{venue.scenario.name}, {venue.ruleset}" for venue in going), "")

    def document(self, series: Series) -> Json:
        trials = [trial for trials in self.study.finished().values() for trial in trials.values()]
        return {"seed": self.study.seed, "battles": self.study.each, "difficulties": list(map(_entry, trials))}

    def show(self, page: Page, series: Series) -> None:
        survey, finished = self.study, self.study.finished()
        rulesets = in_order([name for trials in finished.values() for name in trials])
        page.title("Difficulty", f"{counted(survey.each, 'fight')} each", f"seed {survey.seed}")
        page.heading(f"How often {DEFAULT_AI} wins from the player's side", "and in how many rounds")
        rows = [[one.name, *(_cell(trials.get(name)) for name in rulesets)] for one, trials in finished.items()]
        page.table(["", *(f">{name}" for name in rulesets)], rows)
        widest = share(survey.each / 2, survey.each)
        page.line(styled(f"Each is good to ±{100 * (widest.high - widest.value):.0f} points at 95%.", "dim"))


def _cell(trial: Trial | None) -> Cell:
    if trial is None:
        return ""
    return styled(percent(trial.win_rate.value)) + styled(f" in {trial.rounds.value:2.0f}", "dim")


def _entry(trial: Trial) -> Json:
    return {
        "scenario": trial.venue.scenario.name,
        "ruleset": trial.venue.ruleset,
        "team": trial.player,
        "wins": trial.wins,
        "draws": trial.draws,
        "win_rate": attrs.asdict(trial.win_rate),
        "mean_rounds": trial.rounds.value,
    }
