"""The server's end of one game process: its pty, and the socket that tells how it ended."""

import asyncio
import json
import os
import signal
import socket
import termios
import tty
from contextlib import ExitStack, suppress

from asyncssh import SSHServerChannel

from arena.engine.serial.codec import decode, encode
from arena.server.limits import Size
from arena.server.login import CRASHED, Login, Logout
from arena.server.template import Template

_GRACE = 0.5
"""Seconds that a game may outlive its terminal before it is killed."""


class Relay:
    """Has a game forked, and copies bytes between its pty and an SSH channel."""

    def __init__(self, template: Template, login: Login, size: Size, channel: SSHServerChannel[bytes]) -> None:
        self._loop, self._channel = asyncio.get_running_loop(), channel
        self._input = bytearray()
        self._pid: int | None = None
        self._open = True
        with ExitStack() as on_failure, ExitStack() as handed_over:
            self._pty, slave = os.openpty()
            on_failure.callback(os.close, self._pty)
            handed_over.callback(os.close, slave)
            self._socket, theirs = socket.socketpair()
            on_failure.enter_context(self._socket)
            handed_over.enter_context(theirs)
            _keep_keys_literal(slave)
            self.resize(size)
            self._socket.sendall(json.dumps(encode(login)).encode() + b"\n")
            template.fork(slave, theirs.fileno())
            on_failure.pop_all()
        os.set_blocking(self._pty, False)
        self.set_reading(True)

    async def ended(self) -> Logout:
        """Wait until the process is gone, and all that it drew has been shown."""
        reader, writer = await asyncio.open_connection(sock=self._socket)
        logout = CRASHED
        with suppress(ConnectionError, ValueError):
            self._pid = int(await reader.readline())
            if not self._open:
                self._loop.call_later(_GRACE, self._kill)
            logout = decode(json.loads((await reader.read()).partition(b"\n")[0]), Logout)
        self._pid = None
        writer.close()
        while self._open and self._read():
            pass
        self.hang_up()
        return logout

    def send_input(self, data: bytes) -> None:
        """While the game is behind, the client waits. If bytes were dropped, a paste could lose its end mark."""
        if self._open:
            self._input += data
            self._write()

    def resize(self, size: Size) -> None:
        if self._open:
            termios.tcsetwinsize(self._pty, (size[1], size[0]))

    def set_reading(self, wanted: bool) -> None:
        """While the server does not read, the game waits, and no output piles up for a slow client."""
        if self._open and wanted:
            self._loop.add_reader(self._pty, self._read)
        elif self._open:
            self._loop.remove_reader(self._pty)

    def hang_up(self) -> None:
        if self._open:
            self.set_reading(False)
            self._loop.remove_writer(self._pty)
            self._open = False
            self._loop.call_soon(self._channel.resume_reading)
            os.close(self._pty)  # The system sends SIGHUP.
            self._loop.call_later(_GRACE, self._kill)

    def _kill(self) -> None:
        if self._pid is not None:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)

    def _read(self) -> bool:
        try:
            data = os.read(self._pty, 1 << 16)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        with suppress(OSError):  # The channel has closed.
            self._channel.write(data)
        if not data:
            self.set_reading(False)
        return bool(data)

    def _write(self) -> None:
        try:
            del self._input[: os.write(self._pty, self._input)]
        except BlockingIOError:
            pass
        except OSError:
            self._input.clear()
        if self._input:
            self._channel.pause_reading()
            self._loop.add_writer(self._pty, self._write)
        else:
            self._loop.remove_writer(self._pty)
            self._loop.call_soon(self._channel.resume_reading)  # Not from here, since it calls back at once.


def _keep_keys_literal(terminal: int) -> None:
    """Or what is typed before the game is up would be echoed, and Ctrl+C or Ctrl+Z would be a signal."""
    mode = termios.tcgetattr(terminal)
    mode[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
    mode[tty.IFLAG] &= ~(termios.IXON | termios.ICRNL)
    termios.tcsetattr(terminal, termios.TCSANOW, mode)
