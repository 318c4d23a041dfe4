"""The screen against an empty Textual app that imports tcod: `python -m arena.tui.benchmark`.

Both run on a pty of 80 x 24, in turns, so that they meet the same load.
"""

import os
import select
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from arena.engine.rules.registry import ruleset_names
from arena.storage import Home

_EMPTY = """
import tcod
from textual.app import App
from textual.widgets import Static

class Empty(App):
    keys = 0
    def compose(self):
        yield Static("first frame")
    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(f"key {self.keys}")

Empty().run()
"""
_LAUNCHES, _KEYS, _IDLE = 7, 60, 3.0
_QUIET = 0.06
"""Seconds without output after which a frame is taken to be complete."""
_GAME = ("-m", "arena")
_FIGHT = (*_GAME, "play", "mirror", "--seed", "1", "--ai", "blue=greedy")


class Terminal:
    """A process on a pty."""

    def __init__(self, process: subprocess.Popen[bytes], master: int) -> None:
        self.process, self.master = process, master

    def read(self, patience: float) -> bytes:
        return os.read(self.master, 1 << 16) if select.select([self.master], [], [], patience)[0] else b""

    def wait_for(self, text: bytes) -> None:
        seen = b""
        while text not in seen:
            if not (more := self.read(30)):
                raise TimeoutError(f"{text!r} never came")
            seen += more

    def drain(self, patience: float = _QUIET) -> int:
        return sum(len(chunk) for chunk in iter(lambda: self.read(patience), b""))

    def press(self, key: str) -> tuple[float, int]:
        """The seconds until the screen answers, and the bytes that it takes."""
        start = perf_counter()
        os.write(self.master, key.encode())
        first = self.read(5)
        return perf_counter() - start, len(first) + self.drain()

    def cpu(self) -> float:
        """Seconds, over all its threads."""
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


@contextmanager
def on_a_pty(arguments: Sequence[str], folder: Path) -> Iterator[Terminal]:
    import termios

    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    ours = {"ARENA_HOME": str(folder), "ARENA_SAVES": str(folder / "saves"), "TERM": "xterm-256color"}
    environment = {**os.environ, **ours, "LANG": "C.UTF-8", "COLUMNS": "80", "LINES": "24"}
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=environment) as process:
        try:
            yield Terminal(process, master)
        finally:
            process.kill()
            os.close(master)
            os.close(slave)


def launch_times(folder: Path) -> Iterator[str]:
    rows = {
        "empty app": (("-c", _EMPTY), b"first frame"),
        "title": (_GAME, b"Settings"),
        "play mirror": (_FIGHT, b"help"),
    }
    walls: dict[str, list[float]] = {name: [] for name in rows}
    cpus: dict[str, list[float]] = {name: [] for name in rows}
    for _ in range(_LAUNCHES):
        for name, (arguments, sign) in rows.items():
            start = perf_counter()
            with on_a_pty(arguments, folder) as terminal:
                terminal.wait_for(sign)
                walls[name].append(perf_counter() - start)
                cpus[name].append(terminal.cpu())
    for name in rows:
        wall, cpu = median(walls[name]), median(cpus[name])
        ratios = wall / median(walls["empty app"]), cpu / median(cpus["empty app"])
        yield f"launch, {name:<14}{wall:6.3f} s ({ratios[0]:.2f} x)   CPU {cpu:.3f} s ({ratios[1]:.2f} x)"


def key_times(folder: Path) -> Iterator[str]:
    with on_a_pty(("-c", _EMPTY), folder) as empty, on_a_pty(_FIGHT, folder) as game:
        empty.wait_for(b"first frame")
        game.wait_for(b"arrows")
        empty.drain(0.5)
        game.drain(0.5)
        for name, before, keys in (
            ("step and undo", "", "j-"),
            ("next target", "", "t"),
            ("cursor step", "x", "jjllkkhh"),
        ):
            if before:
                game.press(before)
            used = [empty.cpu(), game.cpu()]
            pairs = [(empty.press("j"), game.press(keys[index % len(keys)])) for index in range(_KEYS)]
            plain, ours = (quantiles([pair[side][0] for pair in pairs], n=20)[-1] for side in (0, 1))
            sizes = [size for _, (_, size) in pairs]
            cpu = (game.cpu() - used[1]) / (empty.cpu() - used[0])
            yield (
                f"key, {name:<17}{ours * 1000:6.1f} ms at p95 ({ours / plain:.2f} x {plain * 1000:.1f} ms)"
                f"   CPU {cpu:.2f} x   bytes: median {median(sizes):.0f}, most {max(sizes)}"
            )
        used = [empty.cpu(), game.cpu()]
        sleep(_IDLE)
        for name, terminal, earlier in zip(("empty app", "in a fight"), (empty, game), used, strict=True):
            yield f"idle, {name:<16}{(terminal.cpu() - earlier) / _IDLE:8.2%} of a core"


def main() -> None:
    if sys.platform != "linux":
        sys.exit("The benchmark reads /proc, and so needs Linux.")
    with TemporaryDirectory() as name:
        folder = Path(name)
        Home(folder).change_settings(cards_seen=tuple(ruleset_names()), tutorial_done=True)
        for measure in (launch_times, key_times):
            for line in measure(folder):
                print(line, flush=True)


if __name__ == "__main__":
    main()
