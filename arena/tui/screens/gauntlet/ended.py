"""A run that is over, or that cannot go on."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from arena.campaign.record import record_text
from arena.campaign.run import Run
from arena.tui.render.lines import Line, centred, say
from arena.tui.render.text import paragraphs, trouble
from arena.tui.screens.gauntlet.part import Part
from arena.tui.screens.gauntlet.records import share
from arena.tui.screens.gauntlet.start import Start
from arena.tui.screens.menu import Item, Question, telling

if TYPE_CHECKING:
    from arena.tui.screens.gauntlet.screen import GauntletScreen


class Ended(Part):
    def __init__(self, screen: GauntletScreen, run: Run) -> None:
        super().__init__(screen)
        self.run = run

    def head(self, width: int) -> Sequence[Line]:
        won = self.run.cleared == len(self.run.arenas)
        word = "The gauntlet is yours" if won else f"The run ends: {self.run.cleared} of {len(self.run.arenas)} won"
        return [centred(say(f"  {word}  ", f"bold {'good' if won else 'warn'} chosen"), width)]

    def items(self) -> Sequence[Item]:
        screen, text = self.screen, record_text(self.run)
        page = telling(*paragraphs(text))
        return [
            Item(say("Copy the record"), page, (), partial(share, screen, text), "copy"),
            Item(say("Another run"), page, (), lambda: screen.show(Start(screen))),
        ]


class Unplayable(Part):
    def items(self) -> Sequence[Item]:
        screen = self.screen
        advice = "The file is left as it is. Setting it aside keeps it under another name, and lets a new run begin."
        page = telling(trouble(screen.game, screen.gauntlet.problem), (), advice)
        question = Question("Set the run aside?", "set aside", lambda _: self._set_aside())
        return [Item(say("Set the run aside"), page, (), partial(screen.ask, question))]

    def _set_aside(self) -> None:
        self.screen.gauntlet.set_aside()
        self.screen.show()
