"""The forms that a bot's name takes on the command line."""

import re
import shlex
from pathlib import Path

from arena.engine.errors import ArenaError

_EXEC = "exec:"
_FILE = re.compile(r"(?P<path>.+\.py)(?::(?P<kind>[^:/]*))?", re.DOTALL)


def command_in(name: str) -> list[str] | None:
    """The words of `exec:COMMAND`, split as a shell would but not run by one."""
    if not name.startswith(_EXEC):
        return None
    try:
        words = shlex.split(name.removeprefix(_EXEC))
    except ValueError as error:
        raise ArenaError(f"the command in {name!r} cannot be read: {str(error).lower()}") from error
    if not words:
        raise ArenaError("exec: needs a command, as in 'exec:node bot.js'")
    return words


def class_in(name: str) -> tuple[Path, str] | None:
    """The file and the class of `file.py:Class`."""
    found = None if name.startswith(_EXEC) else _FILE.fullmatch(name)
    if found is None:
        return None
    if not found["kind"] and " " in name and not Path(name).expanduser().exists():
        raise ArenaError(f"a command needs exec: before it, as in 'exec:{name}'")
    if not found["kind"]:
        raise ArenaError(f"name the bot's class too, as in {found['path']}:MyBot")
    return Path(found["path"]).expanduser(), found["kind"]


def runs_code(name: str) -> bool:
    """Whether it names a file or a command, which only the command line may do."""
    return name.startswith(_EXEC) or any(_FILE.fullmatch(one) for one in (name, name.rpartition(":")[0]))
