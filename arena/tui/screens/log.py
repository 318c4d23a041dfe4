"""The whole log. The highlighted line shows its dice and the rule behind it."""

from collections.abc import Iterator, Sequence
from functools import partial

from arena.engine.state.events import Attacked, RuleEvent
from arena.storage import Frame
from arena.tui.keys import bind
from arena.tui.render.lines import Line, percent, say, spread, wrap_all
from arena.tui.render.log import LogLine, log_lines
from arena.tui.render.odds import check_lines
from arena.tui.render.rules import rule_lines
from arena.tui.screens.base import KeyHint
from arena.tui.screens.menu import MenuItem, MenuScreen
from arena.tui.widgets.row_list import RowList


class LogScreen(MenuScreen[None]):
    """Every line so far that the viewer could know of."""

    BINDINGS = [bind("log", "back")]
    DEFAULT_CLASSES = "stacked"
    empty_text = "Nothing has happened yet."

    def __init__(self, frames: Sequence[Frame], last: int, viewer: str | None, ruleset: str) -> None:
        super().__init__()
        self.notes, self.ruleset = [note for at in range(last + 1) for note in log_lines(frames, at, viewer)], ruleset
        self.rows, self.next_index = RowList(wraps=False), len(self.notes) - 1

    def header(self, width: int) -> Sequence[Line]:
        place = f"{min(self.rows.index + 1, len(self.notes))} of {len(self.notes)}"
        return [spread(say("The log", "title"), say(place, "dim"), width)]

    def items(self) -> Sequence[MenuItem]:
        return [MenuItem(one.line, partial(self._details, one), self.action_read, "open") for one in self.notes]

    def key_hints(self) -> list[KeyHint]:
        return [("↑↓", "choose a line"), *super().key_hints(), ("pgup pgdn", "page")]

    def _details(self, note: LogLine, width: int, room: int) -> Iterator[Line]:
        event = note.event
        if not isinstance(event, RuleEvent) or not (event.rolls or event.checks or event.rule):
            yield say("No dice were rolled.", "dim")
            return
        rolls = [say(f"{roll} on {roll.dice}") for roll in event.rolls]
        chance = [say(f"{event.weapon}: {percent(event.chance)} to hit")] if isinstance(event, Attacked) else []
        yield from wrap_all([*chance, *rolls], width, 2)
        yield from check_lines(event.checks, min(width, 50))
        cited = [event.rule, *(one.rule for check in event.checks for one in check.modifiers)]
        yield from rule_lines(self.ruleset, " ".join(cited).split(), width)
