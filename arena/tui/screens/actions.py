"""The list of a creature's actions, which filters as one types."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal

from arena.engine.actions.decision import Offer
from arena.tui.input_modes.action_rows import NUMBERS, ActionRow, action_rows
from arena.tui.input_modes.draft import cycled
from arena.tui.input_modes.situation import Situation
from arena.tui.keys import bind
from arena.tui.render.creatures import named
from arena.tui.render.lines import Line, Span, beside, fit, joined, say, spread, wrap
from arena.tui.screens.base import TYPING_BINDINGS, BaseScreen, KeyHint
from arena.tui.widgets.controls import TextInput
from arena.tui.widgets.row_list import LIST_ACTIONS, Row, RowList
from arena.tui.widgets.text_view import TextView

_LONGEST_FILTER = 30


class ActionsScreen(BaseScreen[ActionRow]):
    """Dismissed with the action chosen. Letters go to the filter, so they cannot be bound here."""

    BINDINGS = [
        *TYPING_BINDINGS,
        bind("next", "retarget(1)"),
        bind("previous", "retarget(-1)"),
        *(bind(verb, f"move({action!r})") for verb, action in LIST_ACTIONS.items()),
    ]
    AUTO_FOCUS = "TextInput"
    takes_text = True

    def __init__(self, situation: Situation, target: str | None) -> None:
        super().__init__()
        self.situation, self.target = situation, target
        self.entries = action_rows(situation, target)
        self.listed: list[ActionRow] = []
        """Those that the filter lets through."""
        self.filter, self.rows = TextInput(_LONGEST_FILTER, placeholder="type to filter"), RowList(wraps=False)
        self.rows.can_focus = False

    @property
    def current(self) -> ActionRow | None:
        return self.listed[self.rows.index] if self.listed else None

    def compose_header(self) -> ComposeResult:
        badge = named(self.situation.picture, self.situation.actor)[:1]
        with Horizontal(id="filter-bar"):
            yield TextView(lambda _: [badge], id="actor")
            yield self.filter
            yield TextView(self._target_line, id="target")

    def compose_body(self) -> ComposeResult:
        yield self.rows
        yield TextView(self._details, id="details")

    def key_hints(self) -> list[KeyHint]:
        retarget = [("next", "target")] if len(self.situation.enemies) > 1 else []
        return [("confirm", "choose"), ("↑↓", "move"), ("cancel", "back"), *retarget]

    def _target_line(self, width: int) -> list[Line]:
        against = [Span("against ", "dim"), *named(self.situation.picture, self.target)] if self.target else []
        return [spread((), against, width)]

    def _list(self, offer: Offer | None = None) -> None:
        """It highlights `offer`, or else the best match for the filter."""
        typed = self.filter.value
        self.listed = listed = [entry for entry in self.entries if entry.rank(typed) is not None]
        order = [(entry.offer is not offer, entry.rank(typed), entry.draft is None) for entry in listed]
        width = self.app.size.width
        labels = min(max((cell_len(entry.offer.label) for entry in listed), default=0), max(18, width * 3 // 10))
        harmful = {entry.offer.group for entry in listed if entry.aimed and entry.aimed.harm}

        def heading(group: str) -> Line:
            return (
                [*fit(say(group, "key"), labels + 1), Span(NUMBERS, "dim")] if group in harmful else say(group, "key")
            )

        def row(entry: ActionRow) -> tuple[Line, Row]:
            return heading(entry.offer.group), lambda width, _: fit(entry.row(labels, width), width)

        self.rows.set_rows(map(row, listed), order.index(min(order)) if order else 0)
        self.redraw()

    def _details(self, width: int) -> list[Line]:
        if (entry := self.current) is None:
            return [say(" No action matches.", "dim")]
        offer, half = entry.offer, width // 2 if width >= 68 else width
        about = [say(offer.label, "title"), say(offer.cost, "warn"), say(offer.source.rule, "faint")]
        left = [*wrap(joined(part for part in about if part[0].text), half - 1, 2), *wrap(say(offer.help), half - 1)]
        if entry.draft is None:
            return [*left, *wrap(say(f"Not now: {offer.blocked}.", "bad"), width)]
        odds = entry.draft.lines(min(50, width - half - 2) if half < width else width, walk=True)
        if half == width:
            return [*odds[1:], *left] if entry.draft.harm else [*left, *odds[1:]]
        return beside(left, half, odds if entry.draft.aimed_at else odds[1:])

    def on_mount(self) -> None:
        self._list()

    def on_resize(self) -> None:
        self._list(self.current.offer if self.current else None)

    def on_input_changed(self) -> None:
        self._list()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    async def action_move(self, action: str) -> None:
        await self.rows.run_action(action)

    def action_retarget(self, way: int) -> None:
        if self.target:
            self.target = cycled(self.situation.enemies, self.target, way)
            self.entries = action_rows(self.situation, self.target)
            self._list(self.current.offer if self.current else None)

    def action_answer(self) -> None:
        if self.current and self.current.draft:
            self.close(self.current)
