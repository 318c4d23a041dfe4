"""The SSH server: it listens until it is told to stop."""

import asyncio
import logging
import resource
import signal
from collections.abc import Coroutine
from contextlib import closing, suppress
from pathlib import Path

import asyncssh

from arena.engine.errors import ArenaError
from arena.server.auth import Auth, host_key
from arena.server.connection import Caller
from arena.server.limits import Limits
from arena.server.login import Logout
from arena.server.player_lock import remove_stale_pipes
from arena.server.players import Players
from arena.server.template import Template

log = logging.getLogger(__name__)

_STOPPING = Logout("the server stopped", "The server is stopping. Your fight is saved: connect again later to go on.")
_HOUR = 3600


def serve(auth: Auth, port: int, data: Path, limits: Limits) -> None:
    key = host_key(data)
    _allow_descriptors(4 * limits.connections + 256)
    with closing(Template(data)) as template:
        template.wait_until_warm()
        asyncio.run(Host(auth, Players(data), limits, template).run(port, key))


def _allow_descriptors(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


class Host:
    def __init__(self, auth: Auth, players: Players, limits: Limits, template: Template) -> None:
        self.auth, self.players, self.limits, self.template = auth, players, limits, template
        self.callers: set[Caller] = set()
        self._visits: set[asyncio.Task[None]] = set()

    def attend(self, visit: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(visit)
        self._visits.add(task)
        task.add_done_callback(self._visits.discard)

    async def run(self, port: int, key: asyncssh.SSHKey) -> None:
        stop = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        listener = await self._listen(port, key)
        who = "anyone" if self.auth.admits_guests else "the authorized keys"
        log.info("listening on %s port %d for %s", self.auth.host, listener.get_port(), who)
        log.info("host key %s; data in %s", key.get_fingerprint(), self.players.data)
        while not stop.is_set():
            await asyncio.to_thread(self._sweep)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _HOUR)
        listener.close()
        await self._send_everyone_home()
        log.info("stopped")

    async def _listen(self, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                self.auth.host,
                port,
                server_factory=lambda: Caller(self),
                server_host_keys=[key],
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                compression_algs=None,
                login_timeout=0,  # Ours runs on until a game begins, and says why it hangs up.
                keepalive_interval=30,
                keepalive_count_max=3,
                backlog=512,
            )
        except (OSError, UnicodeError) as error:
            raise ArenaError(f"cannot listen on {self.auth.host} port {port}: {error}") from error

    def _sweep(self) -> None:
        self.players.sweep()
        remove_stale_pipes(self.players)

    async def _send_everyone_home(self) -> None:
        for caller in list(self.callers):
            if caller.visit is not None and caller.visit.player:
                caller.visit.end(_STOPPING)
            else:
                caller.turn_away("The server is stopping.")
        if self._visits:
            await asyncio.wait(self._visits, timeout=3)
