"""What a host does to keep order. It all goes through the data folder, so it needs the server's machine."""

import time
from contextlib import suppress
from pathlib import Path

import attrs

from arena.engine.errors import ArenaError, nearest
from arena.scenario.encoding import decode_text
from arena.scenario.text import plain, plain_lines
from arena.server.messages import LONGEST_TEXT, Message, send
from arena.server.names import skeleton
from arena.server.player_lock import online_players
from arena.server.players import Players, Profile
from arena.server.presence import live_fight
from arena.storage.shared_file import SharedFile

BANNED = "You are banned from this server."
_LONGEST_MOTD = 1000


@attrs.frozen
class Ban:
    """A player who is kept out."""

    player: str
    name: str
    guest_address: str = ""
    """A guest is someone new at each login, so banning one keeps out the guests from their address."""


@attrs.frozen
class _Bans:
    bans: tuple[Ban, ...] = ()


@attrs.frozen
class Visit:
    """A player who is online."""

    name: str
    id: str
    address: str
    guest: bool
    minutes: int
    doing: str


class Host:
    """A player is named as others see them, or by id."""

    def __init__(self, data: Path) -> None:
        self._players, self._bans = Players(data), SharedFile(data / "bans.json", "bans", _Bans)

    def who(self) -> list[Visit]:
        return sorted(map(self._visit, online_players(self._players)), key=lambda one: one.name.casefold())

    def say(self, text: str) -> int:
        """Gives the number of players who were told."""
        if not 0 < len(text := plain(text).strip()) <= LONGEST_TEXT:
            raise ArenaError(f"a notice has from 1 to {LONGEST_TEXT} characters")
        return sum(send(self._players, one, Message("announcement", text)) for one in online_players(self._players))

    def kick(self, name: str) -> str:
        player = self._find(name)
        if not send(self._players, player, Message("kick", "The host has disconnected you. Your games are saved.")):
            raise ArenaError(f"{self._players.name(player)} is not online")
        return self._players.name(player)

    def ban(self, name: str) -> Ban:
        player = self._find(name)
        profile = self._players.profile(player).read() or Profile()
        ban = Ban(player, self._players.name(player), profile.address if profile.guest else "")
        with self._bans.locked():
            self._bans.write(_Bans((*(one for one in self.bans() if one.player != player), ban)))
        send(self._players, player, Message("kick", BANNED))
        return ban

    def unban(self, name: str) -> Ban:
        with self._bans.locked():
            bans = self.bans()
            ban = next((one for one in bans if name == one.player or skeleton(name) == skeleton(one.name)), None)
            if ban is None:
                raise ArenaError(f"no one called {name!r:.60} is banned{nearest(name, [one.name for one in bans])}")
            self._bans.write(_Bans(tuple(one for one in bans if one != ban)))
        return ban

    def bans(self) -> tuple[Ban, ...]:
        """Raises ArenaError if their file is there and cannot be read, rather than lift them all."""
        found = self._bans.read()
        if found is None and self._bans.path.exists():
            raise ArenaError("the server's bans.json cannot be read: its host must mend or remove it")
        return (found or _Bans()).bans

    def keeps_out(self, player: str, profile: Profile) -> bool:
        address = profile.address if profile.guest else None
        return any(one.player == player or one.guest_address == address for one in self.bans())

    def message_of_the_day(self) -> str:
        with suppress(OSError, ValueError):
            return plain_lines(decode_text((self._players.data / "motd.txt").read_bytes())).strip()[:_LONGEST_MOTD]
        return ""

    def _find(self, name: str) -> str:
        names = {player: self._players.name(player) for player in self._players.all()}
        for player, shown in names.items():
            if name == player or skeleton(name) == skeleton(shown):
                return player
        raise ArenaError(f"no player is called {name!r:.60}{nearest(name, names.values())}")

    def _visit(self, player: str) -> Visit:
        players = self._players
        profile, fight = players.profile(player).read() or Profile(), live_fight(players, player)
        doing = f"{fight.terms.name}, round {fight.round}" if fight else "in the menus"
        minutes = (time.time_ns() - profile.arrived) // 60_000_000_000
        return Visit(players.name(player), player, profile.address, profile.guest, minutes, doing)
