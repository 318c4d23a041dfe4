"""Where duels are offered, taken and gone back to."""

from collections.abc import Iterator, Sequence
from functools import partial

from arena.play.duel.record import Duel
from arena.server.challenges import ANYONE, BY_CODE, Challenge, Challenges
from arena.server.ladder import Rating
from arena.server.screens.code import CodeScreen
from arena.server.screens.duel_terms import DuelTermsScreen, Proposal, terms_lines
from arena.server.screens.events import OpenDuel
from arena.server.screens.leaderboard import LadderScreen
from arena.server.screens.live_menu import LiveMenu
from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, say, spread, text_of
from arena.tui.render.text import fact
from arena.tui.screens.base import KeyHint
from arena.tui.screens.dialogs import ChoiceDialog
from arena.tui.screens.menu import MenuItem

_DECLINE, _REFUSE, _ALLOW = "Decline this challenge", "Refuse their challenges for good", "Allow their challenges again"


class DuelMenuScreen(LiveMenu):
    """What waits for the player comes first, then whom they could challenge."""

    BINDINGS = [bind("house rules", "change_terms", "terms"), bind("delete", "refuse")]

    def __init__(self, challenges: Challenges, proposal: Proposal) -> None:
        super().__init__()
        self._challenges, self._duels, self._proposal = challenges, challenges.duels, proposal
        self._ratings = self._duels.ladder.ratings()
        self._players: dict[str, str] = {}
        """Whom each row with a name is about."""

    def header(self, width: int) -> Sequence[Line]:
        you = f"You are {self._duels.players.name(self._duels.player)}"
        return [spread(say("Duel", "title"), say(you, "dim"), width)]

    def key_hints(self) -> list[KeyHint]:
        *hints, back = super().key_hints()
        return [*hints, ("delete", "refuse"), back] if self._player else [*hints, back]

    def on_screen_resume(self) -> None:
        self._ratings = self._duels.ladder.ratings()

    @property
    def _player(self) -> str | None:
        return self._players.get(text_of(self.item.label)) if self.item and self.item.section != "Or" else None

    def read_items(self) -> Sequence[MenuItem]:
        challenges, incoming = self._challenges, self._challenges.incoming()
        online = {self._duels.players.name(one): one for one in challenges.others_online()}
        self._players = online | {one.by.name: one.by.player for one in incoming}
        refused, own = self._duels.listed.refused, challenges.own()
        proposed = list(terms_lines(self._proposal.terms, self._proposal.seat))
        items = [*map(self._duel_item, self._duels.all()), *map(self._incoming_item, incoming)]
        for name, player in sorted(online.items(), key=lambda one: one[0].casefold()):
            about = [say(name, "title"), self._rating(player)]
            if player in refused:
                items.append(MenuItem(name, about, value=say("refused", "dim"), section="Challenge"))
            else:
                items.append(self._offer_item(name, player, own.get(player), about, "Challenge"))
        by_code = [say("Get a code for a friend, who enters it here.")]
        if BY_CODE in own:
            by_code = [say("Your friend enters this under Duel:"), say(f"  {own[BY_CODE].code}", "key")]
        return [
            *items,
            self._offer_item("Open challenge", ANYONE, own.get(ANYONE), [say("The first to take it plays you.")], "Or"),
            self._offer_item("Invite by code", BY_CODE, own.get(BY_CODE), by_code, "Or"),
            MenuItem("Enter a code", "Join the friend who gave you a code.", self._ask_for_code, section="Or"),
            MenuItem("Terms", proposed, self.action_change_terms, "change", section="Or"),
            MenuItem("Ladder", [self._rating(self._duels.player)], self._show_ladder, section="Or"),
        ]

    def _rating(self, player: str) -> Line:
        rating = self._ratings.get(player, Rating())
        return fact("Rating", Span(f"{rating.points} ({rating.tally})" if player in self._ratings else "none yet"))

    def _duel_item(self, duel: Duel) -> MenuItem:
        state = say("your turn", "key") if self._duels.awaited_in(duel) else say("their turn", "dim")
        page = [say(duel.title, "title"), *terms_lines(duel.terms, duel.seat_of(self._duels.player))]
        page.append(fact("Round", Span(str(duel.round or "not begun"))))
        label = f"{'with' if duel.terms.together else 'v'} {self._duels.other(duel).name}"
        go_on = partial(self.post_message, OpenDuel(duel.id))
        return MenuItem(label, page, go_on, "open", say("over", "key") if duel.outcome else state, section="Your duels")

    def _incoming_item(self, challenge: Challenge) -> MenuItem:
        def page(width: int, room: int) -> Iterator[Line]:
            yield say(challenge.by.name, "title")
            yield say("A guest, so the duel is not rated.", "dim") if challenge.by.guest else self._rating(maker)
            yield ()
            yield from terms_lines(challenge.terms, None if challenge.seat is None else 1 - challenge.seat)

        maker, section = challenge.by.player, "Open challenges" if challenge.to == ANYONE else "Challenging you"
        accept = partial(self._accept, challenge.code)
        return MenuItem(challenge.by.name, page, accept, "accept", challenge.terms.ruleset, section=section)

    def _offer_item(self, label: str, to: str, made: Challenge | None, about: Sequence[Line], section: str) -> MenuItem:
        terms, seat = (made.terms, made.seat) if made else (self._proposal.terms, self._proposal.seat)
        page = [*about, (), *terms_lines(terms, seat)]
        if made:
            withdraw = partial(self._challenges.remove, made)
            return MenuItem(label, page, withdraw, "withdraw", say("waiting", "key"), section=section)
        return MenuItem(label, page, partial(self._challenges.make, to, terms, seat), "challenge", section=section)

    def _accept(self, code: str) -> None:
        self.post_message(OpenDuel(self._challenges.accept(code).id))

    def _ask_for_code(self) -> None:
        screen = CodeScreen("The code that your friend was shown:", self._challenges.accept)
        self.open(screen, lambda duel: duel and self.post_message(OpenDuel(duel.id)))

    def _show_ladder(self) -> None:
        self.open(LadderScreen(self._duels))

    def action_change_terms(self) -> None:
        self.open(DuelTermsScreen(self._proposal))

    def action_refuse(self) -> None:
        if (player := self._player) is None:
            return
        personal = [one for one in self._challenges.incoming() if one.by.player == player and one.to != ANYONE]

        def answered(answer: str | None) -> None:
            for challenge in personal if answer else ():
                self._challenges.remove(challenge)
            if answer in (_REFUSE, _ALLOW):
                self._duels.set_refused(player, answer == _REFUSE)

        answers = [_ALLOW] if player in self._duels.listed.refused else [_DECLINE, _REFUSE] if personal else [_REFUSE]
        self.open(ChoiceDialog(self._duels.players.name(player), "do it", answers), answered)
