"""One game at a time for each player, whichever way its connections came in.

A game holds a file lock, and listens on a named pipe in `seats/`. Another game writes its time of arrival to the pipe,
and the holder leaves if that is later than its own. The system frees both when a process ends.
"""

import os
import select
import time
from contextlib import suppress
from pathlib import Path

from arena.engine.errors import ArenaError
from arena.server.players import Players, Profile
from arena.storage.locks import lock_for

_TIMEOUT = 10.0
_MESSAGE_SIZE = 20
"""Bytes: a write this short to a pipe is never split."""


class PlayerLock:
    """Held by a player's game for as long as its process lives."""

    def __init__(self, players: Players, player: str, profile: Profile) -> None:
        self._profile, self._stored = profile, players.profile(player)
        self._path = players.data / "seats" / player
        self._lock = lock_for(players.home(player).folder / "seat")
        self._pipe: int | None = None

    def acquire(self) -> bool:
        """Wait for an earlier game to leave. False if a later one holds the lock. Raises if the earlier stays."""
        deadline = time.monotonic() + _TIMEOUT
        with suppress(OSError):  # On a full or read-only disk there is no lock, and the game goes on without.
            while not self._try_lock():
                holder = self._stored.read() or Profile()
                if holder.arrived > self._profile.arrived and _send(self._path, b""):
                    return False
                if time.monotonic() > deadline:
                    raise ArenaError("Your earlier game is not answering. Try again in a few minutes.")
                _send(self._path, b"%0*d" % (_MESSAGE_SIZE, self._profile.arrived))
            self._stored.write(self._profile)
            self._path.parent.mkdir(exist_ok=True)
            self._path.unlink(missing_ok=True)
            os.mkfifo(self._path, 0o600)
            self._pipe = os.open(self._path, os.O_RDWR)
        return True

    def wanted(self, seconds: float) -> bool:
        """Wait at most that long on the pipe, and say whether a later connection wants the lock."""
        if self._pipe is None:
            time.sleep(seconds)
            return False
        ready = select.select([self._pipe], [], [], seconds)[0]
        return bool(ready) and int(os.read(self._pipe, _MESSAGE_SIZE)) > self._profile.arrived

    def _try_lock(self) -> bool:
        with suppress(TimeoutError):
            self._lock.acquire(timeout=0.01, poll_interval=0.01)
        return self._lock.is_locked


def online_players(players: Players) -> list[str]:
    """The players who are connected now."""
    with suppress(OSError):
        return sorted(path.name for path in (players.data / "seats").iterdir() if _send(path, b""))
    return []


def remove_stale_pipes(players: Players) -> None:
    """A game exits without removing its pipe."""
    with suppress(OSError):
        for path in (players.data / "seats").iterdir():
            if path.stat().st_mtime < time.time() - 60 and not _send(path, b""):
                path.unlink()


def _send(path: Path, message: bytes) -> bool:
    """Write to a pipe, and say whether a game has it open."""
    try:
        pipe = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
    except OSError:
        return False
    with suppress(OSError):
        os.write(pipe, message)
    os.close(pipe)
    return True
