"""The tutorial: one small fight with a tutor, and a page to keep what it taught."""

from collections.abc import Sequence

from arena.engine.state.components import Outcome
from arena.tui.canvas import Canvas
from arena.tui.input_modes.tutor import keyed
from arena.tui.render.lines import Line, Span, padded, rule, say, wrap, wrap_all
from arena.tui.screens.fight import FightScreen

_RECAP = (
    "Arrows step, and {undo} takes a step back.",
    "{next} picks a target and {confirm} strikes.",
    "{odds} explains the odds. Cover spoils shots.",
    "{actions} lists actions; {end} ends a turn.",
    "{hint} gives a hint, and {help} lists every key.",
    "{quit} leaves a fight. It is always saved.",
)


class TutorialScreen(Canvas[None]):
    """It lies under the fight, and is seen when that is over."""

    def on_mount(self) -> None:
        self.app.push_screen(FightScreen.tutorial(self.game.keymap), self._fought)

    def _fought(self, outcome: Outcome | None) -> None:
        if outcome is None:
            self.call_later(self.close)
        else:
            self.game.change_settings(tutorial_done=True)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        inner, gap = min(width, 80) - 2, [()] * (width >= 60)
        recap = wrap_all(([Span("◆ ", "key"), *keyed(text, self.game.keymap)] for text in _RECAP), inner, 2)
        onward = wrap(say("Next, try one of the scenarios that are marked easy.", "title"), inner)
        body = [[Span(" "), *line] for line in (*gap, *recap, (), *onward)]
        head = say(" That is all you need", "title")
        return [head, rule(width), *padded(body, height - 4), rule(width), self.hints([("confirm", "go on")], width)]

    def press(self, verb: str) -> None:
        if verb in ("confirm", "cancel", "quit"):
            self.close()
