"""What every screen may ask of the app: the player's home and settings, and a few services."""

from collections import deque
from typing import TYPE_CHECKING, Any

from textual.app import App

from arena.storage import Home, Settings
from arena.tui.keys import Keymap
from arena.tui.render.palette import TRUE_COLOUR, Palette

if TYPE_CHECKING:
    from arena.storage import Fight

PACES = {"off": 0.0, "fast": 0.45, "normal": 1.0, "slow": 1.8}
"""How long animations take, by the setting's name."""
_COLOURS = {"standard": 16, "windows": 16, "truecolor": TRUE_COLOUR}


class BaseApp(App[None], inherit_bindings=False):
    """The part of the app that knows no screen, so that screens can import it."""

    def __init__(self, home: Home, *, hosted: bool, unicode: bool) -> None:
        super().__init__(ansi_color=True)
        self.home, self.hosted, self.unicode = home, hosted, unicode
        self.fight: Fight | None = None
        """The one being played or watched, for the crash report."""
        self.recent_input: deque[str] = deque(maxlen=200)
        """Keys and clicks since the last decision, for the same."""
        self.farewell: list[str] = []
        """Printed once the terminal is the shell's again."""
        self.animation_level = "none"
        self._apply_settings(home.settings)

    @property
    def ascii(self) -> bool:
        return self.settings.ascii or not self.unicode

    def play(self, fight: "Fight") -> None:
        """Open the fight screen. It is for the screens that the fight screen itself leads to."""
        raise NotImplementedError

    def change_settings(self, **changes: Any) -> None:
        """Save them, and draw by them from now on."""
        self._apply_settings(self.home.change_settings(**changes))
        for screen in self.screen_stack:
            for widget in screen.walk_children(with_self=True):
                widget.refresh()

    def _apply_settings(self, settings: Settings) -> None:
        colours = _COLOURS.get(self.console.color_system or "", 256)
        self.settings, self.keymap = settings, Keymap(settings.keys)
        self.palette = Palette(settings.theme, 0 if self.no_color else colours)
        self.pace = PACES.get(settings.animation, 1.0)
        self.set_keymap(self.keymap.for_textual())
        theme = self.palette.theme()
        self.register_theme(theme)
        self.theme = theme.name
