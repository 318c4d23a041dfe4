"""The card that says what is different about a ruleset, the first time that it is played."""

from collections.abc import Iterator

from arena.engine.rules.registry import load_ruleset
from arena.engine.rules.ruleset import Ruleset
from arena.tui.render.lines import Line, Span, say, wrap
from arena.tui.screens.base import KeyHint
from arena.tui.screens.base_app import BaseApp
from arena.tui.screens.page import PageScreen


def card_lines(rules: Ruleset, width: int, spaced: bool = False) -> Iterator[Line]:
    yield from wrap(say(rules.summary, "title"), width)
    for point in rules.card:
        if spaced:
            yield ()
        yield from wrap([Span("◆ ", "key"), Span(point)], width, 2)


class CardScreen(PageScreen):
    """Shown over a fight before anything moves."""

    def __init__(self, rules: Ruleset) -> None:
        super().__init__(f"New to you: {rules.name}", lambda width: self._text(rules, width))

    def _text(self, rules: Ruleset, width: int) -> list[Line]:
        keys = self.game.keymap
        again = f"In a fight, {keys.label('goals')} shows this again and {keys.label('rulebook')} opens the rulebook."
        return [*card_lines(rules, width, spaced=width >= 60), (), say(again, "dim")]

    def key_hints(self) -> list[KeyHint]:
        return [("confirm", "fight"), *super().key_hints()[1:]]


def card_for(game: BaseApp, ruleset: str) -> CardScreen | None:
    """None if it has been shown before. From now on it counts as shown."""
    rules = load_ruleset(ruleset)
    if ruleset in game.settings.cards_seen or not rules.card:
        return None
    game.change_settings(cards_seen=(*game.settings.cards_seen, ruleset))
    return CardScreen(rules)
