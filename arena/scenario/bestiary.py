"""Finds creatures by name: in users' folders first, then among the shipped ones."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import attrs

from arena.engine.errors import ArenaError, nearest
from arena.engine.schema import Between, keyword
from arena.scenario.complaints import Complaint, Refused, refuse
from arena.scenario.creatures import Creature, extras, roster
from arena.scenario.document import FORMAT, Document, read_document
from arena.scenario.entries import Name, Prose
from arena.scenario.places import is_folder, toml_files, user_bestiary
from arena.scenario.text import slug

LONGEST_LINEAGE = 20


@attrs.frozen
class CreatureEntry:
    format: Annotated[int, Between(1, FORMAT)] = FORMAT
    name: Name = ""
    about: Prose = ""
    glyph: str = ""
    hero: bool | None = None
    might: float = 0.0
    based_on: str = ""


class Bestiary:
    """A file is read only when its creature is asked for, so a faulty one troubles nobody else."""

    def __init__(self, folders: Sequence[Path] = (), first: Path | None = None) -> None:
        self._files: dict[str, list[Path]] = {}
        self._read: dict[Path, Creature] = {}
        self._faulty: dict[Path, list[Complaint]] = {}
        # An empty file is no creature yet: `arena show goblin > goblin.toml` makes one before it runs.
        files = {path.absolute(): path for folder in folders for path in toml_files(folder) if path.stat().st_size}
        if first is not None:
            files.pop(first.absolute(), None)
        for path in [*([first] if first else []), *files.values()]:
            self._files.setdefault(keyword(slug(path.stem)), []).append(path)

    def names(self) -> list[str]:
        """The roster's in its own order, then the users'."""
        return list(dict.fromkeys([*roster(), *(slug(paths[0].stem) for paths in self._files.values())]))

    def knows(self, name: str) -> bool:
        return keyword(slug(name)) in self._files or slug(name) in roster()

    def creature(self, name: str) -> Creature:
        return self._find(slug(name), ())

    def open(self, path: Path) -> tuple[Creature, Document]:
        """One of its files as far as it can be read, with the faults left in the document."""
        return self._salvage(path, ())

    def _find(self, name: str, lineage: tuple[Path, ...]) -> Creature:
        """A file that is based on its own name means the creature that it hides."""
        paths = self._files.get(keyword(name), [])
        if lineage and lineage[-1] in paths:
            paths = paths[paths.index(lineage[-1]) + 1 :]
        if paths:
            return self._from_file(paths[0], lineage)
        if name in roster():
            return roster()[name]
        if name in extras():
            return Creature(name, name.replace("-", " "))
        others = [other for other in self.names() if other != name]
        hint = nearest(name, others) or "; see arena list."
        raise ArenaError(f"there is no creature {name[:40]!r}{hint} If it is your own, name its folder with --bestiary")

    def _from_file(self, path: Path, lineage: tuple[Path, ...]) -> Creature:
        if path in lineage:
            circle = " -> ".join(one.stem for one in (*lineage[lineage.index(path) :], path))
            raise ArenaError(f"these creatures are based on each other: {circle}")
        if path in self._faulty:
            raise Refused(self._faulty[path])
        if path not in self._read and len(lineage) < LONGEST_LINEAGE:
            try:
                creature, document = self._salvage(path, lineage)
                refuse(document.complaints)
            except Refused as error:
                if not lineage:  # Further down a lineage, the fault may be only that it is so far down.
                    self._faulty[path] = error.complaints
                raise
            self._read[path] = creature
        if path not in self._read or len(lineage) + _generations(self._read[path]) > LONGEST_LINEAGE:
            raise ArenaError(f"more than {LONGEST_LINEAGE} creatures are based one on another")
        return self._read[path]

    def _salvage(self, path: Path, lineage: tuple[Path, ...]) -> tuple[Creature, Document]:
        document, name = read_document(path), slug(path.stem)
        entry, table = document.salvage(CreatureEntry, (), document.data, sheets=True)
        own = document.sheets((), table, CreatureEntry)
        if entry.glyph and not (len(entry.glyph) == 1 and entry.glyph.isascii() and entry.glyph.isalpha()):
            document.complain(("glyph",), "must be one letter from a to z or A to Z")
        if entry.might < 0:
            document.complain(("might",), "cannot be below 0")
        if not own and "based_on" not in table and not document.complaints:
            document.complain((), "a creature needs a table of stats such as [srd5], or based_on")
        base = self._base(document, entry.based_on, (*lineage, path))
        hides = name in roster() or self._files[keyword(name)][-1] != path
        hidden = self._base(document, name, (*lineage, path)) if hides else None
        like = base or hidden or Creature(name, "")
        creature = Creature(
            name,
            entry.name or name.replace("-", " "),
            entry.about or like.about,
            entry.glyph or like.glyph,
            like.hero if entry.hero is None else entry.hero,
            entry.might or like.might,
            path=path,
            own=own,
            base=base,
            hidden=hidden,
        )
        return creature, document

    def _base(self, document: Document, name: str, lineage: tuple[Path, ...]) -> Creature | None:
        try:
            return self._find(slug(name), lineage) if name else None
        except Refused as error:
            document.complaints += error.complaints
        except ArenaError as error:
            document.complain(("based_on",), str(error))
        return None


def _generations(creature: Creature | None) -> int:
    return 1 + _generations(creature.base) if creature and creature.path else 0


def folders_of(flags: Sequence[Path]) -> list[Path]:
    """Those given with `--bestiary`, which must exist. The last one given comes first."""
    for folder in flags:
        if not is_folder(folder):
            raise ArenaError(f"--bestiary {folder}: there is no such folder")
    return [*reversed(flags)]


def open_bestiary(folders: Sequence[Path] = ()) -> Bestiary:
    """These folders' creatures, the user's own, and the shipped ones."""
    return Bestiary([*folders_of(folders), user_bestiary()])
