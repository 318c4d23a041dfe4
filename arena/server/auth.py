"""Who may log in, and the host key."""

import logging
import os
from ipaddress import ip_address
from pathlib import Path

import asyncssh

from arena.engine.errors import ArenaError
from arena.server.authorized_keys import AuthorizedKey, NotAKey, parse_line
from arena.storage.files import cause, write_atomically

log = logging.getLogger(__name__)


class Auth:
    """Admits anyone, or the keys of an `authorized_keys` file as it is at each login."""

    def __init__(
        self, host: str, keys_file: Path | None = None, open_to_all: bool = False, no_guests: bool = False
    ) -> None:
        if keys_file is not None and open_to_all:
            raise ArenaError("--authorized-keys and --open contradict each other: give one")
        if keys_file is None and not open_to_all and not _is_loopback(host):
            raise ArenaError(f"to listen on {host!r:.80}, give --authorized-keys FILE, or --open to let anyone play")
        self.host, self.admits_any_key, self._file = host, keys_file is None, keys_file
        self.admits_guests = self.admits_any_key and not no_guests
        self._text = ""
        self._keys: list[AuthorizedKey] = []
        errors = self._reload(keys_file) if keys_file else []
        if errors and not self._keys and all(isinstance(error, NotAKey) for error in errors):
            raise ArenaError(f"{keys_file} is not a list of public keys, one a line")

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        return self.admits_any_key or any(not line.is_authority for line in self._lines_for(key, address))

    def trusts(self, authority: asyncssh.SSHKey, name: str, address: str) -> bool:
        """Whether that key may vouch for the name with a certificate."""
        lines = self._lines_for(authority, address)
        return any(line.is_authority and (line.principals is None or name in line.principals) for line in lines)

    def _lines_for(self, key: asyncssh.SSHKey, address: str) -> list[AuthorizedKey]:
        try:
            if self._file is not None:
                self._reload(self._file)
        except ArenaError as error:
            log.warning("no one can log in: %s", error)
            return []
        return [line for line in self._keys if line.key == key and line.allows(address)]

    def _reload(self, path: Path) -> list[ValueError]:
        """Compares the text, since an edit can leave a file's time and size as they were. Logs each bad line once."""
        try:
            text = path.read_bytes().decode("utf-8-sig", "replace")
        except OSError as error:
            raise ArenaError(f"{path} cannot be read: {cause(error)}") from error
        errors = []
        if text != self._text:
            self._text, self._keys = text, []
            for number, line in enumerate(map(str.strip, text.split("\n")), 1):
                try:
                    if line and not line.startswith("#"):
                        self._keys.append(parse_line(line))
                except ValueError as error:
                    log.warning("%s, line %d, lets no one in: %s", path, number, error)
                    errors.append(error)
        return errors


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def host_key(data: Path) -> asyncssh.SSHKey:
    """Made on first start. One that cannot be read is never replaced: every player would be warned of an impostor."""
    path = data / "host_key"
    mask = os.umask(0o077)
    try:
        if not path.exists():
            write_atomically(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise ArenaError(f"the host key {path} cannot be used: {cause(error)}") from error
    except ValueError as error:
        raise ArenaError(f"the host key {path} is damaged: {error}") from error
    finally:
        os.umask(mask)
