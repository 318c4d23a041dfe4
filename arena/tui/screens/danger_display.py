"""Puts the danger into a fight's scene, and works out the rest of it between keys."""

from collections.abc import Callable
from typing import Any

from textual.screen import Screen
from textual.timer import Timer

from arena.engine.map.squares import Square
from arena.tui.input_modes.draft import cycled
from arena.tui.input_modes.mode import Mode
from arena.tui.render.danger import DANGER_VIEWS, DIGITS_MEAN, safest_line
from arena.tui.render.scene import Scene

PAUSE = 0.02
"""Seconds to wait after a key, so that its answer is painted first. A mere check of old figures waits longer."""
_SLICE = 0.004
"""Seconds to work between looks for the next key."""
_REST, _HOSTED_REST = 0.001, 0.012
"""Seconds between slices. On a server, other players' keys must not queue behind this work."""


class DangerDisplay:
    """`mode` gives the mode that the screen is in now, and `redraw` is called when there is more to show."""

    def __init__(
        self, screen: Screen[Any], view: str, mode: Callable[[], Mode | None], redraw: Callable[[], None], hosted: bool
    ) -> None:
        self._screen, self._view, self._mode, self._redraw = screen, view, mode, redraw
        self._rest = _HOSTED_REST if hosted else _REST
        self._timer: Timer | None = None

    @property
    def busy(self) -> bool:
        return self._timer is not None

    def next_view(self) -> str:
        """Change where the map shows it, and say so."""
        self._view = cycled(DANGER_VIEWS, self._view, 1)
        return "Danger is off the map." if self._view == "off" else f"Danger {self._view}: {DIGITS_MEAN}."

    def add_to(self, scene: Scene, mode: Mode, width: int, roomy: bool) -> None:
        situation, squares = mode.situation, self._squares(mode)
        dangers, scene.danger = situation.dangers, mode.danger_lines(width)
        scene.threats = dangers.at_once(mode.ends_on).sources if mode.ends_on else ()
        if mode.name in ("turn", "look"):
            scene.layers += situation.danger_layers(squares)
        complete = all(square in dangers.found for square in squares)
        if dangers.due(squares):
            if self._timer:
                self._timer.stop()
            self._timer = self._screen.set_timer(10 * PAUSE if complete else PAUSE, self._work)
        if squares and roomy and complete:
            in_reach = (
                at for at in (situation.square, *squares) if at in dangers.found and at in situation.reach.costs
            )
            scene.danger = [*scene.danger, safest_line({at: dangers.found[at] for at in in_reach})]

    def _squares(self, mode: Mode) -> list[Square]:
        if self._view == "off" or mode.ends_on is None:
            return []
        return mode.situation.danger_squares(everywhere=self._view == "everywhere")

    def _work(self) -> None:
        self._timer, mode = None, self._mode()
        if mode is None or not self._screen.is_active:
            return
        dangers, squares = mode.situation.dangers, self._squares(mode)
        dangers.work(dangers.due(squares), _SLICE)
        if dangers.due(squares):
            self._timer = self._screen.set_timer(self._rest, self._work)
        else:
            self._redraw()
