"""The measurements of the benchmark, each with its target."""

import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from math import ceil, inf
from statistics import median

import psutil

from arena.scenario.loading import load_scenario
from arena.server.bench.clients import Press, Terminal, press_keys
from arena.server.bench.local_server import LocalServer, children, leave_in_fight

_STARTS = 5
Row = tuple[str, str, bool]
"""What was measured, the figure, and whether it meets the target."""


def measure(server: LocalServer, players: int, seconds: int) -> Iterator[Row]:
    own = {"ARENA_HOME": str(server.folder / "local"), "ARENA_SAVES": str(server.folder / "local")}
    pairs = [(_start([sys.executable, "-m", "arena"], own), _start(server.ssh("first"))) for _ in range(_STARTS)]
    cold, hosted = (median(times) for times in zip(*pairs, strict=True))
    figure = f"{hosted * 1000:.0f} ms, {hosted / cold:.2f} of a cold {cold * 1000:.0f} ms"
    yield "first frame", figure, hosted <= cold / 3
    with ExitStack() as clients:
        alone = slowest(press_keys(_arrive(server, ["lone"], clients), seconds))
    with ExitStack() as clients:
        presses = press_keys(_arrive(server, [f"player{number}" for number in range(players)], clients), seconds)
        games = server.games()
        memory = sum(map(pss, games)) / len(games)
        shared = sum(map(pss, [server.process.pid, *children(server.process.pid)]))
    time.sleep(2)
    left = sum(map(psutil.pid_exists, games))
    crowd, sizes = slowest(presses), [press.bytes for press in presses]
    figure = f"{crowd * 1000:.1f} ms, {crowd / alone:.1f} x a lone player's {alone * 1000:.1f} ms"
    yield f"key to screen, 95th percentile of {len(presses)}", figure, crowd <= 3 * alone < inf
    yield "bytes for a cursor step", f"median {median(sizes):.0f}, most {max(sizes)}", max(sizes) < 1000
    yield "memory per player (PSS)", f"{memory:.1f} MB, and {shared:.0f} MB for the server and template", memory < 30
    yield "processes left 2 s after the clients are killed", f"{left} of {len(games)}", left == 0


def _start(command: Sequence[str], environment: Mapping[str, str] | None = None) -> float:
    time.sleep(0.5)  # For the last one to be gone.
    terminal = Terminal(command, environment)
    try:
        return terminal.first_frame()
    finally:
        terminal.kill()


def _arrive(server: LocalServer, keys: Sequence[str], clients: ExitStack) -> list[Terminal]:
    setup, terminals = load_scenario("mirror").setup(), []
    for key in keys:
        leave_in_fight(server.home(key), setup)
        terminals.append(Terminal(server.ssh(key)))
        clients.callback(terminals[-1].kill)
        terminals[-1].first_frame()
    return terminals


def slowest(presses: Sequence[Press]) -> float:
    """The 95th percentile. A key that got no answer counts as endless."""
    times = sorted(inf if press.seconds is None else press.seconds for press in presses)
    return times[ceil(0.95 * len(times)) - 1]


def pss(pid: int) -> float:
    """In MB: its own memory, and its share of what it shares."""
    return psutil.Process(pid).memory_full_info().pss / 1e6
