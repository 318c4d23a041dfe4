"""The report of `arena sim`."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from arena.cli.reports.page import Cell, Page, bar, colour, histogram, percent, score_cells, span, styled
from arena.cli.reports.runner import Report, show_losses
from arena.engine.serial.snapshot import Json
from arena.lab.experiment import ExperimentResult
from arena.lab.intervals import share
from arena.lab.json_reports import simulation_document
from arena.lab.simulation import CreatureTally, Simulation
from arena.scenario.text import counted

_LISTED_ACTIONS = 3


def show_unsupported(page: Page, traits: dict[str, list[str]]) -> None:
    if traits:
        page.heading("Not played", "these creatures may be stronger at the table")
        page.table(("", ""), [(styled(name, "yellow"), ", ".join(names)) for name, names in traits.items()])


def _top_actions(creature: CreatureTally) -> list[tuple[str, int]]:
    """Its actions, most used first, each by the fewest words that tell it from the rest."""
    used = [
        (key, count) for key, count in creature.stats.actions.most_common() if key[0] not in ("move", "end", "pass")
    ]
    actions, variants = Counter(key[0] for key, _ in used), Counter(key[1] for key, _ in used)

    def name(action: str, variant: str) -> str:
        if not variant or (actions[action] == 1 and action not in ("cast", "use")):
            return action
        return variant if variants[variant] == 1 or action in ("cast", "use") else f"{action} {variant}"

    return [(name(*key), count) for key, count in used]


class SimulationReport(Report):
    """Who wins, how long and deadly fights are, and what each creature does."""

    experiment: Simulation

    def __init__(self, experiment: Simulation) -> None:
        self.experiment = experiment
        self._colours = {team: colour(index, team) for index, team in enumerate(experiment.sides)}

    def status(self) -> str:
        return "  ".join(
            f"{team} {side.wins / self.experiment.fights:.0%}" for team, side in self.experiment.sides.items()
        )

    def document(self, result: ExperimentResult) -> Json:
        return simulation_document(self.experiment, result)

    def show(self, page: Page, result: ExperimentResult) -> None:
        experiment, match_setup = self.experiment, self.experiment.match_setup
        page.title(
            match_setup.scenario.title,
            match_setup.ruleset,
            counted(experiment.fights, "fight"),
            f"seed {experiment.seed}",
        )
        self._show_wins(page)
        self._show_rounds(page)
        self._show_danger(page)
        page.heading("Creatures", "for each fight that they entered")
        headings = ("", ">survives", ">deals", ">takes", ">hits", "actions")
        page.table(headings, [self._creature(creature) for creature in experiment.creatures])
        show_unsupported(page, match_setup.unsupported())
        show_losses(page, [(self._team(team), side.lost) for team, side in experiment.sides.items()])

    def _team(self, team: str) -> Text:
        return styled(team, self._colours[team])

    def _show_wins(self, page: Page) -> None:
        def figures(count: int, style: str) -> list[Cell]:
            rate = share(count, self.experiment.fights)
            return [f"{count:,}", styled(percent(rate.value, 1), "bold"), bar(rate.value, 20, style), span(rate)]

        sides = self.experiment.sides.items()
        rows = [[self._team(team), side.ai, *figures(side.wins, self._colours[team])] for team, side in sides]
        if self.experiment.draws:
            rows.append(["draws", "", *figures(self.experiment.draws, "")])
        page.heading("Who wins")
        page.table(("", "played by", ">wins", ">", "=", ">95% interval"), rows)
        if self.experiment.luck:
            page.heading("With the luck taken out", "the same odds, known better; a draw counts as half")
            page.table(
                ("", ">score", ">95% interval"),
                [[self._team(team), *score_cells(side.score.estimate())] for team, side in sides],
            )

    def _show_rounds(self, page: Page) -> None:
        lengths, mean = self.experiment.lengths, self.experiment.rounds.value
        page.heading("Rounds", f"{mean:.1f} on average, from {min(lengths)} to {max(lengths)}")
        for row in histogram(lengths) if len(lengths) > 1 else ():
            page.line(row)

    def _show_danger(self, page: Page) -> None:
        rows: list[Sequence[Cell]] = [
            (
                self._team(team),
                *(
                    percent(count / self.experiment.fights)
                    for count in (side.anyone_down, side.anyone_dead, side.wiped)
                ),
                percent(side.health.value),
                ", ".join(f"{label} {percent(left)}" for label, left in side.resources.items()) or "–",
            )
            for team, side in self.experiment.sides.items()
        ]
        page.heading("How deadly")
        page.table(("", ">anyone down", ">anyone dead", ">wipe", ">health left", "resources left"), rows)

    def _creature(self, creature: CreatureTally) -> list[Cell]:
        stats, entered = creature.stats, creature.entered
        actions = [f"{name} {count / entered:.1f}" for name, count in _top_actions(creature) if count >= entered / 20]
        return [
            styled(creature.name, self._colours[creature.team]),
            percent(creature.unbeaten / entered),
            f"{stats.dealt / entered:.1f}",
            f"{stats.taken / entered:.1f}",
            percent(stats.hits / stats.attacks) if stats.attacks else "–",
            ", ".join(actions[:_LISTED_ACTIONS]) or "–",
        ]
