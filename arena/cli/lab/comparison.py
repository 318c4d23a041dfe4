"""The report of `arena compare`."""

from arena.cli.lab.conduct import Report
from arena.cli.lab.page import Cell, Page, colour, percent, span, styled, whisker
from arena.cli.lab.simulation import show_unsupported
from arena.engine.serial.snapshot import Json
from arena.lab.comparison import Comparison
from arena.lab.documents import comparison_document
from arena.lab.intervals import Estimate, share, share_difference
from arena.lab.series import Series
from arena.lab.simulation import Simulation
from arena.scenario.text import counted


def _change(estimate: Estimate | None, scale: int = 1) -> Cell:
    if estimate is None:
        return "–"
    value, low, high = (f"{round(scale * one, 1) + 0:+.1f}" for one in (estimate.value, estimate.low, estimate.high))
    return styled(f"{value} ({low} to {high})", "bold" if estimate.clear else "dim")


class ComparisonReport(Report):
    study: Comparison

    def __init__(self, study: Comparison, differences: bool) -> None:
        self.study, self._differences = study, differences
        self._variants = list(zip(study.labels, study.variants, strict=True))
        firsts = {variant.venue.teams[0] for variant in study.variants}
        self._first_team = firsts.pop() if len(firsts) == 1 else "the first team"

    def variant(self, number: int) -> str:
        return self.study.labels[(number - 1) % len(self.study.labels)]

    def document(self, series: Series) -> Json:
        return comparison_document(self.study, series)

    def show(self, page: Page, series: Series) -> None:
        variants, first = self.study.variants, self.study.variants[0]
        if not first.fights:
            return
        titles = dict.fromkeys(variant.venue.scenario.title for variant in variants)
        ruleset = [first.venue.ruleset] * all(variant.venue.ruleset == first.venue.ruleset for variant in variants)
        page.title(" and ".join(titles), *ruleset, f"{counted(first.fights, 'fight')} each", f"seed {first.seed}")
        players = dict.fromkeys(f"{team}: {side.ai}" for variant in variants for team, side in variant.sides.items())
        page.heading("Who wins", ", ".join(players))
        self._show_wins(page)
        page.heading("How it plays")
        headings = ("", ">rounds", ">blows that land", ">damage a blow", ">squares a turn")
        page.table(headings, [[label, *self._manner(variant)] for label, variant in self._variants])
        if self._differences:
            self._show_differences(page)
        show_unsupported(page, {name: traits for one in variants for name, traits in one.venue.unsupported().items()})

    def _show_wins(self, page: Page) -> None:
        teams = self.study.variants[0].venue.teams
        if len(teams) > 2 or any(variant.venue.teams != teams for variant in self.study.variants):
            teams = (self._first_team, "others")
        rows: list[list[Cell]] = []
        for label, variant in self._variants:
            won, fights = variant.sides[variant.venue.teams[0]].wins, variant.fights
            rate, rest = share(won, fights), (fights - won - variant.draws, variant.draws)
            plot = whisker(rate, 0, 1, 0.5, 17, colour(0, teams[0]))
            rows.append([label, styled(percent(rate.value, 1), "bold"), plot, span(rate)])
            rows[-1] += [percent(count / fights, 1) for count in rest]
        headings = ("", f">{teams[0][:14]}", "=0%     50%   100%", ">95% interval", f">{teams[1][:10]}", ">draws")
        page.table(headings, rows)

    @staticmethod
    def _manner(variant: Simulation) -> list[Cell]:
        deeds = variant.deeds
        return [
            f"{variant.rounds.value:.1f}",
            percent(deeds.hits / deeds.attacks) if deeds.attacks else "–",
            f"{deeds.dealt / deeds.hits:.1f}" if deeds.hits else "–",
            f"{deeds.steps / max(1, deeds.turns):.1f}",
        ]

    def _show_differences(self, page: Page) -> None:
        for label, difference in zip(self.study.labels[1:], self.study.differences, strict=True):
            measures = (
                (f"wins for {self._first_team}, in points", share_difference(difference.wins), 100),
                (f"health left to {self._first_team}, in points", difference.health.estimate(), 100),
                ("rounds", difference.rounds.estimate(), 1),
            )
            rows = [
                (name, _change(one, scale), styled("clear", "green") if one and one.clear else "may be chance")
                for name, one, scale in measures
            ]
            page.heading(f"{label} against {self.study.labels[0]}", "same seeds, 95% intervals")
            page.table(("", ">", "="), rows)
