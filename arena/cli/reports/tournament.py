"""The report of `arena tournament`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from arena.cli.reports.page import Cell, Page, percent, span, styled, whisker
from arena.cli.reports.progress import progress_bar
from arena.cli.reports.runner import Report, show_losses
from arena.engine.serial.snapshot import Json
from arena.lab import elo
from arena.lab.executors import Executor
from arena.lab.experiment import ExperimentResult
from arena.lab.intervals import Estimate
from arena.lab.json_reports import tournament_document
from arena.lab.record import MatchRecord
from arena.lab.tournament import PairResults, Tournament
from arena.scenario.text import counted

if TYPE_CHECKING:
    from arena.lab.habits import Habit


def _figures(results: PairResults) -> list[Cell]:
    return [f"{results.wins}-{results.draws}-{results.losses}", *_score(elo.score(results.pairs))]


def _score(score: Estimate) -> list[Cell]:
    return [styled(percent(score.value, 1), "bold"), whisker(score, 0, 1, 0.5, 17), span(score)]


_HEADINGS = ("", ">won-drawn-lost", ">score", "=0%     50%   100%", ">95% interval")


class TournamentReport(Report):
    """Ratings, scores and the verdict."""

    experiment: Tournament

    def __init__(
        self, experiment: Tournament, saved: int, reviewed: int, required: float | None, fail_on_forfeit: bool
    ) -> None:
        self._saved, self._reviewed, self._habits = saved, reviewed, list["Habit"]()
        self._required, self._fail_on_forfeit = required, fail_on_forfeit
        self.experiment, self.open_ended = experiment, experiment.sprt is not None

    def status(self) -> str:
        if len(self.experiment.ais) > 2:
            return ""
        sprt, score = self.experiment.sprt, self.experiment.results[0, 1].adjusted
        evidence = f"  LLR {sprt.ratio(score.counts):+.2f} of {sprt.bound:.2f}" if sprt else ""
        return f"score {score.estimate().value:.1%}{evidence}"

    def worst_losses(self) -> Sequence[MatchRecord] | None:
        return self.experiment.worst_losses[: self._saved] if self._saved else None

    def study(self, executor: Executor) -> None:
        if not self._reviewed:
            return
        from arena.lab.habits import Mistake, habits_of, mistakes_in
        from arena.lab.save_fight import with_answers

        games, mistakes = self.experiment, list[Mistake]()
        losses = games.worst_losses[: self._reviewed]
        with progress_bar(len(losses), lambda: "reviewing losses", True) as advance:
            for record in losses:
                match = games.match(record.number)
                mistakes += mistakes_in(match, with_answers(match, record, executor), games.teams_of(0, record.number))
                advance()
        self._habits = habits_of(mistakes)

    def failures(self, result: ExperimentResult) -> Sequence[str]:
        failures, score = [], self.experiment.first_score()
        if self._required is not None and round(score, 9) < self._required:
            failures.append(f"{self.experiment.names[0]} scored {score:.4g}, and {self._required:g} is required")
        if self._fail_on_forfeit and result.forfeits:
            failures.append(f"{result.forfeits[0].ai} forfeited fight {result.forfeits[0].fight}")
        return failures

    def document(self, result: ExperimentResult) -> Json:
        keys = ("frame", "round", "actor", "played", "best", "loss")
        habits = [
            {
                "kind": habit.kind,
                "loss": habit.loss,
                "decisions": [
                    {"fight": fight} | {key: getattr(one, key) for key in keys} for fight, one in habit.mistakes
                ],
            }
            for habit in self._habits
        ]
        return tournament_document(self.experiment, result) | ({"mistakes": habits} if self._reviewed else {})

    def show(self, page: Page, result: ExperimentResult) -> None:
        experiment = self.experiment
        scenarios = list(dict.fromkeys(match_setup.scenario.name for match_setup in experiment.match_setups))
        rulesets = list(dict.fromkeys(match_setup.ruleset for match_setup in experiment.match_setups))
        page.title(
            "Tournament",
            scenarios[0] if len(scenarios) == 1 else counted(len(scenarios), "scenario"),
            rulesets[0] if len(rulesets) == 1 else counted(len(rulesets), "ruleset"),
            counted(result.fights, "fight"),
            f"seed {experiment.seed}",
        )
        self._show_ratings(page)
        if len(experiment.ais) == 2:
            self._show_duel(page, len(scenarios) > 1)
        else:
            page.heading("Pairings", "a draw counts as half")
            rows = [
                row
                for (a, b), one in experiment.results.items()
                for row in self._rows(f"{experiment.names[a]} v {experiment.names[b]}", one)
            ]
            page.table(_HEADINGS, rows)
        show_losses(page, list(zip(experiment.names, experiment.lost, strict=True)))
        if self._reviewed:
            self._show_habits(page)
        elif experiment.lost[0]:
            page.line(styled(f"--review N lists the kinds of mistake that cost {experiment.names[0]} most", "dim"))

    def _show_habits(self, page: Page) -> None:
        reviewed = len(self.experiment.worst_losses[: self._reviewed])
        page.heading(f"Where {self.experiment.names[0]} loses most", f"in {counted(reviewed, 'lost fight')}")
        rows = []
        for habit in self._habits:
            fight, worst = habit.mistakes[0]
            example = f"fight {fight}, frame {worst.frame}: {worst.played}; better: {worst.best}"
            rows.append([habit.kind, str(len(habit.mistakes)), f"{100 * habit.loss / reviewed:.0f}", example])
        if rows:
            page.table(("=", ">times", ">points a fight", "the worst"), rows)
        else:
            page.line("The review finds no clear mistake.")

    def _rows(self, name: Cell, results: PairResults) -> list[list[Cell]]:
        adjusted = [styled("  without luck", "dim"), "", *_score(results.adjusted.estimate())]
        return [[name, *_figures(results)], *([adjusted] if self.experiment.luck else [])]

    def _show_ratings(self, page: Page) -> None:
        names, ratings = self.experiment.names, self.experiment.ratings()
        low, high = min(rating.low for rating in ratings), max(rating.high for rating in ratings)
        rows = [
            (
                name,
                styled(f"{round(rating.value):+}" if rating.high > rating.low else "0", "bold"),
                styled(f"± {rating.high - rating.value:.0f}" if rating.high > rating.low else "", "dim"),
                whisker(rating, low, high, 0, 31),
            )
            for name, rating in sorted(zip(names, ratings, strict=True), key=lambda one: -one[1].value)
        ]
        page.heading("Elo", f"against {names[-1]}, with 95% intervals")
        page.table(("", ">", ">", "="), rows)

    def _show_duel(self, page: Page, many_scenarios: bool) -> None:
        experiment = self.experiment
        rows: list[list[Cell]] = [
            [
                f"{match_setup.scenario.name}, {match_setup.ruleset}" if many_scenarios else match_setup.ruleset,
                *_figures(results),
            ]
            for (_, match_setup), results in experiment.by_setup.items()
            if sum(results.pairs) and len(experiment.match_setups) > 1
        ]
        page.heading(" v ".join(experiment.names), "a draw counts as half")
        page.table(_HEADINGS, [*rows, *self._rows(styled("overall", "bold"), experiment.results[0, 1])])
        page.heading("Verdict")
        page.line(self._verdict())
        if experiment.sprt is not None:
            ratio, bound = experiment.sprt.ratio(experiment.results[0, 1].adjusted.counts), experiment.sprt.bound
            test = f"SPRT of 0 against {experiment.sprt.elo:+g} Elo at 5% errors: LLR {ratio:+.2f}, bounds ±{bound:.2f}"
            page.line(styled(test, "dim"))

    def _verdict(self) -> Cell:
        experiment = self.experiment
        first, second = experiment.names
        if experiment.stronger is not None:
            claim = "stronger" if experiment.stronger else "not stronger"
            return styled(f"{first} is {claim} than {second}.", "green" if experiment.stronger else "red")
        if experiment.sprt is not None:
            return styled("Undecided: the test needs more fights.", "yellow")
        score = experiment.results[0, 1].adjusted.estimate()
        if score.low > 0.5 or score.high < 0.5:
            better, worse = (first, second) if score.value > 0.5 else (second, first)
            return styled(f"{better} is stronger than {worse}.", "green")
        return styled("Too close to call. A larger -n narrows it; --sprt plays until it can say.", "yellow")
