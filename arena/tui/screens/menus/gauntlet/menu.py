"""What the gauntlet's menus have in common."""

from arena.campaign.gauntlet import Gauntlet
from arena.tui.render.lines import Line, say
from arena.tui.screens.menu import MenuScreen


class GauntletMenu(MenuScreen[Line]):
    """The menu for one stage of a run. It is dismissed with None if the player leaves, or else by `move_on`."""

    heading = "The gauntlet"

    def __init__(self, gauntlet: Gauntlet) -> None:
        super().__init__()
        self.gauntlet = gauntlet

    def move_on(self) -> None:
        """The run has changed, so another menu takes this one's place, and shows its notice."""
        self.close(self.notice)

    def copy_record(self, text: str) -> None:
        """Not every terminal lets a program reach the clipboard, so it is also printed on the way out."""
        self.app.copy_to_clipboard(text)
        if text not in "\n".join(self.game.farewell):
            self.game.farewell += text.splitlines()
        self.notice = say("Copied, if your terminal allows it. It is also printed when you quit.", "good")
