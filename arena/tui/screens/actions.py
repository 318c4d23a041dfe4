"""The list of a creature's actions, which filters as one types."""

from collections.abc import Hashable, Sequence

from rich.cells import cell_len

from arena.tui.canvas import Canvas
from arena.tui.input_modes.action_rows import NUMBERS, ActionRow, action_rows
from arena.tui.input_modes.draft import cycled
from arena.tui.input_modes.situation import Situation
from arena.tui.render.creatures import named
from arena.tui.render.lines import Line, Span, beside, fit, in_role, joined, linked, padded, rule, say, spread, wrap
from arena.tui.screens.page import scrolled

_LONGEST_FILTER = 30


class ActionsScreen(Canvas[ActionRow]):
    def __init__(self, situation: Situation, target: str | None) -> None:
        super().__init__()
        self.situation, self.target = situation, target
        self.entries = action_rows(situation, target)
        self.typed, self.top = "", 0
        self.current = self._best()

    @property
    def listed(self) -> list[ActionRow]:
        return [entry for entry in self.entries if entry.rank(self.typed) is not None]

    def _best(self) -> ActionRow | None:
        return min(self.listed, key=lambda entry: (entry.rank(self.typed), entry.draft is None), default=None)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        picture, situation = self.situation.picture, self.situation
        below = max(
            6, (height - 6) // 3, height - 3 - len(self.entries) - len({one.offer.group for one in self.entries})
        )
        rows, at = self._rows(width)
        room = height - 3 - below
        self.top = max(0, min(self.top, at - 1, len(rows) - room), at - room + 1)
        hidden = len(rows) - self.top - room
        against = [Span("against ", "dim"), *named(picture, self.target)] if self.target else []
        typed = [
            Span(self.typed, "key"),
            Span(" ", "key chosen"),
            Span("" if self.typed else " type to filter", "faint"),
        ]
        keys = [
            ("enter", "choose"),
            ("↑↓", "move"),
            ("esc", "back"),
            *[("tab", "target")] * (len(situation.enemies) > 1),
        ]
        return [
            spread([*named(picture, situation.actor)[:1], Span(" "), *typed], against, width),
            *padded(rows[self.top : self.top + room] or [say(" No action matches.", "dim")], room),
            rule(width, say(f"↓ {hidden} more", "warn") if hidden > 0 else ()),
            *padded(self._details(width), below),
            self.hints(keys, width),
        ]

    def _rows(self, width: int) -> tuple[list[Line], int]:
        """The list, and the row of the current entry."""
        listed, at = self.listed, 0
        labels = min(max((cell_len(entry.offer.label) for entry in listed), default=0), max(18, width * 3 // 10))
        rows: list[Line] = []
        for index, entry in enumerate(listed):
            group = entry.offer.group
            if not index or group != listed[index - 1].offer.group:
                aimed = any(one.offer.group == group and one.aimed and one.aimed.harm for one in listed)
                rows.append([*fit(say(group, "key"), labels + 2 if aimed else width), Span(NUMBERS * aimed, "dim")])
            row: Line = [Span("▸ " if entry is self.current else "  "), *entry.row(labels, width - 2)]
            if entry is self.current:
                at, row = len(rows), in_role(fit(row, width), "chosen")
            rows.append(linked(row, index))
        return rows, at

    def _details(self, width: int) -> list[Line]:
        if (entry := self.current) is None:
            return []
        offer, half = entry.offer, width // 2 if width >= 68 else width
        about = [say(offer.label, "title"), say(offer.cost, "warn"), say(offer.source.rule, "faint")]
        left = [*wrap(joined(part for part in about if part[0].text), half - 1, 2), *wrap(say(offer.help), half - 1)]
        if entry.draft is None:
            return [*left, *wrap(say(f"Not now: {offer.blocked}.", "bad"), width)]
        odds = entry.draft.lines(min(50, width - half - 2) if half < width else width, walk=True)
        if half == width:
            return [*odds[1:], *left] if entry.draft.harm else [*left, *odds[1:]]
        return beside(left, half, odds if entry.draft.aimed_at else odds[1:])

    def hear(self, key: str) -> None:
        """Letters go to the filter here, so the other keys are the usual ones and cannot be rebound."""
        if len(key) == 1 or key in ("space", "backspace"):
            self.typed = self.typed[:-1] if key == "backspace" else (self.typed + key.replace("space", " ")).lstrip()
            self.typed = self.typed[:_LONGEST_FILTER]
            self.current = self._best()
        elif verb := {"enter": "confirm", "escape": "cancel"}.get(key) or self.game.keymap.verb(key):
            self.press(verb)

    def press(self, verb: str) -> None:
        if (lines := scrolled(verb, 8)) is not None:
            self.wheel(lines)
        elif verb in ("next", "previous") and self.target:
            offer = self.current and self.current.offer
            self.target = cycled(self.situation.enemies, self.target, 1 if verb == "next" else -1)
            self.entries = action_rows(self.situation, self.target)
            self.current = next((entry for entry in self.entries if entry.offer is offer), None)
        elif verb == "confirm" and self.current and self.current.draft:
            self.close(self.current)
        elif verb == "cancel":
            self.close()

    def click(self, link: Hashable, x: int, y: int) -> None:
        if not isinstance(link, int):
            super().click(link, x, y)
        elif self.listed[link] is self.current:
            self.press("confirm")
        else:
            self.current = self.listed[link]

    def wheel(self, lines: int) -> None:
        if self.current is not None:
            listed = self.listed
            self.current = listed[max(0, min(len(listed) - 1, listed.index(self.current) + lines))]
