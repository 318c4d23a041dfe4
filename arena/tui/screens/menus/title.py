"""The title screen. It is what every launch waits for, so each of its lines imports its screen when chosen."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from importlib import import_module
from typing import Any

from textual.screen import Screen

from arena.engine.errors import ArenaError
from arena.tui.app import TitleEntry
from arena.tui.canvas import Canvas
from arena.tui.render.lines import Line, Span, centred, fit, linked, padded, say, wrap
from arena.tui.render.text import trouble
from arena.tui.screens import resume as resuming
from arena.tui.screens.page import scrolled

_LOGO = (
    " █████  ██████  ███████ ██   ██  █████ ",
    "██   ██ ██   ██ ██      ███  ██ ██   ██",
    "███████ ██████  █████   ██ █ ██ ███████",
    "██   ██ ██  ██  ██      ██  ███ ██   ██",
    "██   ██ ██   ██ ███████ ██   ██ ██   ██",
)
_LINES = (
    ("Tutorial", "Learn to play in a few minutes, by playing.", "screens.menus.tutorial:TutorialScreen"),
    ("Scenarios", "Set fights, each a different problem.", "screens.menus.scenarios:ScenariosScreen"),
    ("Quick fight", "Any party against any enemies, on a new map.", "screens.menus.quick_fight:QuickFightScreen"),
    ("Gauntlet", "One party, ten arenas. Wounds last, and so does death.", "screens.gauntlet.screen:GauntletScreen"),
    ("Replays", "Watch a saved fight, take it over, or go on with it.", "screens.menus.saves:SavesScreen"),
    ("Bestiary", "Every hero and monster, under every ruleset.", "screens.menus.bestiary:BestiaryScreen"),
    ("Rulebook", "The grid's rules, and each ruleset's.", "screens.rulebook:RulebookScreen"),
    (
        "Settings",
        "Theme, plain ASCII, animation, keys and the enemy's strength.",
        "screens.menus.settings:SettingsScreen",
    ),
)
_TAGLINE = "Tabletop Arena: five rulesets, one grid, exact odds."
_ROW_WIDTH = 26
_FOOT = 4


def _imported(place: str) -> Screen[Any]:
    module, _, name = place.partition(":")
    screen: Callable[[], Screen[Any]] = getattr(import_module(f"arena.tui.{module}"), name)
    return screen()


class TitleScreen(Canvas[None]):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[TitleEntry] = []
        self.at, self.newcomer = 0, False
        self.notice: Line = ()
        self._survey()

    def _survey(self) -> None:
        """What there is to go on with changes while other screens are open."""
        game, pointed = self.game, self.lines[self.at].label if self.lines else ""
        waiting, settings = resuming.waiting(game.home), game.home.settings
        self.lines = [TitleEntry("Continue", waiting, partial(resuming.latest, game.home))] * bool(waiting)
        self.lines += [TitleEntry(label, text, partial(_imported, place)) for label, text, place in _LINES]
        self.lines += game.entries
        self.newcomer = not settings.tutorial_done and not settings.cards_seen
        labels = [line.label for line in self.lines]
        if pointed not in labels or (pointed == "Tutorial" and not self.newcomer):
            pointed = "Continue" if waiting else "Tutorial" if self.newcomer else "Scenarios"
        self.at = labels.index(pointed)
        self.notice = trouble(game, game.home.problems[0]) if game.home.problems else ()

    def on_screen_resume(self) -> None:
        self._survey()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        spare = height - len(self.lines) - _FOOT
        head: list[Line] = [say("Tabletop Arena", "title")]
        if spare >= len(_LOGO) + 2:
            head = [say("T A B L E T O P", "title"), *(say(row, "key") for row in _LOGO)]
        if spare >= len(head) + 4 and width > len(_TAGLINE):
            head += [(), say(_TAGLINE, "dim")]
        rows = [self._row(index, line) for index, line in enumerate(self.lines)]
        room = height - _FOOT - len(head) - 1
        first = max(0, min(self.at - room // 2, len(rows) - room))
        told = wrap(self.notice or say(self.lines[self.at].help, "dim"), min(width, 78))
        body = [*[()] * (max(0, spare - len(head) - 1) // 2), *head, (), *rows[first : first + room]]
        body += [*[()] * (len(told) < _FOOT - 1), *told]
        keys = self.hints([("confirm", "choose"), ("↑↓", "move"), ("quit", "quit")], width)
        return [centred(line, width) for line in (*padded(body, height - 1), keys)]

    def _row(self, index: int, line: TitleEntry) -> Line:
        current = index == self.at
        role = "chosen" if current else ""
        row = [Span(f" {'▸' if current else ' '} {line.label}", role)]
        if self.newcomer and line.label == "Tutorial":
            row.append(Span("  start here", role or "key"))
        return linked(fit(row, _ROW_WIDTH, role), index)

    def press(self, verb: str) -> None:
        self.notice = ()
        if way := {"south": 1, "next": 1, "north": -1, "previous": -1}.get(verb):
            self.at = (self.at + way) % len(self.lines)
        elif (lines := scrolled(verb, len(self.lines))) is not None:
            self.at = max(0, min(self.at + lines, len(self.lines) - 1))
        elif verb == "confirm":
            try:
                self.app.push_screen(self.lines[self.at].screen())
            except ArenaError as error:
                self.notice = trouble(self.game, str(error))
        elif verb == "help":
            from arena.tui.screens.help import help_screen

            self.app.push_screen(help_screen(self.game.keymap, "fight"))
        elif verb == "quit":
            self.close()
        elif verb == "cancel":
            # One Escape too many, on the way back from a menu, should not end the game.
            self.notice = say(f"{self.game.keymap.label('quit')} quits the game.", "warn")

    def hear(self, key: str) -> None:
        if key == "q" and self.game.keymap.verb(key) == "cancel":
            self.close()
        else:
            super().hear(key)

    def hover(self, x: int, y: int) -> bool:
        link = self._link_at(x, y)
        if isinstance(link, int) and link != self.at:
            self.at, self.notice = link, ()
            return True
        return False

    def click(self, link: Hashable, x: int, y: int) -> None:
        if isinstance(link, int):
            self.at, link = link, "confirm"
        super().click(link, x, y)
