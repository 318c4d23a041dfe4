"""One SSH connection and its session, which can get the game and nothing else."""

from __future__ import annotations

import asyncio
import logging
import os
import time
from collections.abc import Sequence
from contextlib import suppress

import asyncssh
import attrs

from arena.server.auth import Auth
from arena.server.limits import Limits, Size
from arena.server.login import NO_COMMANDS, NO_NEW_PLAYERS, NO_PTY, Login, Logout, refusal, terminal_settings
from arena.server.names import label
from arena.server.player_lock import online_players
from arena.server.players import Players, Profile, format_code, new_code
from arena.server.relay import Relay
from arena.server.template import Template

log = logging.getLogger(__name__)

_SPARE_CONNECTIONS = 24
"""Connections allowed beyond the limits, so that a refusal can be explained and a dead line taken over."""
_LINGER = 1.0
_Challenge = tuple[str, str, str, Sequence[tuple[str, bool]]]
_DROPPED = Logout("connection lost")


@attrs.frozen
class ServerState:
    """What all connections share."""

    auth: Auth
    players: Players
    limits: Limits
    template: Template
    connections: set[Connection] = attrs.field(factory=set)
    tasks: set[asyncio.Task[None]] = attrs.field(factory=set)
    """One for each session that has started."""


class Connection(asyncssh.SSHServer):
    """Logs a client in. What it does not override, asyncssh refuses: passwords, and every kind of forwarding."""

    def __init__(self, server: ServerState) -> None:
        self.server, self.address, self.name = server, "", ""
        self.fingerprint: str | None = None
        self.guest_code = ""
        self.session: Session | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.ssh, limits, loop = conn, self.server.limits, asyncio.get_running_loop()
        self.address = (conn.get_extra_info("peername") or ("unknown",))[0]
        crowded = limits.too_many(self.address, [one.address for one in self.server.connections], _SPARE_CONNECTIONS)
        late = f"No game began within the {limits.login_seconds:g} seconds allowed for logging in."
        self.timer = loop.call_later(0 if crowded else limits.login_seconds, self.refuse, crowded or late)
        self.server.connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.timer.cancel()
        self.server.connections.discard(self)
        if not self.name and self.fingerprint and not self.server.auth.admits_any_key:
            log.info("%s did not log in; its last key was %s", self.address, self.fingerprint)

    def refuse(self, why: str) -> None:
        log.info("%s refused: %s", self.address, why)
        self.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, why)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for a key that is only proposed. The last attempt is the one that logs in, so each overwrites."""
        self.fingerprint = key.get_fingerprint()
        return self.server.auth.admits(key, self.address)

    def validate_ca_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh then checks that the certificate is valid and is for this name. It does not tell whose key it is."""
        self.fingerprint = f"{username!r} certified by {key.get_fingerprint()}"
        return self.server.auth.trusts(key, username, self.address)

    def kbdint_auth_supported(self) -> bool:
        """A client tries this after its keys, so only a visitor without one becomes a guest."""
        return self.server.auth.admits_guests

    async def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> _Challenge | bool:
        """Every guest comes as a new player, so on a full server one who has played must give the code here."""
        full = await asyncio.to_thread(self.server.players.full, self.server.limits.players)
        self.fingerprint = None
        if full:
            return "", f"{NO_NEW_PLAYERS} If you have played here as a guest:", "", [("Your guest code: ", True)]
        return self.server.auth.admits_guests

    def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        self.fingerprint, self.guest_code = None, format_code("".join(responses))
        return self.server.auth.admits_guests

    def auth_completed(self) -> None:
        self.name = label(self.ssh.get_extra_info("username"))

    def session_requested(self) -> Session | bool:
        if self.session is not None:
            return False
        self.session = Session(self)
        return self.session


class Session(asyncssh.SSHServerSession[bytes]):
    """Checks the limits, starts a game, and passes bytes between it and the client."""

    def __init__(self, client: Connection) -> None:
        self.client, self.player = client, ""
        self._server, self._limits = client.server, client.server.limits
        self._size: Size | None = None
        self._relay: Relay | None = None
        self._typed_early = b""
        self._interrupted: Logout | None = None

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
        self.client.timer.cancel()
        task = asyncio.create_task(self._run())
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._relay is not None:
            self._relay.send_input(data)
        else:
            self._typed_early += data
            self._channel.pause_reading()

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
            self._relay.set_reading(False)

    def resume_writing(self) -> None:
        if self._relay is not None:
            self._relay.set_reading(True)

    def connection_lost(self, exc: Exception | None) -> None:
        self.end(_DROPPED)

    def end(self, logout: Logout) -> None:
        self._interrupted = self._interrupted or logout
        if self._relay is not None:
            self._relay.hang_up()

    async def _run(self) -> None:
        client, began, login = self.client, time.monotonic(), self._login()
        players = self._server.players
        who = f"{client.name!r} from {client.address} (player {login.player}, {client.fingerprint or 'guest'})"
        room = await asyncio.to_thread(players.make_room, login.player, self._limits.players, online_players(players))
        if reason := self._refusal(login) or (None if room else NO_NEW_PLAYERS):
            logout = refusal(reason)
            log.info("%s %s", who, logout.reason)
        else:
            log.info("%s came", who)
            logout = await self._play(login)
            log.info("%s left after %.0f s: %s", who, time.monotonic() - began, logout.reason)
        self.player = ""
        with suppress(OSError):  # The channel has closed.
            self._channel.write(logout.to_terminal())
        self._channel.exit(logout.status)
        with suppress(TimeoutError):
            await asyncio.wait_for(client.ssh.wait_closed(), _LINGER)
        client.ssh.abort()

    async def _play(self, login: Login) -> Logout:
        while self._interrupted is None and self._size is not None:
            self.player = login.player
            try:
                self._relay = Relay(self._server.template, login, self._size, self._channel)
            except OSError as error:
                return Logout(f"no game could be started: {error}", "The server is too busy. Try again.", 1, True)
            self._relay.send_input(self._typed_early)
            self._typed_early = b""
            logout = await self._relay.ended()
            if logout.next_login is None:
                return self._interrupted or logout
            log.info("player %s %s", login.player, logout.reason)
            login = logout.next_login
        return self._interrupted or _DROPPED

    def _login(self) -> Login:
        client, players = self.client, self._server.players
        returning = players.exists(players.of_guest(client.guest_code))
        code = client.guest_code if returning else new_code()
        environment = {os.fsdecode(k): os.fsdecode(v) for k, v in self._channel.get_environment_bytes().items()}
        return Login(
            players.data,
            self._limits,
            players.of_key(client.fingerprint) if client.fingerprint else players.of_guest(code),
            Profile(client.name, time.time_ns(), client.address, client.fingerprint is None),
            client.fingerprint,
            None if client.fingerprint else code,
            client.fingerprint is None and not returning,
            terminal_settings(self._channel.get_terminal_type(), environment),
        )

    def _refusal(self, login: Login) -> str | None:
        if self._size is None:
            return NO_PTY
        if self._channel.get_command() is not None:
            return NO_COMMANDS
        server, limits = self._server, self._limits
        # A player's own earlier connection is about to be taken over, and must not keep them out.
        others = {one.session.player: one.address for one in server.connections if one.session and one.session.player}
        others.pop(login.player, None)
        return limits.too_large(self._size) or limits.too_many(self.client.address, list(others.values()))
