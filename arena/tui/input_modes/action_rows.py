"""Every action of a turn as a row of a list, with attacks set side by side against one target."""

from functools import cached_property

from arena.engine.actions.action import Purpose
from arena.engine.actions.decision import Offer
from arena.engine.actions.forecast import Edge
from arena.engine.actions.slots import SlotKind
from arena.tui.input_modes.draft import Draft, aim
from arena.tui.input_modes.mode import Mode, Reply
from arena.tui.input_modes.pickers import advance
from arena.tui.input_modes.situation import Situation
from arena.tui.render.lines import Line, Span, fit, percent, say
from arena.tui.render.odds import effect_words
from arena.tui.render.themes import local_words

_ENEMIES_TRIED = 6
NUMBERS = "  hit   avg fells  "


class ActionRow:
    """One offer in the list of actions."""

    def __init__(self, situation: Situation, offer: Offer, target: str | None) -> None:
        self.situation, self.offer, self.target = situation, offer, target

    @cached_property
    def aimed(self) -> Draft | None:
        """Against the list's target, walking first if it must."""
        hostile = self.offer.purpose in (Purpose.ATTACK, Purpose.CONTROL)
        return aim(self.situation, self.offer, self.target) if hostile and self.target else None

    @cached_property
    def draft(self) -> Draft | None:
        """Some way to use it in this turn."""
        if self.aimed or not self.offer.blocked:
            return self.aimed or Draft(self.situation, self.offer)
        others = (aim(self.situation, self.offer, who) for who in self.situation.enemies[:_ENEMIES_TRIED])
        return next(filter(None, others), None) if self.offer.source.span else None

    def rank(self, typed: str) -> int | None:
        """How well it answers what was typed: 0 is best, None not at all."""
        offer, words = self.offer, typed.casefold().split()
        label = offer.label.casefold()
        texts = (label, f"{label} {offer.action} {offer.group}".casefold(), f"{label} {offer.help}".casefold())
        if label.startswith(typed.casefold().strip()):
            return 0
        return next((rank for rank, text in enumerate(texts, 1) if all(word in text for word in words)), None)

    def row(self, label_width: int, width: int) -> Line:
        label = fit(say(self.offer.label, "" if self.draft else "faint"), label_width)
        if self.draft is None:
            return [*label, Span(f"  no: {self.offer.blocked}", "faint")]
        if self.aimed is None:
            return [*label, Span(f"  {self.offer.help}", "dim")]
        if (harm := self.aimed.harm) is None:
            forecast = self.aimed.forecast
            onto = (one for one in forecast.effects if getattr(one, "target", None) == self.target)
            outcome = next(filter(None, (effect_words(one, self.situation.actor, brief=True) for one in onto)), "")
            outcome = local_words(self.situation.picture.theme, outcome or next(iter(forecast.notes), ""))
            lead = [Span(f"  {outcome}", "title"), Span(" ·", "dim")] if outcome else say(" ")
            return [*label, *lead, Span(f" {self.offer.help}", "dim")]
        harm = next((one for one in self.aimed.forecast.harms if one.target == self.target), harm)
        numbers = f"{percent(harm.odds.hit):>5}{harm.odds.mean:6.1f}{percent(harm.defeat):>6}"
        checks, actor = ", ".join(map(str, self.aimed.forecast.checks)), self.situation.actor
        edges = (one for one in self.aimed.forecast.effects if isinstance(one, Edge))
        prices = [effect_words(one, actor) for one in edges if one.target == actor]
        walk = f"walk {len(self.aimed.walk.forecast.path)}" if self.aimed.walk else ""
        told = " · ".join(filter(None, [walk, *prices, checks, self.offer.help]))
        warned = Span("!" if self.aimed.warning else " ", "bad")
        return fit([*label, Span(numbers, "title"), warned, Span(f" {told}", "dim")], width)

    def take(self, mode: Mode) -> Reply:
        """On to its first picker, or its orders if it has nothing to pick."""
        if self.draft is None:
            return f"{self.offer.label}: {self.offer.blocked}."
        if self.aimed:
            self.situation.last_choices.target = self.target
        slot = self.offer.slot()
        if slot is not None and slot.kind is SlotKind.CREATURE:
            return advance(mode, Draft(self.situation, self.offer, intended=self.draft.intended))
        return advance(mode, self.draft)  # With the walk, if the odds that were listed are those after one.


def action_rows(situation: Situation, target: str | None) -> list[ActionRow]:
    """Grouped. Groups with nothing to take come last, as do such entries within a group."""
    entries = [ActionRow(situation, offer, target) for offer in situation.offers]
    groups = list(dict.fromkeys(entry.offer.group for entry in entries))
    usable = {entry.offer.group for entry in entries if entry.draft}
    groups.sort(key=lambda group: (group not in usable, group == entries[-1].offer.group))
    return sorted(entries, key=lambda entry: (groups.index(entry.offer.group), entry.draft is None))
