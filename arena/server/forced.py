"""`arena serve --forced`: one game, as the forced command of an sshd that has logged the player in."""

import io
import json
import os
import signal
import sys
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NoReturn

from arena.engine.errors import ArenaError
from arena.engine.serial.codec import decode, encode
from arena.server.limits import Limits
from arena.server.login import (
    CRASHED,
    NO_COMMANDS,
    NO_NEW_PLAYERS,
    NO_PTY,
    Login,
    Logout,
    game_environment,
    refusal,
    terminal_settings,
)
from arena.server.names import label
from arena.server.player_lock import online_players
from arena.server.players import Players, Profile


def serve_one(data: Path, limits: Limits, name: str | None) -> NoReturn:
    """`name` is the host's word for who this is. Without it, the visitor is the key that sshd says was used."""
    if not all(map(os.isatty, (0, 1, 2))):
        _exit(refusal(NO_PTY))
    if "SSH_ORIGINAL_COMMAND" in os.environ:
        _exit(refusal(NO_COMMANDS))
    players = Players(data)
    fingerprint, online = f"named:{name}" if name else _key_used(players), online_players(players)
    player, address = players.of_key(fingerprint), os.environ.get("SSH_CONNECTION", "").partition(" ")[0]
    others = [(players.profile(one).read() or Profile()).address for one in online if one != player]
    columns, rows = os.get_terminal_size(0)
    if reason := limits.too_large((columns, rows)) or limits.too_many(address, others):
        _exit(refusal(reason))
    if not players.make_room(player, limits.players, online):
        _exit(refusal(NO_NEW_PLAYERS))
    profile = Profile(label(name or f"player {player[:6]}"), time.time_ns(), address)
    terminal = terminal_settings(os.environ.get("TERM"), os.environ)
    _play(Login(data, limits, player, profile, fingerprint, terminal=terminal))


def _key_used(players: Players) -> str:
    with suppress(KeyError, OSError, ValueError):
        for line in Path(os.environ["SSH_USER_AUTH"]).read_text().splitlines():
            if line.startswith("publickey "):
                _, kind, blob, *_ = line.split()
                fingerprint = "SHA256:" + b64encode(sha256(b64decode(blob)).digest()).decode().rstrip("=")
                if "-cert-" not in kind:
                    return fingerprint
                from asyncssh import import_certificate  # Slow to import, and a plain key does not need it.

                return players.certified(import_certificate(f"{kind} {blob}").key.get_fingerprint(), fingerprint)
    raise ArenaError("who is this? Give --player NAME, or set `ExposeAuthInfo yes` in sshd_config and log in by key")


def _play(login: Login) -> NoReturn:
    os.environ.clear()
    os.environ.update(game_environment(login.data))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Not that of whatever locale the client sent.
    try:
        from arena.server.game import play  # Only now, since Textual reads the environment as it is imported.

        play(login, _exit)
    except Exception:
        _exit(CRASHED)


def _exit(logout: Logout) -> NoReturn:
    if logout.next_login is not None:
        again = [sys.executable, "-P", "-X", "utf8", "-m", __spec__.name, json.dumps(encode(logout.next_login))]
        os.execv(sys.executable, again)
    with suppress(OSError):
        terminal, nowhere = os.dup(1), os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)  # The app may still be drawing.
        os.dup2(nowhere, 2)
        signal.alarm(1)  # The line may be dead, and the write would then never return.
        os.write(terminal, logout.to_terminal())
    os._exit(logout.status)


if __name__ == "__main__":
    _play(decode(json.loads(sys.argv[1]), Login))
