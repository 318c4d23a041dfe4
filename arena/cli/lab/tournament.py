"""The report of `arena tournament`."""

from arena.cli.lab.conduct import Report, show_losses
from arena.cli.lab.page import Cell, Page, percent, span, styled, whisker
from arena.engine.serial.snapshot import Json
from arena.lab import elo
from arena.lab.documents import tournament_document
from arena.lab.series import Series
from arena.lab.tournament import Results, Tournament
from arena.scenario.text import counted


def _figures(results: Results) -> list[Cell]:
    score = elo.score(results.pairs)
    tally = f"{results.wins}-{results.draws}-{results.losses}"
    return [tally, styled(percent(score.value, 1), "bold"), whisker(score, 0, 1, 0.5, 17), span(score)]


_HEADINGS = ("", ">won-drawn-lost", ">score", "=0%     50%   100%", ">95% interval")


class TournamentReport(Report):
    study: Tournament

    def __init__(self, study: Tournament) -> None:
        self.study, self.open_ended = study, study.sprt is not None

    def status(self) -> str:
        if len(self.study.ais) > 2:
            return ""
        sprt, pairs = self.study.sprt, self.study.results[0, 1].pairs
        evidence = f"  LLR {sprt.ratio(pairs):+.2f} of {sprt.bound:.2f}" if sprt else ""
        return f"score {elo.score(pairs).value:.1%}{evidence}"

    def document(self, series: Series) -> Json:
        return tournament_document(self.study, series)

    def show(self, page: Page, series: Series) -> None:
        study = self.study
        scenarios = list(dict.fromkeys(venue.scenario.name for venue in study.venues))
        rulesets = list(dict.fromkeys(venue.ruleset for venue in study.venues))
        page.title(
            "Tournament",
            scenarios[0] if len(scenarios) == 1 else counted(len(scenarios), "scenario"),
            rulesets[0] if len(rulesets) == 1 else counted(len(rulesets), "ruleset"),
            counted(series.fights, "fight"),
            f"seed {study.seed}",
        )
        self._show_ratings(page)
        if len(study.ais) == 2:
            self._show_duel(page, len(scenarios) > 1)
        else:
            page.heading("Pairings", "a draw counts as half")
            rows = [[f"{study.names[a]} v {study.names[b]}", *_figures(one)] for (a, b), one in study.results.items()]
            page.table(_HEADINGS, rows)
        show_losses(page, list(zip(study.names, study.lost, strict=True)))

    def _show_ratings(self, page: Page) -> None:
        names, ratings = self.study.names, self.study.ratings()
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
        study = self.study
        rows: list[list[Cell]] = [
            [f"{venue.scenario.name}, {venue.ruleset}" if many_scenarios else venue.ruleset, *_figures(results)]
            for (_, venue), results in study.by_venue.items()
            if sum(results.pairs) and len(study.venues) > 1
        ]
        page.heading(" v ".join(study.names), "a draw counts as half")
        page.table(_HEADINGS, [*rows, [styled("overall", "bold"), *_figures(study.results[0, 1])]])
        page.heading("Verdict")
        page.line(self._verdict())
        if study.sprt is not None:
            ratio, bound = study.sprt.ratio(study.results[0, 1].pairs), study.sprt.bound
            test = f"SPRT of 0 against {study.sprt.elo:+g} Elo at 5% errors: LLR {ratio:+.2f}, bounds ±{bound:.2f}"
            page.line(styled(test, "dim"))

    def _verdict(self) -> Cell:
        study = self.study
        first, second = study.names
        if study.stronger is not None:
            claim = "stronger" if study.stronger else "not stronger"
            return styled(f"{first} is {claim} than {second}.", "green" if study.stronger else "red")
        if study.sprt is not None:
            return styled("Undecided: the test needs more fights.", "yellow")
        score = elo.score(study.results[0, 1].pairs)
        if score.low > 0.5 or score.high < 0.5:
            better, worse = (first, second) if score.value > 0.5 else (second, first)
            return styled(f"{better} is stronger than {worse}.", "green")
        return styled("Too close to call. A larger -n narrows it; --sprt plays until it can say.", "yellow")
