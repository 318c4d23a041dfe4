"""The benchmark's duels: how soon a move reaches the other player, and what waiting costs."""

import os
import random
import re
import select
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import cycle

import attrs
import psutil

from arena.play.duel.files import DuelFiles
from arena.play.duel.record import TimeControl
from arena.scenario.loading import load_scenario
from arena.server.bench.clients import Press, Terminal, listen
from arena.server.bench.local_server import LocalServer, leave_in_duel
from arena.server.bench.measure import Row, pss, slowest

_BOARD_DRAWN = re.compile(rb"\x1b\[(?:[2-9]|1[0-5]);\d+H")
"""Of the rows of the map and the turn order. The clocks, which tick all the time, are below them."""
_IDLE = 10


class _Pair:
    """Whoever's turn it is takes a step, and then ends the turn."""

    def __init__(self, files: DuelFiles, terminals: Sequence[Terminal]) -> None:
        self.files, self.terminals, self._steps = files, terminals, cycle((True, False))
        self.moves: list[Press] = []
        self.waiting = terminals[0]

    def move(self) -> None:
        duel = self.files.read()
        if duel is not None and duel.waiting_for is not None:
            key = (b"j" if duel.round % 2 else b"k") if next(self._steps) else b" "
            self.waiting = self.terminals[1 - duel.waiting_for]
            self.moves.append(Press(time.monotonic()))
            os.write(self.terminals[duel.waiting_for].fileno(), key)

    def read(self, terminal: Terminal) -> None:
        drawn = _BOARD_DRAWN.search(terminal.read())
        if drawn and terminal is self.waiting and self.moves and self.moves[-1].seconds is None:
            self.moves[-1].seconds = time.monotonic() - self.moves[-1].at


def measure_duels(server: LocalServer, duels: int, seconds: int) -> Iterator[Row]:
    with ExitStack() as clients:
        pairs = [_arrive(server, number, clients) for number in range(duels)]
        terminals = [terminal for pair in pairs for terminal in pair.terminals]
        listen(terminals, time.monotonic() + 3)
        _play(pairs, seconds)
        games, began = [psutil.Process(game) for game in server.games()], time.monotonic()
        used = _cpu_seconds(games)
        listen(terminals, began + _IDLE)
        idle = (_cpu_seconds(games) - used) / (time.monotonic() - began) / len(games)
        memory = sum(pss(game.pid) for game in games) / len(games)
    moves = [move for pair in pairs for move in pair.moves]
    late = slowest(moves)
    yield f"a move to the other's screen, 95th percentile of {len(moves)}", f"{late * 1000:.0f} ms", late <= 0.1
    yield "CPU of a waiting duellist, with clocks running", f"{idle:.2%} of a core", idle < 0.01
    yield "memory per duellist (PSS)", f"{memory:.1f} MB", memory < 40


def _arrive(server: LocalServer, number: int, clients: ExitStack) -> _Pair:
    """`mirror` without its cover, so that every step is in the other's sight."""
    setup, keys = load_scenario("mirror").setup(), (f"red{number}", f"blue{number}")
    bare = attrs.evolve(setup, rows=tuple("." * len(row) for row in setup.rows))
    files, terminals = leave_in_duel(server, keys, bare, TimeControl(20, 90)), []
    for key in keys:
        terminals.append(Terminal(server.ssh(key)))
        clients.callback(terminals[-1].kill)
        terminals[-1].first_frame()
    return _Pair(files, terminals)


def _play(pairs: Sequence[_Pair], seconds: float) -> None:
    """A move in each duel about once a second, out of step with the others."""
    chance, began = random.Random(1), time.monotonic()
    due = {pair: began + chance.random() for pair in pairs}
    pair_of = {terminal: pair for pair in pairs for terminal in pair.terminals}
    while (now := time.monotonic()) < began + seconds + 1:
        pair = min(pairs, key=due.__getitem__)
        if due[pair] <= now < began + seconds:
            pair.move()
            due[pair] = now + chance.uniform(0.75, 1.25)
        for terminal in select.select(list(pair_of), [], [], max(0.001, min(due.values()) - now))[0]:
            pair_of[terminal].read(terminal)


def _cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)
