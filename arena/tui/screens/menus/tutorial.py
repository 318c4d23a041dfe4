"""The tutorial: one small fight with a tutor, and a page to keep what it taught."""

from collections.abc import Sequence

from arena.engine.state.components import Outcome
from arena.tui.input_modes.tutor import keyed
from arena.tui.render.lines import Line, Span, say, wrap_all
from arena.tui.screens.base import KeyHint
from arena.tui.screens.fight import FightScreen
from arena.tui.screens.page import PageScreen

_RECAP = (
    "Arrows step, and {undo} takes a step back.",
    "{next} picks a target and {confirm} strikes.",
    "{odds} explains the odds. Cover spoils shots.",
    "Numbers on the map are danger; {danger} shows more or none.",
    "The ground is a weapon: {look} points at a keg, {actions} lists the rest.",
    "{actions} lists actions; {end} ends a turn.",
    "{hint} gives a hint, and {help} lists every key.",
    "{quit} leaves a fight. It is always saved.",
)


class TutorialScreen(PageScreen):
    """It lies under the fight, and is seen when that is over."""

    def __init__(self) -> None:
        super().__init__("That is all you need", self._recap)
        self._fight = FightScreen.tutorial(self.game.keymap)

    def on_mount(self) -> None:
        self.app.push_screen(self._fight, self._fought)

    def _fought(self, outcome: Outcome | None) -> None:
        if outcome is None:
            self.call_later(self.close)
        else:
            self.game.change_settings(tutorial_done=True)

    def _recap(self, width: int) -> Sequence[Line]:
        points = wrap_all(([Span("◆ ", "key"), *keyed(text, self.game.keymap)] for text in _RECAP), width, 2)
        return [*points, (), say("Next, try one of the scenarios that are marked easy.", "title")]

    def key_hints(self) -> list[KeyHint]:
        return [("confirm", "go on")]
