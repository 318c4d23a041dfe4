"""Who may come in, and the key by which players know the host."""

import logging
import os
from ipaddress import ip_address
from pathlib import Path

import asyncssh

from arena.engine.errors import ArenaError
from arena.storage.files import cause, write_atomically

log = logging.getLogger(__name__)


class Auth:
    def __init__(self, host: str, keys_file: Path | None = None, open_to_all: bool = False) -> None:
        if keys_file is not None and open_to_all:
            raise ArenaError("--authorized-keys and --open contradict each other: give one")
        if keys_file is None and not open_to_all and not _is_loopback(host):
            raise ArenaError(f"to listen on {host!r:.80}, give --authorized-keys FILE, or --open to let anyone play")
        self.host, self._file = host, keys_file
        self._text: str | None = None
        self._keys: asyncssh.SSHAuthorizedKeys | None = None
        if keys_file is not None:
            self._refresh(keys_file)

    @property
    def admits_guests(self) -> bool:
        return self._file is None

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        if self._file is None:
            return True
        try:
            self._refresh(self._file)
        except ArenaError as error:
            log.warning("no one can log in: %s", error)
            return False
        return self._keys is not None and self._keys.validate(key, address, address) is not None

    def _refresh(self, path: Path) -> None:
        """By its text, since an edit can leave a file's time and size as they were."""
        try:
            text = path.read_text("utf-8-sig", "replace")
            if text != self._text:
                listed = any(line.strip() and not line.lstrip().startswith("#") for line in text.splitlines())
                self._keys, self._text = asyncssh.import_authorized_keys(text) if listed else None, text
        except OSError as error:
            raise ArenaError(f"{path} cannot be read: {cause(error)}") from error
        except ValueError as error:
            raise ArenaError(f"{path} is not a list of public keys, one a line: {error}") from error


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
