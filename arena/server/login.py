"""The messages between the server and a game process: who has logged in, and how the game ended."""

import re
import time
from collections.abc import Mapping
from pathlib import Path

import attrs

from arena.server.limits import Limits
from arena.server.players import Players, Profile

NO_PTY = "This is a game and needs a terminal: connect with `ssh -t`, and give no command."
NO_COMMANDS = "This is a game and runs no commands: connect without one."
NO_NEW_PLAYERS = "The arena is taking no new players."
_SETTING = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,39}")
_RESTORE = (
    "\x1b[?2026l\x1b[0m"  # End an update that was cut short.
    "\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l"  # The mouse.
    "\x1b[?1004l\x1b[?2004l\x1b[?2048l\x1b[<u"  # Reports of focus, pastes, size and keys.
    "\x1b[?7h\x1b[?1049l\x1b[?25h"  # Wrapping, the main screen, the cursor.
)


@attrs.frozen
class Login:
    """All that a game process is told of its player."""

    data: Path
    limits: Limits
    player: str
    profile: Profile
    fingerprint: str | None = None
    """None for a guest."""
    guest_code: str | None = None
    new_guest: bool = False
    """A guest who has yet to see that code."""
    terminal: dict[str, str] = attrs.field(factory=dict)
    """The only part of the client's environment that the game sees."""

    @property
    def players(self) -> Players:
        return Players(self.data, self.limits.disk_mb)

    def with_code(self, code: str) -> "Login":
        """For the same visitor, as the player that a code leads to."""
        player = self.players.redeem(code, self.fingerprint)
        profile, kept = attrs.evolve(self.profile, arrived=time.time_ns()), None if self.fingerprint else code
        return attrs.evolve(self, player=player, profile=profile, guest_code=kept, new_guest=False)


@attrs.frozen
class Logout:
    """Why a game ended, or did not begin."""

    reason: str
    """For the log."""
    message: str = ""
    """For the player."""
    status: int = 0
    terminal_restored: bool = False
    next_login: Login | None = None
    """The visitor stays, as another player."""

    def to_terminal(self) -> bytes:
        lines = "".join(f"{line}\r\n" for line in self.message.splitlines())
        return (lines if self.terminal_restored else _RESTORE + lines).encode()


def refusal(message: str) -> Logout:
    return Logout(f"refused: {message}", message, 1, terminal_restored=True)


CRASHED = Logout("crashed", "The game stopped unexpectedly. Your fight is saved: connect again to go on.", 1)


def terminal_settings(term: str | None, environment: Mapping[str, str]) -> dict[str, str]:
    settings = {"TERM": term if term and term != "dumb" and _SETTING.fullmatch(term) else "xterm"}
    if _SETTING.fullmatch(environment.get("COLORTERM", "")):
        settings["COLORTERM"] = environment["COLORTERM"]
    if environment.get("NO_COLOR"):
        settings["NO_COLOR"] = "1"
    return settings


def game_environment(data: Path) -> dict[str, str]:
    """A game's whole environment but for the terminal. It leads to none of the host's own files."""
    return {"ARENA_HOME": str(data), "LANG": "C.UTF-8", "OPENBLAS_NUM_THREADS": "1"}
