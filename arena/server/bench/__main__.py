"""Starts a server on loopback, measures it alone and with a crowd, stops it, and prints a table."""

import os
import shutil
import sys
from contextlib import closing
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from arena.engine.errors import ArenaError


def main(
    players: Annotated[int, typer.Option(min=0, max=200, help="Who fight alone.")] = 50,
    duels: Annotated[int, typer.Option(min=0, max=100, help="Fought at once, after those.")] = 25,
    seconds: Annotated[int, typer.Option(min=1, max=300, help="Of pressing keys, alone and then all at once.")] = 30,
) -> None:
    """Measure the SSH server on loopback. The exit status is 1 if a target is missed."""
    if sys.platform != "linux" or not shutil.which("ssh"):
        print("bench: the benchmark needs Linux and the OpenSSH client", file=sys.stderr)
        raise typer.Exit(2)
    # Only now, since these import modules that other systems lack.
    from arena.server.bench.duels import measure_duels
    from arena.server.bench.local_server import LocalServer
    from arena.server.bench.measure import measure

    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} before starting", flush=True)
    missed = False
    try:
        limits = [f"--max-{what}={players + 2 * duels + 1}" for what in ("connections", "per-address")]
        with TemporaryDirectory() as folder, closing(LocalServer(Path(folder), *limits)) as server:
            alone = measure(server, players, seconds) if players else ()
            for what, figure, met in chain(alone, measure_duels(server, duels, seconds) if duels else ()):
                print(f"{'ok  ' if met else 'MISS'} {what}: {figure}", flush=True)
                missed |= not met
    except ArenaError as error:
        print(f"bench: {error}", file=sys.stderr)
        raise typer.Exit(2) from None
    raise typer.Exit(missed)


if __name__ == "__main__":
    typer.run(main)
