"""Finds creatures by name: in users' folders first, then among the shipped ones."""

from collections.abc import Sequence
from pathlib import Path

from arena.engine.errors import ArenaError, nearest
from arena.engine.schema import Place, keyword
from arena.scenario.errors import Diagnostic, ValidationError, raise_if_any
from arena.scenario.limits import MAX_INHERITANCE
from arena.scenario.model.creature import CreatureSpec, extra_creatures, roster
from arena.scenario.model.tables import CreatureTable
from arena.scenario.parse.strikes import read_warned_attacks
from arena.scenario.paths import is_folder, toml_files, user_bestiary
from arena.scenario.text import slug
from arena.scenario.toml.document import Document, read_document


class Bestiary:
    """Creatures by name. A file is read only when it is asked for, so a faulty one affects no other."""

    def __init__(self, folders: Sequence[Path] = (), first: Path | None = None) -> None:
        self._files: dict[str, list[Path]] = {}
        self._read: dict[Path, CreatureSpec] = {}
        self._faulty: dict[Path, list[Diagnostic]] = {}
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

    def creature(self, name: str, chain: tuple[Path, ...] = ()) -> CreatureSpec:
        """A file that is based on its own name means the creature that it hides. `chain` has the files that ask."""
        name = slug(name)
        paths = self._files.get(keyword(name), [])
        if chain and chain[-1] in paths:
            paths = paths[paths.index(chain[-1]) + 1 :]
        if paths:
            return self._from_file(paths[0], chain)
        if name in roster():
            return roster()[name]
        if name in extra_creatures():
            return CreatureSpec(name, name.replace("-", " "))
        others = [other for other in self.names() if other != name]
        hint = nearest(name, others) or "; see arena list."
        raise ArenaError(f"there is no creature {name[:40]!r}{hint} If it is your own, name its folder with --bestiary")

    def _from_file(self, path: Path, chain: tuple[Path, ...]) -> CreatureSpec:
        if path in chain:
            circle = " -> ".join(one.stem for one in (*chain[chain.index(path) :], path))
            raise ArenaError(f"these creatures are based on each other: {circle}")
        if path in self._faulty:
            raise ValidationError(self._faulty[path])
        if path not in self._read and len(chain) < MAX_INHERITANCE:
            try:
                creature, document = self.open(path, chain)
                raise_if_any(document.errors)
            except ValidationError as error:
                if not chain:  # Within a chain, the error may be only that the chain is too long.
                    self._faulty[path] = error.errors
                raise
            self._read[path] = creature
        if path not in self._read or len(chain) + _inheritance_depth(self._read[path]) > MAX_INHERITANCE:
            raise ArenaError(f"more than {MAX_INHERITANCE} creatures are based one on another")
        return self._read[path]

    def open(self, path: Path, chain: tuple[Path, ...] = ()) -> tuple[CreatureSpec, Document]:
        """Read one of its files as far as possible, leaving the errors in the document."""
        document, name = read_document(path), slug(path.stem)
        entry, table = document.read_table(CreatureTable, (), document.data, sheets=True)
        own = document.sheet_layers((), table, CreatureTable)
        if entry.glyph and not (len(entry.glyph) == 1 and entry.glyph.isascii() and entry.glyph.isalpha()):
            document.add_error(("glyph",), "must be one letter from a to z or A to Z")
        if entry.might < 0:
            document.add_error(("might",), "cannot be below 0")
        if not own and "based_on" not in table and not document.errors:
            document.add_error((), "a creature needs a table of stats such as [srd5], or based_on")
        base = self.named_in(document, ("based_on",), entry.based_on, (*chain, path))
        hides = name in roster() or self._files[keyword(name)][-1] != path
        hidden = self.named_in(document, ("based_on",), name, (*chain, path)) if hides else None
        like = base or hidden or CreatureSpec(name, "")
        creature = CreatureSpec(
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
            warned_attacks=read_warned_attacks(document, (), entry.warned_attacks, like.warned_attacks),
        )
        return creature, document

    def named_in(
        self, document: Document, place: Place, name: str, chain: tuple[Path, ...] = ()
    ) -> CreatureSpec | None:
        """The creature that a file names, if it names one. What is wrong with it is left in the document."""
        try:
            return self.creature(name, chain) if name else None
        except ValidationError as error:
            document.errors += [one for one in error.errors if one not in document.errors]
        except ArenaError as error:
            document.add_error(place, str(error))
        return None


def _inheritance_depth(creature: CreatureSpec | None) -> int:
    return 1 + _inheritance_depth(creature.base) if creature and creature.path else 0


def bestiary_folders(flags: Sequence[Path]) -> list[Path]:
    """The `--bestiary` folders, the last given first. Raises if one does not exist."""
    for folder in flags:
        if not is_folder(folder):
            raise ArenaError(f"--bestiary {folder}: there is no such folder")
    return [*reversed(flags)]


def open_bestiary(folders: Sequence[Path] = ()) -> Bestiary:
    """These folders' creatures, the user's own, and the shipped ones."""
    return Bestiary([*bestiary_folders(folders), user_bestiary()])
