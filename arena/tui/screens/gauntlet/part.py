"""What each part of the gauntlet's screen supplies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from arena.tui.canvas import Hint
from arena.tui.render.lines import Line, say
from arena.tui.screens.menu import Item

if TYPE_CHECKING:
    from arena.tui.screens.gauntlet.screen import GauntletScreen


class Part:
    def __init__(self, screen: GauntletScreen) -> None:
        self.screen = screen

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def head(self, width: int) -> Sequence[Line]:
        return [say(" The gauntlet", "title")]

    def keys(self) -> list[Hint]:
        return []

    def act(self, verb: str) -> None:
        return
