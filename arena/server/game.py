"""One visitor's process, from taking the seat to leaving it. It is the same under our server and under sshd."""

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
from arena.server.app import HostedApp
from arena.server.seats import Seat
from arena.server.tickets import Parting, Ticket, refusal
from arena.tui import terminal

Leave = Callable[[Parting], NoReturn]
"""Ends the process at once, from any thread. Every decision is on disk already."""

_MEMORY = 1 << 30
_REPORTS_KEPT = 2
_TAKEN_OVER = Parting("taken over", "You have connected from somewhere else, and the game goes on there.")


def play(ticket: Ticket, leave: Leave) -> NoReturn:
    os.environ.update(ticket.terminal)
    with suppress(ValueError, OSError):  # The host may have set a lower limit.
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    seat = Seat(ticket.players, ticket.player, ticket.profile)
    try:
        if not seat.take():
            leave(attrs.evolve(_TAKEN_OVER, tidy=True))
    except ArenaError as error:
        leave(refusal(str(error)))
    app = HostedApp(ticket, resume=ticket.players.home(ticket.player).left_open() is not None)
    Thread(target=_keep_watch, args=(app, seat, leave), daemon=True).start()
    status = terminal.run(app)
    sys.stdout.flush()
    # Each report holds a copy of a save, so a fault met again and again would outgrow the player's share.
    for report in sorted(app.home.folder.glob("reports/*"))[:-_REPORTS_KEPT]:
        shutil.rmtree(report, ignore_errors=True)
    if app.onward is not None:
        leave(Parting(f"goes on as player {app.onward.player}", tidy=True, onward=app.onward))
    reason = "quit" if app.fault is None else f"crashed: {app.fault!r:.200}"
    leave(Parting(reason, _way_back(ticket), status, tidy=True))


def _keep_watch(app: HostedApp, seat: Seat, leave: Leave) -> NoReturn:
    """In a thread, so that it acts even while the app is busy, or stuck writing to a line that has gone dead."""
    patience = app.ticket.limits.idle_seconds
    while (left := app.last_input + patience - time.monotonic()) > 0:
        if seat.claimed(left):
            leave(_TAKEN_OVER)
    span = f"{patience / 60:g} minutes" if patience >= 120 else f"{patience:g} seconds"
    leave(Parting("idle", f"Closed after {span} without a key. Your fight is saved.\n{_way_back(app.ticket)}"))


def _way_back(ticket: Ticket) -> str:
    return f"To come back to your games, enter your guest code: {ticket.guest_code}" if ticket.guest_code else ""
