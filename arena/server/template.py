"""The server's side of the warm process that every game is forked from."""

import logging
import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from arena.engine.errors import ArenaError
from arena.server.login import game_environment

log = logging.getLogger(__name__)
_INHERITED = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "HOME")


class Template:
    """A fresh interpreter, not a fork of the server: no game holds the host key, and it can be started again."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._start()

    def wait_until_warm(self) -> None:
        if not self._socket.recv(1):
            raise ArenaError("the game could not be started; the reason is above")

    def fork(self, pty: int, control: int) -> None:
        """Have a game started on that pty. It reads its login from `control`, which it holds until it ends."""
        if self._process.poll() is not None:
            log.warning("the template process has gone; starting another")
            self._socket.close()
            self._start()
        self._socket.setblocking(False)
        socket.send_fds(self._socket, [b"."], [pty, control])

    def close(self) -> None:
        self._socket.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._process.kill()
        self._process.wait()

    def _start(self) -> None:
        self._socket, theirs = socket.socketpair()
        paths = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-X", "utf8", "-m", "arena.server.template_main"],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=paths | game_environment(self._data),
                start_new_session=True,  # Ctrl+C is for the server, which then says goodbye to the players.
            )
