"""An OpenSSH `authorized_keys` file, read as sshd reads it.

asyncssh's own reader ignores options that it does not know, and gives up on the whole file for one bad line.
"""

import re
import time
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from math import inf

import asyncssh
import attrs

_QUOTED = r'"(?:\\"|[^"])*+"'
_LINE = re.compile(
    rf'(?:((?:{_QUOTED}|[^ \t"])++)[ \t]+)??((?:ssh|ecdsa|sk)-[\w@.-]+)[ \t]+([\w+/=]+)(?:\s.*)?', re.ASCII
)
_OPTION = re.compile(rf'([^=,"]+)(?:=({_QUOTED}))?(?:,|$)')
_PERMISSIONS = ("agent-forwarding", "port-forwarding", "pty", "user-rc", "x11-forwarding", "touch-required")
_FLAGS = {"cert-authority", "restrict", "no-verify-required", *_PERMISSIONS, *(f"no-{one}" for one in _PERMISSIONS)}
_WITH_VALUE = {"from", "expiry-time", "principals", "command", "environment", "permitlisten", "permitopen", "tunnel"}


class NotAKey(ValueError):
    """A line holds no public key at all, as opposed to one with a bad option."""


@attrs.frozen
class AuthorizedKey:
    """One line, with the options that say who may log in. The rest are about shells and forwarding."""

    key: asyncssh.SSHKey
    sources: tuple[tuple[bool, str | IPv4Network | IPv6Network], ...]
    """The patterns of `from=`, each with whether it allows or forbids."""
    expires: float
    is_authority: bool
    principals: tuple[str, ...] | None

    def allows(self, address: str) -> bool:
        """Whether the key may be used now, from there."""
        ip = ip_address(address)
        ip = getattr(ip, "ipv4_mapped", None) or ip
        verdicts = {
            allowed
            for allowed, pattern in self.sources
            if (fnmatchcase(str(ip), pattern) if isinstance(pattern, str) else ip in pattern)
        }
        return verdicts == {True} and time.time() <= self.expires


def parse_line(line: str) -> AuthorizedKey:
    """Raises `ValueError` with the cause."""
    found = _LINE.fullmatch(line)
    if found is None:
        raise NotAKey("it is not a public key with optional options in front")
    try:
        key = asyncssh.import_public_key(f"{found[2]} {found[3]}")
    except ValueError as error:
        raise NotAKey(f"its key cannot be read: {error}") from error
    options = _parse_options(found[1] or "")
    if "principals" in options and "cert-authority" not in options:
        raise ValueError("principals= goes only with cert-authority")
    return AuthorizedKey(
        key,
        tuple((one[:1] != "!", _source(one.removeprefix("!"))) for one in options.get("from", ["*"])[0].split(",")),
        min(map(_timestamp, options.get("expiry-time", ())), default=inf),
        "cert-authority" in options,
        tuple(options["principals"][0].split(",")) if "principals" in options else None,
    )


def _parse_options(text: str) -> dict[str, list[str]]:
    options: dict[str, list[str]] = {}
    while text:
        found = _OPTION.match(text)
        if found is None:
            raise ValueError(f'{text!r:.40} is not of the form name or name="value"')
        name, value, text = found[1].lower(), found[2], text[found.end() :]
        if name not in (_WITH_VALUE if value else _FLAGS):
            raise ValueError(f"the option {found[0].removesuffix(',')!r:.60} is not understood")
        if name in options and name in ("from", "principals", "command"):
            raise ValueError(f"{name}= is given twice")
        options.setdefault(name, []).append(value[1:-1] if value else "")
    return options


def _source(pattern: str) -> str | IPv4Network | IPv6Network:
    try:
        return ip_network(pattern)
    except ValueError as error:
        if not pattern or "/" in pattern:
            raise ValueError(f"from= has a bad pattern: {error}") from error
        return pattern.lower().replace("[", "[[]")


def _timestamp(text: str) -> float:
    found = re.fullmatch(r"(\d{8}|\d{12}|\d{14})(Z|UTC)?", text, re.ASCII | re.IGNORECASE)
    try:
        moment = datetime.strptime(found[1].ljust(14, "0") if found else "", "%Y%m%d%H%M%S")
        return moment.replace(tzinfo=UTC if found and found[2] else None).timestamp()
    except (ValueError, OverflowError) as error:
        raise ValueError(f"expiry-time={text!r:.40} is not a time of the form YYYYMMDD[HHMM[SS]][Z]") from error
