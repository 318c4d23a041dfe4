"""The limits on connections, terminals, time and disk."""

import re
from collections.abc import Sequence
from ipaddress import IPv6Address, ip_address, ip_network

import attrs

from arena.engine.errors import ArenaError

Size = tuple[int, int]
"""Columns and rows."""


@attrs.frozen
class Limits:
    """The values of the `--max-*` and `--*-timeout` flags."""

    connections: int = 100
    per_address: int = 10
    login_seconds: float = 30
    idle_seconds: float = 1800
    terminal: Size = (400, 150)
    disk_mb: float = 20
    players: int = 5000

    def too_many(self, address: str, others: Sequence[str], spare: int = 0) -> str | None:
        """Why there is no room for one more beside the connections from those addresses, if there is none."""
        if len(others) >= self.connections + spare:
            return f"The arena is full (its limit is {self.connections} at once). Try again later."
        if sum(_network(other) == _network(address) for other in others) >= self.per_address + spare:
            return f"Too many connections from your address (the limit is {self.per_address}). Close one and try again."
        return None

    def too_large(self, size: Size) -> str | None:
        if self.clamp(size) == size:
            return None
        return "Your terminal is {} x {}, and the limit is {} x {}. Make it smaller.".format(*size, *self.terminal)

    def clamp(self, size: Size) -> Size:
        return min(size[0], self.terminal[0]), min(size[1], self.terminal[1])


def read_size(text: str) -> Size:
    found = re.fullmatch(r"\s*(\d{1,4})\s*[xX×]\s*(\d{1,4})\s*", text)
    if found is None or int(found[1]) < 80 or int(found[2]) < 24:
        raise ArenaError(f"{text!r:.40} is not a terminal size from 80x24 to 9999x9999")
    return int(found[1]), int(found[2])


def _network(address: str) -> str:
    """One IPv6 customer has a whole /64 to connect from."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address
