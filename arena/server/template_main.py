"""The template process: it warms the game up once, then forks a copy for each pty that the server hands it."""

import gc
import json
import os
import signal
import socket
import sys
import traceback
from contextlib import suppress
from typing import NoReturn

from arena.engine.serial.codec import decode, encode
from arena.server.game import play
from arena.server.login import CRASHED, Login, Logout
from arena.server.warm_up import warm_up


def main() -> None:
    server = socket.socket(fileno=os.dup(0))
    warm_up()
    gc.collect()
    gc.freeze()  # Or each game's first collection would touch, and so copy, every page that it shares.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system then reaps the games.
    with suppress(ConnectionError):
        server.send(b".")
        while descriptors := socket.recv_fds(server, 1, 2)[1]:
            with suppress(OSError):  # Out of processes: the server sees the socket close, and tells the visitor.
                if os.fork() == 0:
                    _become_game(server, *descriptors)
            for descriptor in descriptors:
                os.close(descriptor)


def _become_game(server: socket.socket, pty: int, control: int) -> NoReturn:
    def leave(logout: Logout) -> NoReturn:
        with suppress(OSError):
            os.write(control, json.dumps(encode(logout)).encode() + b"\n")
        os._exit(logout.status)

    try:
        server.close()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.write(control, b"%d\n" % os.getpid())
        with open(control, "rb", closefd=False) as file:
            login = decode(json.loads(file.readline()), Login)
        os.login_tty(pty)  # Without a controlling terminal, a dropped connection would send no SIGHUP.
        play(login, leave)
    except BaseException:
        leave(Logout(f"crashed: {traceback.format_exc(-6)}", CRASHED.message, 1))


if __name__ == "__main__":
    main()
    sys.stderr.flush()
    os._exit(0)  # Taking the warm game apart would only keep the server waiting.
