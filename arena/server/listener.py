"""The SSH server: it listens until it is told to stop."""

import asyncio
import logging
import resource
import signal
from contextlib import closing, suppress
from pathlib import Path

import asyncssh

from arena.engine.errors import ArenaError
from arena.server.auth import Auth, host_key
from arena.server.connection import Connection, ServerState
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
        asyncio.run(_run(ServerState(auth, Players(data), limits, template), port, key))


def _allow_descriptors(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


async def _run(server: ServerState, port: int, key: asyncssh.SSHKey) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    listener = await _listen(server, port, key)
    who = "anyone" if server.auth.admits_guests else "any key" if server.auth.admits_any_key else "the authorized keys"
    log.info("listening on %s port %d for %s", server.auth.host, listener.get_port(), who)
    log.info("host key %s; data in %s", key.get_fingerprint(), server.players.data)
    while not stop.is_set():
        await asyncio.to_thread(server.players.sweep)
        await asyncio.to_thread(remove_stale_pipes, server.players)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), _HOUR)
    listener.close()
    for client in list(server.connections):
        if client.session is not None and client.session.player:
            client.session.end(_STOPPING)
        else:
            client.refuse("The server is stopping.")
    if server.tasks:
        await asyncio.wait(server.tasks, timeout=3)
    log.info("stopped")


async def _listen(server: ServerState, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            server.auth.host,
            port,
            server_factory=lambda: Connection(server),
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
        raise ArenaError(f"cannot listen on {server.auth.host} port {port}: {error}") from error
