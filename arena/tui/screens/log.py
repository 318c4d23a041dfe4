"""The whole log. The line under the cursor is open, showing its dice and the rule behind it."""

from collections.abc import Hashable, Iterator, Sequence

from arena.engine.state.events import Attacked, RuleEvent
from arena.storage import Frame
from arena.tui.canvas import Canvas
from arena.tui.render.lines import Line, Span, linked, padded, percent, rule, say, spread, wrap, wrap_all
from arena.tui.render.log import LogLine, log_lines
from arena.tui.render.odds import check_lines
from arena.tui.render.rules import rule_lines
from arena.tui.screens.page import PageScreen, scrolled


class LogScreen(Canvas[None]):
    def __init__(self, frames: Sequence[Frame], last: int, viewer: str | None, ruleset: str) -> None:
        super().__init__()
        self.notes, self.ruleset = [note for at in range(last + 1) for note in log_lines(frames, at, viewer)], ruleset
        self.current = self._last = max(0, len(self.notes) - 1)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        opened = (height - 4) * 2 // 5
        rows = height - 4 - opened
        self._last = max(self._last, self.current)
        while self.current not in (listed := self._listed(width, rows)) and self._last > self.current:
            self._last -= 1
        body = [row for index in sorted(listed) for row in listed[index]][-rows:]
        details = list(self._details(self.notes[self.current], width - 2)) if self.notes else []
        more = say(f"↓ {len(details) - opened} more", "warn") if len(details) > opened else ()
        return [
            spread(
                say(" The log", "title"), say(f"{self.current + bool(self.notes)} of {len(self.notes)} ", "dim"), width
            ),
            *padded(body, rows),
            rule(width, say("Dice and rules", "dim")),
            *padded([[Span(" "), *line] for line in details], opened),
            rule(width, more),
            self.hints(
                [("cancel", "back"), ("↑↓", "choose a line"), ("confirm", "open"), ("pgup pgdn", "page")], width
            ),
        ]

    def _listed(self, width: int, rows: int) -> dict[int, list[Line]]:
        """The whole notes that fit, ending at `_last` unless the first ones leave room."""
        listed: dict[int, list[Line]] = {}
        after = range(self._last + 1, min(len(self.notes), self._last + rows))
        for index in (*range(min(self._last, len(self.notes) - 1), max(-1, self._last - rows), -1), *after):
            pointer = Span("▸" if index == self.current else " ", "key")
            lines = wrap([pointer, *self.notes[index].line], width, 4)
            if len(lines) > rows and listed:
                break
            rows -= len(lines)
            listed[index] = [linked(line, index) for line in lines]
        return listed

    def _details(self, note: LogLine, width: int) -> Iterator[Line]:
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

    def press(self, verb: str) -> None:
        if (lines := scrolled(verb, self.app.size.height // 2)) is not None:
            self.wheel(lines)
        elif verb == "confirm" and self.notes:
            note = self.notes[self.current]
            self.app.push_screen(
                PageScreen("The log", lambda width: [*wrap(note.line, width), (), *self._details(note, width)])
            )
        elif verb in ("cancel", "log", "quit"):
            self.close()

    def click(self, link: Hashable, x: int, y: int) -> None:
        if link == self.current:
            self.press("confirm")
        elif isinstance(link, int):
            self.current = link
        else:
            super().click(link, x, y)

    def wheel(self, lines: int) -> None:
        self.current = max(0, min(len(self.notes) - 1, self.current + lines))
        self._last = min(self._last, self.current + self.app.size.height)
