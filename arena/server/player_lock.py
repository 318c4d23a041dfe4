"""One game at a time for each player, whichever way its connections came in.

A seat is a lock, with a named pipe beside it for a bell. A newcomer rings with its time of arrival,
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

_PATIENCE = 10.0
_RING = 20
"""Bytes: a write this short to a pipe is never split."""


class PlayerLock:
    def __init__(self, players: Players, player: str, profile: Profile) -> None:
        self._profile, self._stored = profile, players.profile(player)
        self._path = players.data / "seats" / player
        self._lock = lock_for(players.home(player).folder / "seat")
        self._bell: int | None = None

    def take(self) -> bool:
        """Wait for an earlier game to leave. False if a later one has the seat. Raises if the earlier will not go."""
        deadline = time.monotonic() + _PATIENCE
        with suppress(OSError):  # On a full or read-only disk there is no seat, and the game goes on without.
            while not self._try_lock():
                holder = self._stored.read() or Profile()
                if holder.arrived > self._profile.arrived and _ring(self._path, b""):
                    return False
                if time.monotonic() > deadline:
                    raise ArenaError("Your earlier game is not answering. Try again in a few minutes.")
                _ring(self._path, b"%0*d" % (_RING, self._profile.arrived))
                time.sleep(0.01)
            self._stored.write(self._profile)
            self._path.parent.mkdir(exist_ok=True)
            self._path.unlink(missing_ok=True)
            os.mkfifo(self._path, 0o600)
            self._bell = os.open(self._path, os.O_RDWR)
        return True

    def claimed(self, seconds: float) -> bool:
        """Wait at most that long for the bell, and say whether a later connection wants the seat."""
        if self._bell is None:
            time.sleep(seconds)
            return False
        rung = select.select([self._bell], [], [], seconds)[0]
        return bool(rung) and int(os.read(self._bell, _RING)) > self._profile.arrived

    def _try_lock(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except TimeoutError:
            return False
        return True


def online_players(players: Players) -> list[str]:
    """The players who are connected now."""
    with suppress(OSError):
        return sorted(path.name for path in (players.data / "seats").iterdir() if _ring(path, b""))
    return []


def remove_stale_pipes(players: Players) -> None:
    """A game leaves in too much of a hurry to take its bell down."""
    with suppress(OSError):
        for path in (players.data / "seats").iterdir():
            if path.stat().st_mtime < time.time() - 60 and not _ring(path, b""):
                path.unlink()


def _ring(path: Path, message: bytes) -> bool:
    """Whether anyone is there to hear it."""
    try:
        bell = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
    except OSError:
        return False
    with suppress(OSError):
        os.write(bell, message)
    os.close(bell)
    return True
