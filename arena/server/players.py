"""Players and their folders. A player is a public key or a guest's code, and only a hash of it ever becomes a path."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import attrs

from arena.engine.errors import ArenaError
from arena.server.names import NAME_WIDTH, label, skeleton
from arena.storage import Home, JsonFile
from arena.storage.files import MB
from arena.storage.shared_file import SharedFile

LINK_MINUTES = 10
MOST_UNPLAYED = 1000
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""None that is mistaken for another."""
_CODE_LENGTH = 12
_WEEK = 7 * 24 * 3600
_ID = re.compile(r"[0-9a-f]{24}")


@attrs.frozen
class Profile:
    """A player's latest visit."""

    name: str = "someone"
    arrived: int = 0
    """In nanoseconds. Of two connections, the later keeps the game."""
    address: str = ""
    guest: bool = False


@attrs.frozen
class Link:
    """Leads a second key, a link code or a name to a player."""

    player: str = attrs.field(validator=attrs.validators.matches_re(_ID))
    expires: float = 0
    """For a code. A key's link is for good."""


def new_code() -> str:
    return format_code("".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH)))


def format_code(typed: str) -> str:
    """A code as it is shown, however it was typed."""
    return "-".join(re.findall(".{1,4}", re.sub("[^0-9A-Z]", "", typed.upper())[:_CODE_LENGTH]))


def _hashed(kind: str, secret: str) -> str:
    return sha256(f"{kind}:{secret}".encode(errors="replace")).hexdigest()[:24]


def names_in(folder: Path) -> list[str]:
    with suppress(OSError):
        return sorted(os.listdir(folder))  # noqa: PTH208  There may be thousands, and only the names matter.
    return []


class Players:
    """The server's data folder. A player is known by the id that names their folder."""

    def __init__(self, data: Path, disk_mb: float | None = None) -> None:
        self.data, self._quota = data, None if disk_mb is None else int(disk_mb * MB)

    def of_key(self, fingerprint: str) -> str:
        own = _hashed("key", fingerprint)
        link = self._link("keys", own).read()
        return link.player if link else own

    def certified(self, fingerprint: str, certificate: str) -> str:
        """What to know a certified key by, given its fingerprint and its certificate's.

        That is the key itself, unless there are games under the certificate, as the first release kept them.
        """
        alias, earlier = f"certified {fingerprint}", self.of_key(certificate)
        link = self._link("keys", _hashed("key", alias))
        if link.read() is None and self.has_played(earlier):
            link.write(Link(earlier))
        return alias if link.read() else fingerprint

    def of_guest(self, code: str) -> str:
        return _hashed("guest", format_code(code))

    def all(self) -> list[str]:
        return [name for name in names_in(self.data / "players") if _ID.fullmatch(name)]

    def exists(self, player: str) -> bool:
        return self.home(player).folder.is_dir()

    def has_played(self, player: str) -> bool:
        return bool(self._files(player) - {"settings.json"})

    def full(self, most: int) -> bool:
        """Whether that many have played here."""
        everyone = self.all()
        return len(everyone) >= most and sum(map(self.has_played, everyone)) >= most

    def make_room(self, player: str, most: int, online: Collection[str]) -> bool:
        """Whether the player may come in. Those who never played do not count, but only the latest of them are kept."""
        if self.has_played(player):
            return True
        if len(everyone := self.all()) > most + MOST_UNPLAYED:
            unplayed = [one for one in everyone if one not in (player, *online) and not self.has_played(one)]
            for one in sorted(unplayed, key=self._last_visit)[:-MOST_UNPLAYED]:
                shutil.rmtree(self.home(one).folder, ignore_errors=True)
        return not self.full(most)

    def home(self, player: str) -> Home:
        return Home(self.data / "players" / player, quota=self._quota)

    def profile(self, player: str) -> JsonFile[Profile]:
        return self.home(player).document("profile", Profile)

    def name(self, player: str) -> str:
        """Theirs alone. If another has it, or one that looks like it, a tag from their id is added."""
        *plainer, tagged = self._possible_names(player)
        with suppress(ArenaError):  # Where no claim can be written, the longest tag still tells players apart.
            for name in plainer:
                claim = self._link("names", _hashed("name", skeleton(name)))
                if (owner := self._owner(claim)) is None:
                    with self._link("names", "claims").locked():
                        if (owner := self._owner(claim)) is None:
                            claim.write(Link(owner := player))
                if owner == player:
                    return name
        return tagged

    def _possible_names(self, player: str) -> list[str]:
        """A name with a "#" in it could pass for another's with a tag, so it never stands bare."""
        name = label((self.profile(player).read() or Profile()).name)
        tagged = [f"{label(name, NAME_WIDTH - 1 - length)}#{player[:length]}" for length in (3, 10)]
        return tagged if "#" in skeleton(name) else [name, *tagged]

    def _owner(self, claim: SharedFile[Link]) -> str | None:
        """A claim lapses when its player takes another name, or is forgotten."""
        link = claim.read()
        if link is None or not self.exists(link.player):
            return None
        wanted = (_hashed("name", skeleton(name)) for name in self._possible_names(link.player))
        return link.player if claim.path.stem in wanted else None

    def offer_link(self, player: str) -> str:
        """A code that joins one more key to the player, in place of any earlier code."""
        for document, link in self._links("codes"):
            if link.player == player:
                document.path.unlink(missing_ok=True)
        code = new_code()
        self._link("codes", _hashed("link", code)).write(Link(player, time.time() + LINK_MINUTES * 60))
        return code

    def redeem(self, typed: str, fingerprint: str | None) -> str:
        """The player that a link code or a guest's code leads to. A visitor's key leads there from now on."""
        player = self.of_guest(typed)
        if not self.exists(player):
            player = self._use_link_code(format_code(typed), keyless=fingerprint is None)
        if fingerprint is not None:
            self._link("keys", _hashed("key", fingerprint)).write(Link(player))
        return player

    def sweep(self) -> None:
        """Forget spent codes and names, and visitors who left nothing but their name over a week ago."""
        for player in sorted(self.all(), key=self._last_visit):
            if not self._files(player) and self._last_visit(player) < time.time() - _WEEK:
                shutil.rmtree(self.home(player).folder, ignore_errors=True)
            elif self.has_played(player):
                self.name(player)  # One who last came before names were claimed keeps theirs from newcomers.
        spent = [document for document, link in self._links("codes") if link.expires < time.time()]
        spent += [claim for claim, _ in self._links("names") if self._owner(claim) is None]
        with suppress(OSError):
            for document in spent:
                document.path.unlink()

    def _files(self, player: str) -> set[str]:
        """The names of all that the player has besides a profile and locks."""
        folder = self.data / "players" / player
        names = {*names_in(folder), *names_in(folder / "saves")} - {"profile.json", "saves"}
        return {name for name in names if not name.startswith(".")}

    def _last_visit(self, player: str) -> float:
        with suppress(OSError):
            return self.home(player).folder.stat().st_mtime
        return time.time()

    def _use_link_code(self, code: str, *, keyless: bool) -> str:
        document = self._link("codes", _hashed("link", code))
        link = document.read()
        if link is not None and link.expires >= time.time():
            if keyless:
                raise ArenaError("That code links a key, and you came without one.")
            with suppress(OSError):
                document.path.unlink()  # Of two who race for it, only one succeeds here.
                return link.player
        raise ArenaError("No such code. A link code works once, and not for long.")

    def _links(self, folder: str) -> Iterator[tuple[SharedFile[Link], Link]]:
        for name in names_in(self.data / folder):
            document = self._link(folder, name.removesuffix(".json"))
            if link := document.read():
                yield document, link

    def _link(self, folder: str, name: str) -> SharedFile[Link]:
        return SharedFile(self.data / folder / f"{name}.json", "link", Link)
