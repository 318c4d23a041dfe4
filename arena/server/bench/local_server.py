"""A server of its own on loopback, and real `ssh` commands that reach it."""

import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import asyncssh
import psutil

from arena.engine.errors import ArenaError
from arena.engine.state.setup import Setup
from arena.play.duel.files import DuelFiles
from arena.play.duel.record import Duellist, DuelTerms, TimeControl
from arena.server.duels import Duels
from arena.server.players import Players
from arena.storage import PERSON, Fight, Home
from arena.storage.locks import lock_path

T = TypeVar("T")


def wait_for(condition: Callable[[], T | None], what: str, seconds: float = 60) -> T:
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise ArenaError(f"waited {seconds:g} s in vain for {what}")
        time.sleep(0.02)
    return found


def children(pid: int) -> list[int]:
    return [child.pid for child in psutil.Process(pid).children()]


def leave_in_fight(home: Home, setup: Setup) -> Path:
    """As if the player had been cut off, so that connecting leads straight into the fight."""
    first, *others = (team.name for team in setup.terms.teams)
    home.change_settings(cards_seen=(setup.terms.ruleset,))
    with home.begin(setup, 1, {first: PERSON, **dict.fromkeys(others, "greedy")}) as fight:
        while not fight.persons_turn:
            fight.apply(fight.decision.default)
    path = next(home.list_saves()).path
    lock_path(path).touch()
    return path


class LocalServer:
    """`arena serve` on a free port of 127.0.0.1, with its data, log and clients' keys in one folder."""

    def __init__(self, folder: Path, *flags: str) -> None:
        self.folder, self.players, self._log = folder, Players(folder / "data"), folder / "log"
        command = [sys.executable, "-m", "arena", "serve", "--port", "0", "--data", str(self.players.data), *flags]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=log)
        try:
            self.port = wait_for(self._port, "the server to listen")
        except BaseException:
            self.close()
            raise

    @property
    def log(self) -> str:
        return self._log.read_text()

    def _port(self) -> str | None:
        if self.process.poll() is not None:
            raise ArenaError(f"the server did not start: {self.log}")
        found = re.search(r"port (\d+) for", self.log)
        return found[1] if found else None

    def close(self) -> None:
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.process.kill()
        self.process.wait()

    def key(self, name: str) -> asyncssh.SSHKey:
        path = self.folder / f"{name}.key"
        if not path.exists():
            path.touch(0o600)
            asyncssh.generate_private_key("ssh-ed25519").write_private_key(path)
        return asyncssh.read_private_key(path)

    def ssh(self, key: str | None, *flags: str, user: str | None = None) -> list[str]:
        """The command for the key of that name, or for a visitor without one. It uses none of the user's own files."""
        options = ["IdentityAgent=none", "IdentitiesOnly=yes", "LogLevel=ERROR", "StrictHostKeyChecking=accept-new"]
        options += [f'UserKnownHostsFile="{self.folder / "known_hosts"}"', f"Port={self.port}"]
        if key is None:
            options.append("PubkeyAuthentication=no")
        else:
            self.key(key)
            options.append(f'IdentityFile="{self.folder / key}.key"')
        command = ["ssh", "-F", "/dev/null", *(f"-o{option}" for option in options), *flags]
        return [*command, "-l", user or key or "guest", "127.0.0.1"]

    def home(self, key: str) -> Home:
        return self.players.home(self.players.of_key(self.key(key).get_fingerprint()))

    def games(self) -> list[int]:
        return [game for template in children(self.process.pid) for game in children(template)]


def leave_in_duel(server: LocalServer, keys: tuple[str, str], setup: Setup, clock: TimeControl | None) -> DuelFiles:
    """As if both had been cut off from a duel between the teams red and blue of that setup."""
    first, second = (Duellist(server.home(key).folder.name, key) for key in keys)
    duels = Duels(server.players, first.player)
    duel = duels.begin(DuelTerms(setup.terms.ruleset, "duel", clock=clock), (first, second))
    Fight.begin(setup, duel.seed, dict.fromkeys(duel.teams, PERSON), path=duels.files(duel.id).save).close()
    for one in duel.players:
        server.players.home(one.player).change_settings(cards_seen=(setup.terms.ruleset,))
        duels.of(one.player).mark_open(duel.id)
    return duels.files(duel.id)
