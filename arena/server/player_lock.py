"""One game at a time for each player, whichever way its connections came in.

A game holds a file lock, and listens on a named pipe. Another game writes its time of arrival to the pipe, and the
holder leaves if that is later than its own. The system frees both when a process ends.
"""

import os
import select
import time
from contextlib import suppress

from arena.engine.errors import ArenaError
from arena.server.messages import Message, pipe_of, receive, send
from arena.server.players import Players, Profile, names_in
from arena.storage.locks import lock_for

_TIMEOUT = 10.0


class PlayerLock:
    """Held by a player's game for as long as its process lives."""

    def __init__(self, players: Players, player: str, profile: Profile) -> None:
        self._players, self._player, self._profile = players, player, profile
        self._lock = lock_for(players.home(player).folder / "seat")
        self._pipes: list[int] = []

    def acquire(self) -> bool:
        """Wait for an earlier game to leave. False if a later one holds the lock. Raises if the earlier stays."""
        players, player, deadline = self._players, self._player, time.monotonic() + _TIMEOUT
        stored, path = players.profile(player), pipe_of(players, player)
        with suppress(OSError):  # On a full or read-only disk there is no lock, and the game goes on without.
            while not self._try_lock():
                if (stored.read() or Profile()).arrived > self._profile.arrived and send(players, player):
                    return False
                if time.monotonic() > deadline:
                    raise ArenaError("Your earlier game is not answering. Try again in a few minutes.")
                send(players, player, Message("login", arrived=self._profile.arrived))
            stored.write(self._profile)
            path.parent.mkdir(exist_ok=True)
            path.unlink(missing_ok=True)
            os.mkfifo(path, 0o600)
            self._pipes = [os.open(path, os.O_RDWR)]
        return True

    def messages(self, seconds: float) -> list[Message]:
        """Wait at most that long for any. A login is among them only if it is later than this one."""
        received = (one for pipe in select.select(self._pipes, [], [], seconds)[0] for one in receive(pipe))
        return [one for one in received if one.kind != "login" or one.arrived > self._profile.arrived]

    def _try_lock(self) -> bool:
        with suppress(TimeoutError):
            self._lock.acquire(timeout=0.01, poll_interval=0.01)
        return self._lock.is_locked


def online_players(players: Players) -> list[str]:
    """The players who are connected now."""
    return [player for player in names_in(players.data / "seats") if send(players, player)]


def remove_stale_pipes(players: Players) -> None:
    """A game exits without removing its pipe."""
    with suppress(OSError):
        for path in (players.data / "seats").iterdir():
            if path.stat().st_mtime < time.time() - 60 and not send(players, path.name):
                path.unlink()
