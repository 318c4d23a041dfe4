"""The card that says what is different about a ruleset, the first time that it is played."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

from arena.engine.rules.registry import load_ruleset
from arena.engine.rules.ruleset import Ruleset
from arena.tui.canvas import Hint
from arena.tui.render.lines import Line, Span, say, wrap
from arena.tui.screens.page import PageScreen

if TYPE_CHECKING:
    from arena.tui.app import ArenaApp


def card_lines(rules: Ruleset, width: int, spaced: bool = False) -> Iterator[Line]:
    yield from wrap(say(rules.summary, "title"), width)
    for point in rules.card:
        yield from [()] * spaced
        yield from wrap([Span("◆ ", "key"), Span(point)], width, 2)


class CardScreen(PageScreen):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__(f"New to you: {rules.name}", self._text)
        self.rules = rules

    def _text(self, width: int) -> list[Line]:
        keys, spaced = self.game.keymap, width >= 60
        again = f"In a fight, {keys.label('goals')} shows this again and {keys.label('rulebook')} opens the rulebook."
        return [*[()] * spaced, *card_lines(self.rules, width, spaced), (), *wrap(say(again, "dim"), width)]

    def keys(self) -> list[Hint]:
        return [("confirm", "fight"), *super().keys()[1:]]

    def click(self, link: Hashable, x: int, y: int) -> None:
        super().click("cancel" if link == "confirm" else link, x, y)


def card_for(game: ArenaApp, ruleset: str) -> CardScreen | None:
    """None if it has been shown before. From now on it counts as shown."""
    rules = load_ruleset(ruleset)
    if ruleset in game.settings.cards_seen or not rules.card:
        return None
    game.change_settings(cards_seen=(*game.settings.cards_seen, ruleset))
    return CardScreen(rules)
