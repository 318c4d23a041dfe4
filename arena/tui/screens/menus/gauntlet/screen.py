"""The way into the gauntlet, which opens the menu for whichever stage a run is at."""

from datetime import date

from arena.campaign.gauntlet import Gauntlet
from arena.campaign.start import today
from arena.tui.render.lines import Line
from arena.tui.screens.base import BaseScreen
from arena.tui.screens.menus.gauntlet.ended import RunOverScreen, UnplayableRunScreen
from arena.tui.screens.menus.gauntlet.menu import GauntletMenu
from arena.tui.screens.menus.gauntlet.run import RunScreen
from arena.tui.screens.menus.gauntlet.start import NewRunScreen


class GauntletScreen(BaseScreen[None]):
    """It lies unseen under the menus that it opens, and closes when the player leaves one."""

    def __init__(self, resume: bool = False, day: date | None = None) -> None:
        """With `resume`, a fight that has begun is opened at once."""
        super().__init__()
        self.gauntlet, self.day, self._resume = Gauntlet(self.game.home), day or today(), resume

    def on_mount(self) -> None:
        self._open_menu((), show_result=self._resume, enter_fight=self._resume)

    def _open_menu(self, notice: Line, show_result: bool, enter_fight: bool = False) -> None:
        gauntlet, run = self.gauntlet, self.gauntlet.run
        menu: GauntletMenu
        if gauntlet.problem:
            menu = UnplayableRunScreen(gauntlet)
        elif run is None or (run.over and not show_result):
            menu = NewRunScreen(gauntlet, self.day)
        else:
            menu = RunOverScreen(gauntlet, run) if run.over else RunScreen(gauntlet, run, enter_fight)
        menu.notice = notice
        if not notice and not gauntlet.problem:
            menu.report_storage_problem()

        def closed(notice: Line | None) -> None:
            if notice is None:
                self.close()
            else:
                self._open_menu(notice, show_result=not isinstance(menu, RunOverScreen))

        self.app.push_screen(menu, closed)
