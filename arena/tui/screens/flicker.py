"""Keeps the flames moving, for as long as someone is there to see them."""

from time import monotonic
from typing import Any

from arena.engine.state.components import PropKind
from arena.tui.render.map import prop_squares
from arena.tui.screens.animated import AnimatedScreen

FLICKER = 0.3
IDLE = 8.0
"""Seconds without a key or a click after which nothing moves by itself."""


class Flicker:
    def __init__(self, screen: AnimatedScreen[Any]) -> None:
        self._screen = screen
        self.count = 0
        self.due = False
        self._last_input = monotonic()

    def saw_input(self) -> None:
        self._last_input = monotonic()

    def keep_going(self) -> None:
        """Call it after each drawing."""
        game = self._screen.game
        wanted = game.settings.flicker and game.pace and monotonic() - self._last_input < IDLE
        if wanted and not self.due and prop_squares(self._screen.picture, PropKind.FIRE):
            self.due = True
            self._screen.set_timer(FLICKER, self._flicker)

    def _flicker(self) -> None:
        self.count, self.due = self.count + 1, False
        self._screen.redraw()
