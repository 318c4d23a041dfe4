"""One SSH connection, from its first byte to its last. It can get the game, and nothing else."""

from __future__ import annotations

import asyncio
import logging
import time
from contextlib import suppress
from typing import TYPE_CHECKING

import asyncssh

from arena.server.limits import Size
from arena.server.login import NO_COMMANDS, NO_PTY, Login, Logout, refusal, terminal_settings
from arena.server.players import Profile, label, new_code
from arena.server.relay import Relay

if TYPE_CHECKING:
    from arena.server.listener import Host

log = logging.getLogger(__name__)

_LOGGING_IN = 24
"""Connections allowed beyond the limits, so that a refusal can be explained and a dead line taken over."""
_LINGER = 1.0
_DROPPED = Logout("connection lost")


class Caller(asyncssh.SSHServer):
    """What it does not override, asyncssh refuses: passwords, and every kind of forwarding."""

    def __init__(self, host: Host) -> None:
        self.host, self.address, self.name = host, "", ""
        self.fingerprint: str | None = None
        self.visit: Visit | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, limits, loop = conn, self.host.limits, asyncio.get_running_loop()
        self.address = (conn.get_extra_info("peername") or ("unknown",))[0]
        crowded = limits.crowded(self.address, [caller.address for caller in self.host.callers], _LOGGING_IN)
        late = f"No game began within the {limits.login_seconds:g} seconds allowed for logging in."
        self.timer = loop.call_later(0 if crowded else limits.login_seconds, self.turn_away, crowded or late)
        self.host.callers.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.timer.cancel()
        self.host.callers.discard(self)
        if not self.name and self.fingerprint and not self.host.auth.admits_guests:
            log.info("%s did not log in; its last key was %s", self.address, self.fingerprint)

    def turn_away(self, why: str) -> None:
        log.info("%s refused: %s", self.address, why)
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, why)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for a key that is only proposed. The last attempt is the one that logs in, so each overwrites."""
        self.fingerprint = key.get_fingerprint()
        return self.host.auth.admits(key, self.address)

    def kbdint_auth_supported(self) -> bool:
        """A client tries this after its keys, so only a visitor without one becomes a guest."""
        return self.host.auth.admits_guests

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self.fingerprint = None
        return self.host.auth.admits_guests

    def auth_completed(self) -> None:
        self.name = label(self.connection.get_extra_info("username"))

    def session_requested(self) -> Visit | bool:
        if self.visit is not None:
            return False
        self.visit = Visit(self)
        return self.visit


class Visit(asyncssh.SSHServerSession[bytes]):
    def __init__(self, caller: Caller) -> None:
        self.caller, self.player = caller, ""
        self._limits = caller.host.limits
        self._size: Size | None = None
        self._relay: Relay | None = None
        self._cut_short: Logout | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(self, term_type: str, term_size: tuple[int, int, int, int], term_modes: object) -> bool:
        self._size = term_size[0] or 80, term_size[1] or 24
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accepted only so that the refusal can be in words."""
        return True

    def session_started(self) -> None:
        self.caller.timer.cancel()
        self.caller.host.attend(self._attend())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._relay is not None:
            self._relay.type(data)

    def eof_received(self) -> bool:
        """No more keys will come, which is no reason to stop showing the game."""
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._size is not None:
            self._size = self._limits.clamp((width or 80, height or 24))
            if self._relay is not None:
                self._relay.resize(self._size)

    def pause_writing(self) -> None:
        if self._relay is not None:
            self._relay.listen(False)

    def resume_writing(self) -> None:
        if self._relay is not None:
            self._relay.listen(True)

    def connection_lost(self, exc: Exception | None) -> None:
        self.end(_DROPPED)

    def end(self, logout: Logout) -> None:
        self._cut_short = self._cut_short or logout
        if self._relay is not None:
            self._relay.hang_up()

    async def _attend(self) -> None:
        caller, began, login = self.caller, time.monotonic(), self._login()
        who = f"{caller.name!r} from {caller.address} (player {login.player}, {caller.fingerprint or 'guest'})"
        if reason := self._refusal(login):
            logout = refusal(reason)
            log.info("%s %s", who, logout.reason)
        else:
            log.info("%s came", who)
            logout = await self._play(login)
            log.info("%s left after %.0f s: %s", who, time.monotonic() - began, logout.reason)
        self.player = ""
        self._show(logout.to_terminal())
        self._channel.exit(logout.status)
        with suppress(TimeoutError):
            await asyncio.wait_for(caller.connection.wait_closed(), _LINGER)
        caller.connection.abort()

    async def _play(self, login: Login) -> Logout:
        while self._cut_short is None and self._size is not None:
            self.player = login.player
            try:
                self._relay = Relay(self.caller.host.template, login, self._size, self._show)
            except OSError as error:
                return Logout(f"no game could be started: {error}", "The server is too busy. Try again.", 1, True)
            logout = await self._relay.ended()
            if logout.next_login is None:
                return self._cut_short or logout
            log.info("player %s %s", login.player, logout.reason)
            login = logout.next_login
        return self._cut_short or _DROPPED

    def _login(self) -> Login:
        caller, players = self.caller, self.caller.host.players
        code = new_code()
        return Login(
            players.data,
            self._limits,
            players.of_key(caller.fingerprint) if caller.fingerprint else players.of_guest(code),
            Profile(caller.name, time.time_ns(), caller.address),
            caller.fingerprint,
            None if caller.fingerprint else code,
            caller.fingerprint is None,
            terminal_settings(self._channel.get_terminal_type(), self._environment()),
        )

    def _environment(self) -> dict[str, str]:
        sent = self._channel.get_environment_bytes()
        return {name.decode(errors="replace"): value.decode(errors="replace") for name, value in sent.items()}

    def _refusal(self, login: Login) -> str | None:
        if self._size is None:
            return NO_PTY
        if self._channel.get_command() is not None:
            return NO_COMMANDS
        host, limits = self.caller.host, self._limits
        # A player's own earlier connection is about to be taken over, and must not keep them out.
        others = {one.visit.player: one.address for one in host.callers if one.visit and one.visit.player}
        others.pop(login.player, None)
        return (
            limits.oversized(self._size)
            or limits.crowded(self.caller.address, list(others.values()))
            or host.players.no_room_for(login.player, limits.players)
        )

    def _show(self, data: bytes) -> None:
        with suppress(OSError):  # The channel has closed.
            self._channel.write(data)
