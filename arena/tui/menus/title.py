"""The title screen."""

from collections.abc import Sequence

from arena.scenario.loading import load_scenario
from arena.tui.canvas import Canvas
from arena.tui.lines import Line, centred, say
from arena.tui.match import begin


class TitleScreen(Canvas[None]):
    def draw(self, width: int, height: int) -> Sequence[Line]:
        keys = self.hints([("confirm", "fight a duel"), ("quit", "leave")], width)
        return [*[()] * (height // 3), centred(say("Tabletop Arena", "title"), width), (), centred(keys, width)]

    def press(self, verb: str) -> None:
        from arena.tui.screens.fight import FightScreen

        if verb == "confirm":
            self.app.push_screen(FightScreen(begin(self.game.home, load_scenario("duel"))))
        elif verb in ("quit", "cancel"):
            self.close()
