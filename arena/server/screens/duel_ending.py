"""The end of a duel: the ordinary ending, with the new rating and an offer of a rematch."""

from collections.abc import Iterator, Sequence

from arena.play.duel.session import DuelSession
from arena.server.challenges import Challenges
from arena.server.duels import PHRASES
from arena.server.screens.events import OpenDuel
from arena.tui.keys import bind
from arena.tui.render.lines import Line, centred, say
from arena.tui.screens.base import KeyHint
from arena.tui.screens.dialogs import ChoiceDialog
from arena.tui.screens.ending import EndingScreen


class DuelEndingScreen(EndingScreen):
    """Once it is shown, the duel is among the player's replays."""

    BINDINGS = [bind("concede", "talk")]

    def __init__(self, challenges: Challenges, session: DuelSession) -> None:
        super().__init__(session.fight, True, None, False)
        self._challenges, self._duels, self._session = challenges, challenges.duels, session
        self.duel, self.viewer = session.duel, session.viewer

    def on_mount(self) -> None:
        with self.updating():
            self._duels.put_away(self._session)

    def on_duels_changed(self) -> None:
        self.redraw_text()

    def header(self, width: int) -> Sequence[Line]:
        return [*super().header(width), *(centred(line, width) for line in self._news())]

    def _news(self) -> Iterator[Line]:
        other = self._duels.other(self.duel)
        if self.duel.rated and (rating := self._duels.ladder.ratings().get(self._duels.player)):
            yield say(f"Your rating: {rating.points} ({rating.change:+})")
        if self._challenges.rematch_offer(self.duel):
            yield say(f"{other.name} offers a rematch.", "key")
        elif other.player in self._challenges.own():
            yield say(f"Waiting for {other.name} to take the rematch…", "dim")

    def key_hints(self) -> list[KeyHint]:
        *hints, leave = (hint for hint in super().key_hints() if hint[0] != "rematch")
        return [("rematch", "rematch"), *hints, ("concede", "talk"), leave]

    def action_rematch(self) -> None:
        if duel := self._challenges.rematch(self.duel):
            self.post_message(OpenDuel(duel.id))

    def action_talk(self) -> None:
        dialog = ChoiceDialog("Say:", "say it", [*reversed(PHRASES)])
        self.open(dialog, lambda phrase: self._duels.say(self.duel, phrase) if phrase else None)
