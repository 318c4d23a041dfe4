"""The report of `arena compare`."""

from arena.cli.reports.page import Cell, Page, change, colour, percent, score_cells, span, styled, whisker
from arena.cli.reports.runner import Report
from arena.cli.reports.simulation import show_unsupported
from arena.engine.serial.snapshot import Json
from arena.lab.comparison import Comparison
from arena.lab.experiment import ExperimentResult
from arena.lab.intervals import share, share_difference
from arena.lab.json_reports import comparison_document
from arena.lab.simulation import Simulation
from arena.scenario.text import counted


class ComparisonReport(Report):
    """Variants side by side, and how each differs from the first."""

    experiment: Comparison

    def __init__(self, experiment: Comparison, differences: bool) -> None:
        self.experiment, self._differences = experiment, differences
        self._variants = list(zip(experiment.labels, experiment.variants, strict=True))
        firsts = {variant.match_setup.teams[0] for variant in experiment.variants}
        self._first_team = firsts.pop() if len(firsts) == 1 else "the first team"

    def variant(self, number: int) -> str:
        return self.experiment.labels[(number - 1) % len(self.experiment.labels)]

    def document(self, result: ExperimentResult) -> Json:
        return comparison_document(self.experiment, result)

    def show(self, page: Page, result: ExperimentResult) -> None:
        variants, first = self.experiment.variants, self.experiment.variants[0]
        if not first.fights:
            return
        titles = dict.fromkeys(variant.match_setup.scenario.title for variant in variants)
        rulesets = {variant.match_setup.ruleset for variant in variants}
        ruleset = rulesets if len(rulesets) == 1 else ()
        page.title(" and ".join(titles), *ruleset, f"{counted(first.fights, 'fight')} each", f"seed {first.seed}")
        players = dict.fromkeys(f"{team}: {side.ai}" for variant in variants for team, side in variant.sides.items())
        page.heading("Who wins", ", ".join(players))
        self._show_wins(page)
        page.heading("How it plays")
        headings = ("", ">rounds", ">blows that land", ">damage a blow", ">squares a turn")
        page.table(headings, [[label, *self._play_style(variant)] for label, variant in self._variants])
        if self._differences:
            self._show_differences(page)
        show_unsupported(
            page, {name: traits for one in variants for name, traits in one.match_setup.unsupported().items()}
        )

    def _show_wins(self, page: Page) -> None:
        teams = self.experiment.variants[0].match_setup.teams
        if len(teams) > 2 or any(variant.match_setup.teams != teams for variant in self.experiment.variants):
            teams = (self._first_team, "others")
        rows: list[list[Cell]] = []
        for label, variant in self._variants:
            won, fights = variant.sides[variant.match_setup.teams[0]].wins, variant.fights
            rate, rest = share(won, fights), (fights - won - variant.draws, variant.draws)
            plot = whisker(rate, 0, 1, 0.5, 17, colour(0, teams[0]))
            rows.append([label, styled(percent(rate.value, 1), "bold"), plot, span(rate)])
            rows[-1] += [percent(count / fights, 1) for count in rest]
        headings = ("", f">{teams[0][:14]}", "=0%     50%   100%", ">95% interval", f">{teams[1][:10]}", ">draws")
        page.table(headings, rows)
        if self.experiment.variants[0].luck:
            page.heading("With the luck taken out", "the same odds, known better; a draw counts as half")
            scores = [(label, one.sides[one.match_setup.teams[0]].score) for label, one in self._variants]
            rows = [[label, *score_cells(one.estimate())] for label, one in scores]
            for row, difference in zip(rows[1:], self.experiment.differences, strict=True):
                row.append(change(difference.score.estimate(), 100))
            page.table(("", headings[1], headings[3], ">from the first, in points"), rows)

    @staticmethod
    def _play_style(variant: Simulation) -> list[Cell]:
        stats = variant.stats
        return [
            f"{variant.rounds.value:.1f}",
            percent(stats.hits / stats.attacks) if stats.attacks else "–",
            f"{stats.dealt / stats.hits:.1f}" if stats.hits else "–",
            f"{stats.steps / max(1, stats.turns):.1f}",
        ]

    def _show_differences(self, page: Page) -> None:
        for label, difference in zip(self.experiment.labels[1:], self.experiment.differences, strict=True):
            measures = (
                (f"wins for {self._first_team}, in points", share_difference(difference.wins), 100),
                (f"health left to {self._first_team}, in points", difference.health.estimate(), 100),
                ("rounds", difference.rounds.estimate(), 1),
            )
            rows = [
                (name, change(one, scale), styled("clear", "green") if one and one.clear else "may be chance")
                for name, one, scale in measures
            ]
            page.heading(f"{label} against {self.experiment.labels[0]}", "same seeds, 95% intervals")
            page.table(("", ">", "="), rows)
