"""A run that is over, or that cannot go on."""

from collections.abc import Sequence
from functools import partial

from arena.campaign.gauntlet import Gauntlet
from arena.campaign.record import record_text
from arena.campaign.run import Run
from arena.tui.render.lines import Line, centred, say
from arena.tui.screens.menu import MenuItem
from arena.tui.screens.menus.gauntlet.menu import GauntletMenu


class RunOverScreen(GauntletMenu):
    """The record of the run that has just ended."""

    def __init__(self, gauntlet: Gauntlet, run: Run) -> None:
        super().__init__(gauntlet)
        self.run = run

    def header(self, width: int) -> Sequence[Line]:
        won = self.run.cleared == len(self.run.arenas)
        word = "The gauntlet is yours" if won else f"The run ends: {self.run.cleared} of {len(self.run.arenas)} won"
        return [centred(say(f"  {word}  ", f"bold {'good' if won else 'warn'} chosen"), width)]

    def items(self) -> Sequence[MenuItem]:
        text = record_text(self.run)
        copy = MenuItem("Copy the record", text, partial(self.copy_record, text), "copy")
        return [copy, MenuItem("Another run", text, partial(self.close, ()))]


class UnplayableRunScreen(GauntletMenu):
    """Says why the saved run cannot be read or played."""

    def items(self) -> Sequence[MenuItem]:
        advice = "The file is left as it is. Setting it aside keeps it under another name, and lets a new run begin."
        ask = partial(self.confirm, "Set the run aside?", "set aside", self._set_aside)
        return [MenuItem("Set the run aside", [self.error_line(self.gauntlet.problem), (), advice], ask)]

    def _set_aside(self) -> None:
        self.gauntlet.set_aside()
        self.move_on()
