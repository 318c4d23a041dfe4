"""Picking a duel's parties in turn."""

from collections.abc import Sequence
from functools import partial

from arena.engine.rules.registry import load_ruleset
from arena.play.duel import draft
from arena.play.duel.record import Duel
from arena.scenario.generate.random_sides import might_of
from arena.server.duels import Duels
from arena.server.screens.events import OpenDuel
from arena.server.screens.live_menu import LiveMenu
from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, fit, say, spread
from arena.tui.screens.menu import MenuItem
from arena.tui.screens.menus.bestiary import creature_page, name_of, section_of


class DraftScreen(LiveMenu):
    """It gives way to the fight when neither can afford anyone more."""

    BINDINGS = [bind("delete", "call_off", "call it off")]
    DEFAULT_CLASSES = ""
    back_label = "later"

    def __init__(self, duels: Duels, duel: Duel) -> None:
        super().__init__()
        self._duels, self.duel, self._seat = duels, duel, duel.seat_of(duels.player)
        self._rules = load_ruleset(duel.terms.ruleset)

    def header(self, width: int) -> Sequence[Line]:
        duel = self.duel
        own_pick = duel.waiting_for == self._seat
        state = say("Your pick", "key") if own_pick else say(f"{self._duels.other(duel).name} is picking…", "dim")
        lines = [spread(state, say("First picks stand in front", "dim") if width > 60 else (), width)]
        for seat, role in ((self._seat, "ally"), (1 - self._seat, "title")):
            party = draft.party(duel, seat)
            left = f" ({draft.budget(duel) - might_of(party):g} to spend): "
            names = ", ".join(map(name_of, party)) or "nobody yet"
            lines.append(fit([Span(duel.players[seat].name, role), Span(left, "dim"), Span(names)], width))
        return lines

    def read_items(self) -> Sequence[MenuItem]:
        return [
            MenuItem(
                say(name_of(one), "faint" if draft.refusal(self.duel, self._seat, one) else ""),
                partial(creature_page, one, self._rules),
                partial(self._duels.pick, self.duel.id, one),
                "pick",
                say(f"costs {one.might:g}", "dim"),
                section=section_of(one),
            )
            for one in draft.pool(self.duel)
        ]

    def outdated(self) -> bool:
        return self._duels.files(self.duel.id).read() != self.duel

    def redraw(self) -> None:
        duel = self._duels.files(self.duel.id).read()
        if duel is None:
            self.call_later(self.close)
        elif draft.picker(duel) is None:
            self.post_message(OpenDuel(duel.id))
        self.duel = duel or self.duel
        super().redraw()

    def action_call_off(self) -> None:
        self.confirm(
            "Call the duel off? It counts for no one.", "call it off", partial(self._duels.call_off, self.duel.id)
        )
