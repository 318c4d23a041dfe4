"""The gauntlet's own screen, which shows whichever part a run is at: its start, the camp, or its record."""

from collections.abc import Sequence
from datetime import date

from arena.campaign.gauntlet import Gauntlet
from arena.campaign.start import today
from arena.tui.canvas import Hint
from arena.tui.render.lines import Line
from arena.tui.render.text import trouble
from arena.tui.screens.gauntlet.camp import Camp
from arena.tui.screens.gauntlet.ended import Ended, Unplayable
from arena.tui.screens.gauntlet.part import Part
from arena.tui.screens.gauntlet.start import Start
from arena.tui.screens.menu import Item, Menu


class GauntletScreen(Menu[None]):
    def __init__(self, resume: bool = False, day: date | None = None) -> None:
        """With `resume`, a fight that has begun is opened at once."""
        super().__init__()
        self.gauntlet, self.day, self._resume = Gauntlet(self.game.home), day or today(), resume
        run = self.gauntlet.run
        self.part = Start(self) if run is not None and run.over and not resume else self._part()

    def _part(self) -> Part:
        run = self.gauntlet.run
        if self.gauntlet.problem:
            return Unplayable(self)
        return Start(self) if run is None else Ended(self, run) if run.over else Camp(self, run)

    def on_mount(self) -> None:
        if self._resume and self.gauntlet.run is not None and self.gauntlet.run.save:
            self.attempt(self.enter)

    def show(self, part: Part | None = None) -> None:
        """By default, the part that the run is now at."""
        self.part, self.at = part or self._part(), 0
        if (problems := self.game.home.problems) and not self.gauntlet.problem:
            self.notice = trouble(self.game, problems[0])

    def enter(self) -> None:
        from arena.tui.screens.fight import FightScreen

        self.open(FightScreen(self.gauntlet.enter(), rematch=False), self._fought)

    def _fought(self, _: object) -> None:
        self.gauntlet.reload()
        self.show()

    def items(self) -> Sequence[Item]:
        if isinstance(self.part, Camp) and self.part.run != self.gauntlet.run:
            self.show()
        return self.part.items()

    def head(self, width: int) -> Sequence[Line]:
        return self.part.head(width)

    def keys(self) -> list[Hint]:
        return self.part.keys()

    def act(self, verb: str) -> None:
        self.part.act(verb)
