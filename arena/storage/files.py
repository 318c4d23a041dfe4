"""What all stored files share: format checks, size limits, atomic writes and error messages."""

import json
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from arena.engine.errors import ArenaError
from arena.scenario.file_kinds import wrong_kind

MB = 1_000_000
Json = dict[str, Any]


class UnreadableFile(ArenaError):
    """A stored file that is missing, damaged, too large or from a newer version. It is left as it is."""


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def reading(path: Path, place: str = "") -> Iterator[None]:
    """Report any exception raised inside as damage to the file."""
    try:
        yield
    except UnreadableFile:
        raise
    except OSError as error:
        raise UnreadableFile(f"{path} cannot be read: {cause(error)}") from error
    except Exception as error:
        raise UnreadableFile(f"{path} is damaged{place}: {_describe_damage(error)}") from error


def _describe_damage(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    if isinstance(error, json.JSONDecodeError) and error.doc.strip().count("\n"):
        return f"it is not JSON, from line {error.lineno}"
    if isinstance(error, json.JSONDecodeError | UnicodeError):
        return "it is not JSON"
    if isinstance(error, KeyError):
        return f"{error.args[0]!a:.60} is missing or unknown"
    if isinstance(error, ValueError | ArenaError):
        return f"{ascii(str(error))[1:-1]:.200}"
    return "a value has the wrong shape"


def open_bounded(path: Path, limit: int, kind: str) -> BinaryIO:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableFile(f"{path} is not a file")
    with path.open("rb") as file:
        if complaint := wrong_kind(path, file.read(100), kind):
            raise UnreadableFile(complaint)
    if status.st_size > limit:
        raise UnreadableFile(f"{path} is too large: the limit is {limit // MB} MB")
    return path.open("rb")


def check_format(path: Path, data: object, kind: str, newest: int) -> None:
    if not isinstance(data, dict) or data.get("arena") != kind:
        raise UnreadableFile(f"{path} is not a {kind} file of this game")
    if type(data.get("format")) is not int:
        raise UnreadableFile(f"{path} is not a {kind} file of this game: its format should be a whole number")
    if data["format"] > newest:
        versions = f"format {data['format']!s:.20}; this one reads {newest}"
        raise UnreadableFile(f"{path} is from a newer version of the game ({versions})")


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Replace a file, so that a kill leaves either the old content or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
