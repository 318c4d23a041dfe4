"""The card that says what is different about a ruleset, the first time that it is played."""

from collections.abc import Iterator

from textual.app import ComposeResult

from arena.engine.rules.ruleset import Ruleset
from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, say, wrap
from arena.tui.screens.page import ScrollingScreen
from arena.tui.widgets.controls import Scroller
from arena.tui.widgets.text_view import TextView


def card_lines(rules: Ruleset, width: int, spaced: bool = False) -> Iterator[Line]:
    yield from wrap(say(rules.summary, "title"), width)
    for point in rules.card:
        if spaced:
            yield ()
        yield from wrap([Span("◆ ", "key"), Span(point)], width, 2)


class CardScreen(ScrollingScreen[bool]):
    """Shown over a fight before anything moves. Dismissed with True to fight; from then on it counts as seen."""

    BINDINGS = [bind("confirm", "fight", "fight")]

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self.rules, self.heading = rules, f"New to you: {rules.name}"

    def compose_body(self) -> ComposeResult:
        yield Scroller(TextView(self._text, id="page"))

    def _text(self, width: int) -> list[Line]:
        keys = self.game.keymap
        again = f"In a fight, {keys.label('goals')} shows this again and {keys.label('rulebook')} opens the rulebook."
        return [*card_lines(self.rules, width, spaced=width >= 60), (), say(again, "dim")]

    def action_fight(self) -> None:
        self.game.change_settings(cards_seen=(*self.game.settings.cards_seen, self.rules.name))
        self.close(True)
