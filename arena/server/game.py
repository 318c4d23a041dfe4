"""One player's game process. It is the same under our server and under sshd."""

import os
import resource
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import NoReturn

import attrs

from arena.engine.errors import ArenaError
from arena.server.app import HostedApp, Received
from arena.server.duels import Duels
from arena.server.host import BANNED, Host
from arena.server.login import Login, Logout, refusal
from arena.server.player_lock import PlayerLock
from arena.tui import terminal

Leave = Callable[[Logout], NoReturn]
"""Ends the process at once, from any thread. Every decision is on disk already."""

_MEMORY = 1 << 30
_REPORTS_KEPT = 2
_TAKEN_OVER = Logout("taken over", "You have connected from somewhere else, and the game goes on there.")


def play(login: Login, leave: Leave) -> NoReturn:
    os.environ.update(login.terminal)
    with suppress(ValueError, OSError):  # The host may have set a lower limit.
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    lock = PlayerLock(login.players, login.player, login.profile)
    try:
        if Host(login.data).keeps_out(login.player, login.profile):
            leave(refusal(BANNED))
        if not lock.acquire():
            leave(attrs.evolve(_TAKEN_OVER, terminal_restored=True))
    except ArenaError as error:
        leave(refusal(str(error)))
    duels = Duels(login.players, login.player)
    login.players.name(login.player)  # Claimed on arrival, so that of two with one name the first keeps it.
    app = HostedApp(login, resume=not duels.on_screen() and login.players.home(login.player).left_open() is not None)
    Thread(target=_listen, args=(app, lock, leave), daemon=True).start()
    status = terminal.run(app)
    sys.stdout.flush()
    duels.mark_open("")
    # Each report holds a copy of a save, so a fault met again and again would outgrow the player's share.
    for report in sorted(app.home.folder.glob("reports/*"))[:-_REPORTS_KEPT]:
        shutil.rmtree(report, ignore_errors=True)
    if app.next_login is not None:
        leave(Logout(f"goes on as player {app.next_login.player}", terminal_restored=True, next_login=app.next_login))
    reason = "quit" if app.fault is None else f"crashed: {app.fault!r:.200}"
    leave(Logout(reason, _guest_code_reminder(login), status, terminal_restored=True))


def _listen(app: HostedApp, lock: PlayerLock, leave: Leave) -> NoReturn:
    """In a thread, so that it can end the game even while the app is busy, or stuck writing to a dead line."""
    timeout = app.login.limits.idle_seconds
    while (left := app.last_input + timeout - time.monotonic()) > 0:
        for message in lock.messages(left):
            if message.kind == "login":
                leave(_TAKEN_OVER)
            if message.kind == "kick":
                leave(Logout("removed by the host", f"{message.text}\n{_guest_code_reminder(app.login)}", 1))
            app.post_message(Received(message))
    span = f"{timeout / 60:g} minutes" if timeout >= 120 else f"{timeout:g} seconds"
    leave(Logout("idle", f"Closed after {span} without a key. Your fight is saved.\n{_guest_code_reminder(app.login)}"))


def _guest_code_reminder(login: Login) -> str:
    return f"To come back to your games, enter your guest code: {login.guest_code}" if login.guest_code else ""
