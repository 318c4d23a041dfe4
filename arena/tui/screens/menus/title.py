"""The title screen. It is what every launch waits for, so each of its entries imports its screen when chosen."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import Any

import attrs
from textual import events
from textual.app import ComposeResult
from textual.containers import Center
from textual.screen import Screen

from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, centred, say, wrap
from arena.tui.screens.base import BaseScreen, KeyHint, too_small_overlay
from arena.tui.screens.menus import resume
from arena.tui.widgets.row_list import RowList, fixed_row
from arena.tui.widgets.text_view import TextView

_LOGO = (
    " █████  ██████  ███████ ██   ██  █████ ",
    "██   ██ ██   ██ ██      ███  ██ ██   ██",
    "███████ ██████  █████   ██ █ ██ ███████",
    "██   ██ ██  ██  ██      ██  ███ ██   ██",
    "██   ██ ██   ██ ███████ ██   ██ ██   ██",
)
_ENTRIES = (
    ("Tutorial", "Learn to play in a few minutes, by playing.", "menus.tutorial:TutorialScreen"),
    ("Scenarios", "Set fights, each a different problem.", "menus.scenarios:ScenariosScreen"),
    ("Quick fight", "Any party against any enemies, on a new map.", "menus.quick_fight:QuickFightScreen"),
    ("Gauntlet", "Three acts, a route to choose, relics to find. Death lasts.", "menus.gauntlet.screen:GauntletScreen"),
    ("Puzzles", "One turn, and one idea that beats the obvious blow.", "menus.puzzles:PuzzlesScreen"),
    ("Replays", "Watch a saved fight, take it over, or go on with it.", "menus.saves:SavesScreen"),
    ("Bestiary", "Every hero and monster, under every ruleset.", "menus.bestiary:BestiaryScreen"),
    ("Rulebook", "The grid's rules, and each ruleset's.", "rulebook:RulebookScreen"),
    ("Settings", "Theme, plain ASCII, animation, keys and the enemy's strength.", "menus.settings:SettingsScreen"),
)
_TAGLINE = "Tabletop Arena: five rulesets, one grid, exact odds."
_FOOT_ROWS = 5


@attrs.frozen
class TitleEntry:
    """A line of the title screen. A host can add its own."""

    label: str
    help: str
    screen: Callable[[], Screen[Any]]
    badge: Callable[[], str] = str
    """A few words of news, beside the label."""


def _make_screen(name: str) -> Screen[Any]:
    screen: Screen[Any] = resolve_name(f"arena.tui.screens.{name}")()
    return screen


class TitleScreen(BaseScreen[None]):
    """The game's front page."""

    BINDINGS = [
        bind("confirm", "choose"),
        bind("next", "step(1)"),
        bind("previous", "step(-1)"),
        bind("help", "help"),
        bind("cancel", "explain_quitting"),
    ]

    def __init__(self, extra_entries: Sequence[TitleEntry] = ()) -> None:
        super().__init__()
        self.entries: list[TitleEntry] = []
        self.rows, self._extra_entries = RowList(follows_mouse=True), extra_entries

    def compose(self) -> ComposeResult:
        with Center(id="front"):
            yield TextView(lambda width: [centred(line, width) for line in self._logo(width)], id="logo")
            yield Center(self.rows)
            yield TextView(self._caption, id="caption")
        yield TextView(lambda width: [centred(line, width) for line in self.key_lines(width)], id="keys")
        yield too_small_overlay()

    def _logo(self, width: int) -> Iterator[Line]:
        spare = self.app.size.height - len(self.entries) - _FOOT_ROWS - len(_LOGO)
        if spare < 1:
            yield say("Tabletop Arena", "title")
            return
        yield from [say("T A B L E T O P", "title"), *(say(row, "key") for row in _LOGO)]
        if spare >= 4 and width > len(_TAGLINE):
            yield from [(), say(_TAGLINE, "dim")]

    def _caption(self, width: int) -> list[Line]:
        text = self.notice or say(self.entries[self.rows.index].help if self.entries else "", "dim")
        rows = wrap(text, min(width, 78))
        return [centred(row, width) for row in (rows if len(rows) > 2 else [(), *rows])]

    def key_hints(self) -> list[KeyHint]:
        return [("confirm", "choose"), ("↑↓", "move"), ("quit", "quit")]

    def on_screen_resume(self) -> None:
        """What there is to go on with changes while other screens are open."""
        home, label = self.game.home, self.entries[self.rows.index].label if self.entries else ""
        unfinished = resume.describe_latest(home)
        self.entries = [TitleEntry("Continue", unfinished, partial(resume.latest_screen, home))] if unfinished else []
        self.entries += [TitleEntry(name, text, partial(_make_screen, place)) for name, text, place in _ENTRIES]
        self.entries += self._extra_entries
        newcomer = not home.settings.tutorial_done and not home.settings.cards_seen
        lines = {one.label: say(one.label) for one in self.entries}
        for one in self.entries:
            if badge := one.badge():
                lines[one.label].append(Span(f"  {badge}", "key"))
        if newcomer:
            lines["Tutorial"].append(Span("  start here", "key"))
        if label not in lines or (label == "Tutorial" and not newcomer):
            label = "Continue" if unfinished else "Tutorial" if newcomer else "Scenarios"
        self.rows.set_rows((((), fixed_row(line)) for line in lines.values()), list(lines).index(label))
        self.report_storage_problem()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw_text()

    def take_key(self, event: events.Key) -> None:
        if event.key == "q" and self.game.keymap.verb("q") == "cancel":
            self.close()
        else:
            super().take_key(event)

    def action_step(self, way: int) -> None:
        self.rows.action_step(way)

    def action_choose(self) -> None:
        self.open(self.entries[self.rows.index].screen())

    def action_help(self) -> None:
        from arena.tui.screens.help import help_screen

        self.open(help_screen(self.game.keymap, "fight"))

    def action_explain_quitting(self) -> None:
        """One Escape too many, on the way back from a menu, should not end the game."""
        self.notice = say(f"{self.game.keymap.label('quit')} quits the game.", "warn")
