"""What one process of the server tells a player's game, over that game's named pipe in `seats/`."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

import attrs

from arena.engine.serial.codec import decode, encode
from arena.server.players import Players

LONGEST_TEXT = 400
"""Characters. A message must fit one write to a pipe, which is never split."""


@attrs.frozen
class Message:
    """It is never the only record of anything: a game that misses one finds the same on disk."""

    kind: Literal["login", "kick", "announcement", "phrase", "duel began", "duel changed"]
    text: str = ""
    """For the player."""
    duel: str = ""
    arrived: int = 0
    """Of a login, when it came."""


def pipe_of(players: Players, player: str) -> Path:
    return players.data / "seats" / player


def send(players: Players, player: str, message: Message | None = None) -> bool:
    """Say whether the player is online, and if so pass the message on. It never waits."""
    try:
        pipe = os.open(pipe_of(players, player), os.O_WRONLY | os.O_NONBLOCK)
    except OSError:
        return False
    if message is not None:
        with suppress(OSError):
            os.write(pipe, json.dumps(encode(message), ensure_ascii=False).encode() + b"\n")
    os.close(pipe)
    return True


def receive(pipe: int) -> list[Message]:
    """All that is waiting. A line that another version of the game wrote is passed over."""
    messages = []
    for line in os.read(pipe, 1 << 20).splitlines():
        with suppress(ValueError, TypeError, KeyError, AttributeError):
            messages.append(decode(json.loads(line), Message))
    return messages
