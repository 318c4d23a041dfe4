"""One player's duels on a server: beginning them, opening them, telling the other player, and putting them away."""

import time
from contextlib import suppress
from math import inf

import attrs

from arena.engine.errors import ArenaError
from arena.play.duel import draft
from arena.play.duel.files import DuelFiles
from arena.play.duel.record import Duel, Duellist, DuelTerms
from arena.play.duel.session import DuelSession
from arena.play.duel.setup import new_duel
from arena.scenario.model.creature import CreatureSpec
from arena.server.ladder import Ladder
from arena.server.messages import Message, send
from arena.server.players import Players
from arena.storage.files import cause, write_atomically
from arena.storage.shared_file import SharedFile

MOST_DUELS = 10
PHRASES = ("Good luck!", "Well played.", "Ouch!", "Back in a minute.", "Thanks.", "Good game.")
_PHRASE_INTERVAL = 5


@attrs.frozen
class DuelList:
    """A player's own file about duels."""

    duels: tuple[str, ...] = ()
    """Those that they have not yet seen end."""
    open: str = ""
    """The one on their screen, which a new connection goes back to."""
    refused: tuple[str, ...] = ()
    """The players whose challenges they never want."""


class Duels:
    """As one player sees them."""

    def __init__(self, players: Players, player: str) -> None:
        self.players, self.player, self.ladder = players, player, Ladder(players.data)
        self._file = SharedFile(players.home(player).folder / "duels.json", "duels", DuelList)
        self._last_phrase = -inf

    @property
    def listed(self) -> DuelList:
        return self._file.read() or DuelList()

    def of(self, player: str) -> "Duels":
        return Duels(self.players, player)

    def files(self, duel_id: str) -> DuelFiles:
        return DuelFiles(self.players.data / "duels", duel_id)

    def all(self) -> list[Duel]:
        """Those that wait for this player first."""
        duels = filter(None, (self.files(duel_id).read() for duel_id in self.listed.duels))
        return sorted(duels, key=lambda duel: not self.awaited_in(duel))

    def on_screen(self) -> Duel | None:
        """The duel that the player has open, or had when they were cut off."""
        listed = self.listed
        return self.files(listed.open).read() if listed.open in listed.duels else None

    def awaited_in(self, duel: Duel) -> bool:
        """It is their turn, or there is a fight to open or a result to see."""
        seat = duel.seat_of(self.player)
        return duel.waiting_for in (None, seat) or (draft.picker(duel) is None and seat not in duel.joined)

    def other(self, duel: Duel) -> Duellist:
        return duel.players[1 - duel.seat_of(self.player)]

    def mark_open(self, duel_id: str) -> None:
        if self.listed.open != duel_id:
            with suppress(ArenaError), self._file.locked():  # The duel is still on the title.
                self._file.write(attrs.evolve(self.listed, open=duel_id))

    def set_refused(self, player: str, refused: bool) -> None:
        with self._file.locked():
            others = tuple(one for one in self.listed.refused if one != player)
            self._file.write(attrs.evolve(self.listed, refused=(*others, player) if refused else others))

    def check_room(self, whose: str) -> None:
        if len(self.all()) >= MOST_DUELS:
            raise ArenaError(f"one of {whose} duels must end first: {MOST_DUELS} at once is the limit")
        if self.players.home(self.player).full:
            raise ArenaError(f"some of {whose} saves must be deleted first: they fill a player's share of the disk")

    def begin(self, terms: DuelTerms, players: tuple[Duellist, Duellist]) -> Duel:
        duel = new_duel(terms, players)
        self.files(duel.id).write(duel)
        for one in players:
            self.of(one.player)._list(duel.id, listed=True)
        self._tell(duel, Message("duel began", f"Your duel with {self._name(duel)} has begun.", duel.id))
        return duel

    def pick(self, duel_id: str, creature: CreatureSpec) -> None:
        files = self.files(duel_id)
        with files.locked() as before:
            files.write(duel := draft.with_pick(before, before.seat_of(self.player), creature))
        self._changed(before, duel)

    def call_off(self, duel_id: str) -> None:
        """It is as if the duel had never been. That can be done until the other player has opened the fight."""
        files = self.files(duel_id)
        with files.locked() as duel:
            if 1 - duel.seat_of(self.player) in duel.joined:
                raise ArenaError("the fight has begun: it can now only be resigned")
            files.delete()
        self._tell(duel, Message("duel changed", f"{self._name(duel)} has called the duel off."))

    def session(self, duel_id: str) -> DuelSession:
        return DuelSession(self.files(duel_id), self.player, self._changed)

    def say(self, duel: Duel, phrase: str) -> None:
        other = self.other(duel)
        if time.monotonic() < self._last_phrase + _PHRASE_INTERVAL:
            raise ArenaError(f"one phrase every {_PHRASE_INTERVAL} seconds is the limit")
        self._last_phrase = time.monotonic()
        heard = self.player not in self.of(other.player).listed.refused
        if not send(self.players, other.player, Message("phrase", f"{self._name(duel)}: {phrase}") if heard else None):
            raise ArenaError(f"{other.name} is not online")

    def put_away(self, session: DuelSession) -> None:
        """Make a finished duel's save one of the player's own replays. The second to do so removes the duel."""
        files, copy = self.files(session.duel.id), self.players.home(self.player).saves / session.fight.path.name
        with files.locked() as duel:
            self.ladder.rate(duel)  # A kill may have come before it was rated.
            try:
                write_atomically(copy, files.save.read_bytes())
            except OSError as error:
                raise ArenaError(f"the duel's replay cannot be kept just now: {cause(error)}") from error
            session.fight.path = copy
            self._list(duel.id, listed=False)
            if duel.id not in self.of(self.other(duel).player).listed.duels:
                files.delete()

    def _list(self, duel_id: str, *, listed: bool) -> None:
        with self._file.locked():
            others = tuple(duel.id for duel in self.all() if duel.id != duel_id)
            self._file.write(attrs.evolve(self.listed, duels=(*others, duel_id) if listed else others))

    def _name(self, duel: Duel) -> str:
        return duel.players[duel.seat_of(self.player)].name

    def _tell(self, duel: Duel, message: Message) -> None:
        send(self.players, self.other(duel).player, message)

    def _changed(self, before: Duel, duel: Duel) -> None:
        """The words are shown only to one who is not looking at the duel."""
        self.ladder.rate(duel)
        text, theirs = "", 1 - duel.seat_of(self.player)
        if duel.outcome is not None:
            text = f"Your duel with {self._name(duel)} is over."
        elif duel.waiting_for == theirs != before.waiting_for:
            text = f"It is your turn in the duel with {self._name(duel)}."
        self._tell(duel, Message("duel changed", text, duel.id))
