"""Offers of a duel: to one player, to anyone, or to whoever is given a code."""

import secrets
import time

import attrs

from arena.engine.errors import ArenaError
from arena.play.duel.record import SEATS, Duel, Duellist, DuelTerms
from arena.server.duels import Duels
from arena.server.login import Login
from arena.server.messages import Message, send
from arena.server.player_lock import online_players
from arena.server.players import format_code, new_code
from arena.storage.shared_file import SharedFile

ANYONE, BY_CODE = "anyone", "code"
PER_MINUTE = 5
_DAY = 24 * 3600


@attrs.frozen
class Challenge:
    """It stands for a day. One with a clock can be taken only while its maker is online."""

    code: str
    by: Duellist
    to: str
    """A player, ANYONE or BY_CODE."""
    terms: DuelTerms
    seat: int | None
    """Its maker's. None leaves that to chance."""
    made: float
    rematch_of: str = ""


@attrs.frozen
class _Board:
    challenges: tuple[Challenge, ...] = ()
    recent: tuple[tuple[str, float], ...] = ()
    """Who made a challenge in the last minute, and when."""


class Challenges:
    """The server's challenges, as one player sees them."""

    def __init__(self, login: Login) -> None:
        self._login, self._players = login, login.players
        self._file = SharedFile(login.data / "challenges.json", "challenges", _Board)
        self.duels = Duels(login.players, login.player)

    @property
    def _me(self) -> Duellist:
        login = self._login
        return Duellist(login.player, self._players.name(login.player), login.fingerprint is None)

    def _board(self) -> _Board:
        board, now = self._file.read() or _Board(), time.time()
        standing = tuple(one for one in board.challenges if one.made > now - _DAY)
        return _Board(standing, tuple(one for one in board.recent if one[1] > now - 60))

    def own(self) -> dict[str, Challenge]:
        """By whom they are to."""
        return {one.to: one for one in self._board().challenges if one.by.player == self._login.player}

    def incoming(self) -> list[Challenge]:
        """Those that this player could take now, the personal ones first."""
        offered = [one for one in self._board().challenges if one.to in (self._login.player, ANYONE)]
        takeable = (attrs.evolve(one, by=self._renamed(one.by)) for one in offered if self._obstacle(one) is None)
        return sorted(takeable, key=lambda one: one.to == ANYONE)

    def _renamed(self, duellist: Duellist) -> Duellist:
        """A name that its player has since given up may now be another's."""
        return attrs.evolve(duellist, name=self._players.name(duellist.player))

    def others_online(self) -> list[str]:
        return [one for one in online_players(self._players) if one != self._login.player]

    def make(self, to: str, terms: DuelTerms, seat: int | None = None, rematch_of: str = "") -> Challenge:
        """It takes the place of an earlier one to the same."""
        me, personal = self._me, to not in (ANYONE, BY_CODE)
        if personal and me.player in self.duels.of(to).listed.refused:
            raise ArenaError(f"{self._players.name(to)} takes no challenges from you")
        self.duels.check_room("your")
        maker = self._login.profile.address if me.guest else me.player  # A guest is someone new at each login.
        challenge = Challenge(new_code(), me, to, terms, seat, time.time(), rematch_of)
        with self._file.locked():
            board = self._board()
            if sum(who == maker for who, _ in board.recent) >= PER_MINUTE:
                raise ArenaError(f"{PER_MINUTE} challenges a minute is the limit: wait a little")
            kept = (one for one in board.challenges if (one.by.player, one.to) != (me.player, to))
            self._file.write(_Board((*kept, challenge), (*board.recent, (maker, challenge.made))))
        if personal:
            text = (
                f"{me.name} offers a rematch." if rematch_of else f"{me.name} challenges you. See Duel, on the title."
            )
            send(self._players, to, Message("duel changed", text, rematch_of))
        return challenge

    def remove(self, challenge: Challenge) -> None:
        """Withdraw one's own, or decline another's."""
        with self._file.locked():
            board = self._board()
            kept = tuple(one for one in board.challenges if one.code != challenge.code)
            self._file.write(attrs.evolve(board, challenges=kept))
        if challenge.to == self._login.player:
            send(self._players, challenge.by.player, Message("duel changed", f"{self._me.name} declines."))

    def accept(self, code: str) -> Duel:
        """No one can watch two clocks, so a duel with one ends both players' other such challenges."""
        with self._file.locked():
            board, code = self._board(), format_code(code)
            taken = next((one for one in board.challenges if one.code == code), None)
            if taken is None or taken.to not in (self._login.player, ANYONE, BY_CODE):
                raise ArenaError("there is no such challenge: it may have been taken or withdrawn")
            if why := self._obstacle(taken):
                raise ArenaError(why)
            self.duels.check_room("your")
            self.duels.of(taken.by.player).check_room(f"{taken.by.name}'s")
            busy = (taken.by.player, self._login.player) if taken.terms.clock else ()
            kept = (one for one in board.challenges if one != taken and not (one.terms.clock and one.by.player in busy))
            self._file.write(attrs.evolve(board, challenges=tuple(kept)))
            maker = self._renamed(taken.by)
            first = (secrets.choice(SEATS) if taken.seat is None else taken.seat) == 0
            return self.duels.begin(taken.terms, (maker, self._me) if first else (self._me, maker))

    def rematch_offer(self, duel: Duel) -> Challenge | None:
        return next((one for one in self.incoming() if one.rematch_of == duel.id), None)

    def rematch(self, duel: Duel) -> Duel | None:
        """Take the other's offer of a rematch, with sides swapped, or else make one."""
        if offer := self.rematch_offer(duel):
            return self.accept(offer.code)
        self.make(self.duels.other(duel).player, duel.terms, 1 - duel.seat_of(self._login.player), duel.id)
        return None

    def _obstacle(self, challenge: Challenge) -> str | None:
        maker, me = challenge.by, self._login.player
        if maker.player == me:
            return "that is your own challenge: give its code to a friend"
        if maker.player in self.duels.listed.refused or me in self.duels.of(maker.player).listed.refused:
            return "one of you has refused the other for good"
        if challenge.terms.clock and not send(self._players, maker.player):
            return f"that duel has a clock, and {maker.name} is not online"
        return None
