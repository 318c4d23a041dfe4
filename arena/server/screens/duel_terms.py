"""Choosing the terms of one's challenges, and putting terms into words."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from arena.engine.rules.registry import load_ruleset
from arena.play.duel.record import DuelTerms, TimeControl
from arena.play.duel.setup import scenarios_for, teams_of
from arena.scenario.model.creature import FIRST_RULESET, working_rulesets
from arena.tui.render.lines import Line, Span, wrap_all
from arena.tui.render.preview import Preview
from arena.tui.render.text import fact, paragraphs
from arena.tui.screens.menu import MenuItem, MenuScreen, next_value
from arena.tui.screens.ruleset_card import card_lines

_CLOCKS = (TimeControl(3, 20), TimeControl(10, 45), TimeControl(20, 90), None)
_DRAFT = "You pick your parties in turn, to an equal budget, and fight on a new map that is the same from either end."
_CLOCK = (
    "The time for all your choices, and what each new round adds. Run out, and you lose. It stands still while"
    " neither of you has the duel open.\n\nWithout one, a game can last for days: the title says when it is your turn."
)


@attrs.define
class Proposal:
    """What a player's next challenge will offer."""

    terms: DuelTerms = attrs.field(factory=lambda: DuelTerms(FIRST_RULESET, clock=_CLOCKS[1]))
    seat: int | None = None


def terms_lines(terms: DuelTerms, seat: int | None) -> Iterator[Line]:
    """`seat` is the reader's."""
    yield fact("Rules", Span(terms.ruleset))
    yield fact("Fight", Span(_fight(terms)))
    yield fact("Your side", Span("together, against the AI" if terms.together else _side(terms, seat)))
    yield fact("Clock", Span(f"{terms.clock} a round" if terms.clock else "none"))


def _fight(terms: DuelTerms) -> str:
    scenario = scenarios_for(terms).get(terms.scenario) if terms.scenario else None
    return scenario.title if scenario else terms.scenario or "drafted parties"


def _side(terms: DuelTerms, seat: int | None) -> str:
    if seat is None:
        return "by chance"
    return teams_of(terms)[seat] if terms.scenario else ("first pick", "second pick")[seat]


class DuelTermsScreen(MenuScreen[None]):
    """A form that changes a Proposal in place."""

    DEFAULT_CLASSES = "wide-list"
    heading, back_label = "The terms of your challenges", "done"

    def __init__(self, proposal: Proposal) -> None:
        super().__init__()
        self._proposal = proposal

    def items(self) -> Sequence[MenuItem]:
        terms, seat = self._proposal.terms, self._proposal.seat

        def row(label: str, page: Any, value: str, field: str, values: Sequence[object]) -> MenuItem:
            def change(way: int) -> None:
                self._change(**{field: next_value(values, getattr(terms, field), way)})

            return MenuItem(label, page, value=value, change=change)

        rules = load_ruleset(terms.ruleset)
        play = "Fight each other, or share one side against the AI, with its heroes split between you."
        items = [
            row("Ruleset", lambda width, _: card_lines(rules, width), terms.ruleset, "ruleset", working_rulesets()),
            row("Fight", self._fight_page, _fight(terms), "scenario", ["", *scenarios_for(terms)]),
            row("Play", play, "together" if terms.together else "as rivals", "together", [False, True]),
        ]
        if not terms.together:
            items.append(MenuItem("Your side", self._fight_page, value=_side(terms, seat), change=self._change_seat))
            items.append(row("Clock", _CLOCK, str(terms.clock or "none"), "clock", _CLOCKS))
        return items

    def _change(self, **changes: Any) -> None:
        terms = attrs.evolve(self._proposal.terms, **changes)
        if "together" in changes:
            terms = attrs.evolve(terms, clock=None if terms.together else Proposal().terms.clock)
        self._proposal.terms = terms if terms.scenario in scenarios_for(terms) else attrs.evolve(terms, scenario="")

    def _change_seat(self, way: int) -> None:
        self._proposal.seat = next_value([None, 0, 1], self._proposal.seat, way)

    def _fight_page(self, width: int, room: int) -> Sequence[Line]:
        terms = self._proposal.terms
        if not terms.scenario:
            return paragraphs(_DRAFT)
        setup = scenarios_for(terms)[terms.scenario].setup(terms.ruleset)
        preview = Preview(setup, teams_of(terms)[self._proposal.seat or 0])
        return preview.under(wrap_all([preview.goals(), *preview.sides()], width), width, room)
