"""`arena serve`."""

import logging
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from arena.engine.errors import ArenaError
from arena.scenario.paths import data_folder
from arena.server.limits import Limits, read_size

_DEFAULTS = Limits()
_DAY = 86_400


def command(
    host: Annotated[str, Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 picks a free one.")] = 2222,
    data: Annotated[
        Path | None, Option(metavar="DIR", help="The host key and the players' files. [default: server/ in yours]")
    ] = None,
    authorized_keys: Annotated[Path | None, Option(metavar="FILE", help="Only these keys may play.")] = None,
    open_to_all: Annotated[bool, Option("--open", help="Anyone may play, as a guest if without a key.")] = False,
    no_guests: Annotated[bool, Option("--no-guests", help="Everyone needs a key.")] = False,
    max_connections: Annotated[int, Option(metavar="N", min=1, help="Players at once.")] = _DEFAULTS.connections,
    max_per_address: Annotated[
        int, Option(metavar="N", min=1, help="The same, from one address.")
    ] = _DEFAULTS.per_address,
    login_timeout: Annotated[
        float, Option(metavar="SECONDS", min=0.1, max=_DAY, help="Time to log in.")
    ] = _DEFAULTS.login_seconds,
    idle_timeout: Annotated[
        float, Option(metavar="SECONDS", min=0.1, max=365 * _DAY, help="Time without a key.")
    ] = _DEFAULTS.idle_seconds,
    max_terminal: Annotated[str, Option(metavar="WxH", help="The largest terminal.")] = "{}x{}".format(
        *_DEFAULTS.terminal
    ),
    max_disk: Annotated[
        float, Option(metavar="MB", min=0.01, max=1e6, help="Saves of one player.")
    ] = _DEFAULTS.disk_mb,
    max_players: Annotated[int, Option(metavar="N", min=1, help="Players who have played here.")] = _DEFAULTS.players,
    forced: Annotated[bool, Option("--forced", help="Be one visitor's game, as an sshd's forced command.")] = False,
    player: Annotated[str | None, Option(metavar="NAME", help="With --forced: who that visitor is.")] = None,
) -> None:
    """Host the game over SSH. Players connect with: ssh -p 2222 name@host

    Beyond loopback it needs --authorized-keys or --open. Players are shown motd.txt, if the data folder has one.
    arena host looks after the server while it runs.
    """
    if sys.platform == "win32":
        raise ArenaError("the server needs Linux, macOS or another Unix")
    size = read_size(max_terminal)
    limits = Limits(max_connections, max_per_address, login_timeout, idle_timeout, size, max_disk, max_players)
    folder = (data or data_folder() / "server").absolute()
    if forced:
        if authorized_keys or open_to_all:
            raise ArenaError("with --forced it is sshd that decides who may play")
        from arena.server.forced import serve_one

        serve_one(folder, limits, player)
    if player is not None:
        raise ArenaError("--player goes with --forced")
    from arena.server.auth import Auth
    from arena.server.listener import serve

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("arena").setLevel(logging.INFO)
    serve(Auth(host, authorized_keys, open_to_all, no_guests), port, folder, limits)
