"""`arena host`."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import attrs
from typer import Argument, Option

from arena.cli.options import JsonFlag
from arena.engine.errors import ArenaError
from arena.scenario.paths import data_folder
from arena.scenario.text import counted


class Task(StrEnum):
    WHO = "who"
    SAY = "say"
    KICK = "kick"
    BAN = "ban"
    UNBAN = "unban"


def command(
    task: Annotated[Task, Argument(metavar="who|say|kick|ban|unban", show_default=False)],
    words: Annotated[list[str] | None, Argument(metavar="[TEXT|NAME]", show_default=False)] = None,
    data: Annotated[Path | None, Option(metavar="DIR", help="The server's --data. [default: server/ in yours]")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Look after a server, from its machine.

    who lists the players online and the bans. say TEXT shows everyone a notice. kick NAME disconnects a player, and
    ban NAME also keeps them out until unban NAME. A player's id will do for a name.
    """
    if sys.platform == "win32":
        raise ArenaError("the server needs Linux, macOS or another Unix")
    from arena.server.host import Host

    folder, text = data or data_folder() / "server", " ".join(words or ())
    try:
        if not {"host_key", "players"} & {path.name for path in folder.iterdir()}:
            raise ArenaError(f"{folder} is not a server's data folder: give the server's --data")
    except OSError as error:
        raise ArenaError(f"{folder} cannot be read ({error.strerror}): give the server's --data") from error
    if bool(text) == (task is Task.WHO):
        raise ArenaError("who takes no name" if text else f"{task} needs a {'text' if task is Task.SAY else 'name'}")
    host = Host(folder)
    report: dict[str, object]
    match task:
        case Task.WHO:
            online, bans = host.who(), host.bans()
            report = {"online": [attrs.asdict(one) for one in online], "banned": [attrs.asdict(one) for one in bans]}
            lines = [f"{counted(len(online), 'player')} online"]
            for one in online:
                kind = "guest" if one.guest else "key"
                lines.append(f"  {one.name:<20}  {one.id}  {kind:<5}  {one.address}  {one.minutes} min  {one.doing}")
            lines += [f"banned: {one.name}  {one.player}" for one in bans]
        case Task.SAY:
            report = {"told": (told := host.say(text))}
            lines = [f"Told {counted(told, 'player')}."]
        case Task.KICK:
            report = {"kicked": (name := host.kick(text))}
            lines = [f"Disconnected {name}."]
        case Task.BAN:
            report = {"banned": attrs.asdict(ban := host.ban(text))}
            lines = [f"Banned {ban.name}{f', and guests from {ban.guest_address}' if ban.guest_address else ''}."]
        case Task.UNBAN:
            report = {"unbanned": attrs.asdict(ban := host.unban(text))}
            lines = [f"{ban.name} may come back."]
    print(json.dumps(report, indent=2) if as_json else "\n".join(lines))
