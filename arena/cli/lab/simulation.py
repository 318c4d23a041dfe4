"""The report of `arena sim`."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from arena.cli.lab.conduct import Report, show_losses
from arena.cli.lab.page import Cell, Page, bar, colour, histogram, percent, span, styled
from arena.engine.serial.snapshot import Json
from arena.lab.documents import simulation_document
from arena.lab.intervals import share
from arena.lab.series import Series
from arena.lab.simulation import CreatureTally, Simulation
from arena.scenario.text import counted

_LISTED_ACTIONS = 3


def show_unsupported(page: Page, traits: dict[str, list[str]]) -> None:
    if traits:
        page.heading("Not played", "these creatures may be stronger at the table")
        page.table(("", ""), [(styled(name, "yellow"), ", ".join(names)) for name, names in traits.items()])


def _habits(creature: CreatureTally) -> list[tuple[str, int]]:
    """Its actions, most used first, each by the fewest words that tell it from the rest."""
    used = [
        (key, count) for key, count in creature.deeds.actions.most_common() if key[0] not in ("move", "end", "pass")
    ]
    actions, variants = Counter(key[0] for key, _ in used), Counter(key[1] for key, _ in used)

    def name(action: str, variant: str) -> str:
        if actions[action] == 1 or not variant:
            return action
        return variant if variants[variant] == 1 else f"{action} {variant}"

    return [(name(*key), count) for key, count in used]


class SimulationReport(Report):
    study: Simulation

    def __init__(self, study: Simulation) -> None:
        self.study = study
        self._colours = {team: colour(index, team) for index, team in enumerate(study.sides)}

    def status(self) -> str:
        return "  ".join(f"{team} {side.wins / self.study.fights:.0%}" for team, side in self.study.sides.items())

    def document(self, series: Series) -> Json:
        return simulation_document(self.study, series)

    def show(self, page: Page, series: Series) -> None:
        study, venue = self.study, self.study.venue
        page.title(venue.scenario.title, venue.ruleset, counted(study.fights, "fight"), f"seed {study.seed}")
        self._show_wins(page)
        self._show_rounds(page)
        self._show_danger(page)
        page.heading("Creatures", "for each fight that they entered")
        headings = ("", ">survives", ">deals", ">takes", ">hits", "actions")
        page.table(headings, [self._creature(creature) for creature in study.creatures])
        show_unsupported(page, venue.unsupported())
        show_losses(page, [(self._team(team), side.lost) for team, side in study.sides.items()])

    def _team(self, team: str) -> Text:
        return styled(team, self._colours[team])

    def _show_wins(self, page: Page) -> None:
        def figures(count: int, style: str) -> list[Cell]:
            rate = share(count, self.study.fights)
            return [f"{count:,}", styled(percent(rate.value, 1), "bold"), bar(rate.value, 20, style), span(rate)]

        sides = self.study.sides.items()
        rows = [[self._team(team), side.ai, *figures(side.wins, self._colours[team])] for team, side in sides]
        if self.study.draws:
            rows.append(["draws", "", *figures(self.study.draws, "")])
        page.heading("Who wins")
        page.table(("", "played by", ">wins", ">", "=", ">95% interval"), rows)

    def _show_rounds(self, page: Page) -> None:
        lengths, mean = self.study.lengths, self.study.rounds.value
        page.heading("Rounds", f"{mean:.1f} on average, from {min(lengths)} to {max(lengths)}")
        for row in histogram(lengths) if len(lengths) > 1 else ():
            page.line(row)

    def _show_danger(self, page: Page) -> None:
        rows: list[Sequence[Cell]] = [
            (
                self._team(team),
                *(percent(count / self.study.fights) for count in (side.anyone_down, side.anyone_dead, side.wiped)),
                percent(side.health.value),
                ", ".join(f"{label} {percent(left)}" for label, left in side.resources.items()) or "–",
            )
            for team, side in self.study.sides.items()
        ]
        page.heading("How deadly")
        page.table(("", ">anyone down", ">anyone dead", ">wipe", ">health left", "resources left"), rows)

    def _creature(self, creature: CreatureTally) -> list[Cell]:
        deeds, entered = creature.deeds, creature.entered
        actions = [f"{name} {count / entered:.1f}" for name, count in _habits(creature) if count >= entered / 20]
        return [
            styled(creature.name, self._colours[creature.team]),
            percent(creature.unbeaten / entered),
            f"{deeds.dealt / entered:.1f}",
            f"{deeds.taken / entered:.1f}",
            percent(deeds.hits / deeds.attacks) if deeds.attacks else "–",
            ", ".join(actions[:_LISTED_ACTIONS]) or "–",
        ]
