"""`arena import`."""

import re
import shlex
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from arena.cli.commands.import_maps import print_maps, write_maps
from arena.cli.options import JsonFlag, print_json
from arena.engine.errors import ArenaError
from arena.rulesets.srd5.importer import ImportedMonster, creature_file, is_untouched, read_monsters
from arena.scenario.encoding import decode_text
from arena.scenario.importers.map_file import KINDS, read_map_file
from arena.scenario.model.creature import roster
from arena.scenario.paths import toml_files, user_bestiary, user_scenarios
from arena.scenario.text import counted, plain, slug
from arena.storage.files import MB, open_bounded, write_atomically

_MAX_BYTES = 20 * MB
_IMPORTABLE = f"What can be imported: SRD monsters as JSON or stat blocks, and maps as {KINDS}."
WRITTEN, KEPT, UNREAD = "written", "kept", "unread"


def command(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Maps or monsters, known by their content.")],
    out: Annotated[
        Path | None, Option("--out", metavar="DIR", help="Where the files go; by default, your scenarios or bestiary.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Turn maps into scenarios, and SRD monsters into creatures for srd5. An edited file is never overwritten.

    Maps are Universal VTT, One Page Dungeon JSON or REXPaint. Monsters are JSON from 5e-database or Open5e, or
    stat blocks in Markdown or plain text. The exit status is 1 if an attack could not be read.
    """
    maps = {file: found for file in files if (found := read_map_file(file))}
    monsters = {name: one for file in files if file not in maps for name, one in _read(file).items()}
    document: dict[str, object] = {}
    if maps:
        document["maps"] = reports = write_maps(maps, out or user_scenarios())
        if not json:
            print_maps(reports)
    if any(file not in maps for file in files):
        document["creatures"] = _import_monsters(monsters, out, json)
    if json:
        print_json(document)
    if any(monster.lost_attacks for monster in monsters.values()):
        raise Exit(1)


def _import_monsters(monsters: dict[str, ImportedMonster], out: Path | None, quiet: bool) -> list[dict[str, object]]:
    folder = out or user_bestiary()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        present = {slug(path.stem): path for path in toml_files(folder)}
        paths = {name: present.get(name, folder / f"{name}.toml") for name in monsters}
        outcomes = {
            name: UNREAD if monster.disarmed else _write(paths[name], creature_file(monster))
            for name, monster in monsters.items()
        }
    except OSError as error:
        raise ArenaError(f"cannot write to {error.filename or folder}: {error.strerror}") from None
    if not quiet:
        _print_summary(monsters, outcomes, folder, bool(out))
    return [
        {"name": name, "unsupported": monster.unsupported, "file": str(paths[name]), "status": outcomes[name]}
        | ({"lost_attacks": monster.lost_attacks} if monster.lost_attacks else {})
        for name, monster in monsters.items()
    ]


def _text_of(file: Path) -> str:
    try:
        with open_bounded(file, _MAX_BYTES, "monsters") as opened:
            return decode_text(opened.read())
    except OSError as error:
        raise ArenaError(f"cannot read {file}: {error.strerror}") from None
    except ValueError:
        raise ArenaError(f"{file}: it is not JSON, nor any text\n{_IMPORTABLE}") from None


def _read(file: Path) -> dict[str, ImportedMonster]:
    """By name. Nothing is written unless all of the file is sound."""

    def beside(name: str) -> str | None:
        return _text_of(file.with_name(name)) if file.with_name(name).is_file() else None

    text = _text_of(file)
    try:
        monsters = read_monsters(text, beside)
    except ArenaError as error:
        raise ArenaError(f"{file}: {error}\n{_IMPORTABLE}") from None
    for name, times in Counter(slug(monster.index) for monster in monsters).items():
        if not re.fullmatch(r"\w[\w-]{0,59}", name):
            raise ArenaError(f"{file}: the index {name[:60]!r} cannot name a file: use letters, digits and hyphens")
        if times > 1:
            raise ArenaError(f"{file}: {times} monsters have the index {name!r}")
    return {slug(monster.index): monster for monster in monsters}


def _write(path: Path, page: str) -> str:
    untouched = path.is_file() and is_untouched(path.read_bytes().decode(errors="replace"))
    if path.is_symlink() or (path.exists() and not untouched):
        return KEPT
    write_atomically(path, page.encode(), durable=False)
    return WRITTEN


def _print_summary(
    monsters: dict[str, ImportedMonster], outcomes: dict[str, str], folder: Path, elsewhere: bool
) -> None:
    for name, monster in monsters.items():
        if monster.unsupported and not monster.disarmed:
            print(name, *(f"  unsupported: {plain(line)}" for line in monster.unsupported), sep="\n")
    written = [name for name, outcome in outcomes.items() if outcome == WRITTEN]
    whole = sum(not monsters[name].unsupported for name in written)
    print(plain(f"Wrote {counted(len(written), 'creature')} to {folder}, {whole} with nothing unsupported."))
    for name, monster in monsters.items():
        if monster.lost_attacks:
            fate = "NOT imported" if monster.disarmed else "Incomplete"
            print(plain(f"{fate}: {name}. These attacks could not be read: {', '.join(monster.lost_attacks)}."))
    if kept := [name for name, outcome in outcomes.items() if outcome == KEPT]:
        print(f"Kept as they were, having been edited: {', '.join(kept)}. Delete a file to import it afresh.")
    if shadowed := [name for name in written if name in roster()]:
        print(f"These take the place of the shipped srd5 sheets in your own fights: {', '.join(shadowed)}.")
    if written:
        flag = f" --bestiary {shlex.quote(str(folder))}" if elsewhere else ""
        print(plain(f'Try: arena sim "fighter, rogue, cleric, sorcerer v {written[0]}" --ruleset srd5{flag}'))
