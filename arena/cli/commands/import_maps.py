"""The part of `arena import` that writes maps as scenarios."""

import re
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from arena.engine.errors import ArenaError
from arena.scenario.importers.map_file import ImportedMap
from arena.scenario.text import plain, slug
from arena.storage.files import write_atomically


def write_maps(maps: Mapping[Path, ImportedMap], folder: Path) -> list[dict[str, Any]]:
    """Write each under its file's name, and report on it. A file that is there and differs is kept."""
    names = [slug(re.sub(r"[^\w]+", " ", source.stem))[:60] or "map" for source in maps]
    if repeated := [name for name, times in Counter(names).items() if times > 1]:
        raise ArenaError(f"two of the maps would be called {repeated[0]!r}: rename one of the files")
    reports = []
    for name, imported in zip(names, maps.values(), strict=True):
        path, content = folder / f"{name}.toml", imported.scenario_text().encode()
        try:
            kept = path.is_symlink() or (path.exists() and path.read_bytes() != content)
            if not kept:
                write_atomically(path, content, durable=False)
        except OSError as error:
            raise ArenaError(f"cannot write to {path}: {error.strerror}") from None
        status = "kept" if kept else "written"
        reports.append({"name": name, "file": str(path), "unsupported": imported.unsupported, "status": status})
    return reports


def print_maps(reports: Sequence[Mapping[str, Any]]) -> None:
    for report in reports:
        if report["status"] == "kept":
            print(plain(f"Kept {report['file']} as it was. Delete it to import the map afresh."))
        else:
            print(plain(f"Wrote {report['file']}"), *(f"  left out: {one}" for one in report["unsupported"]), sep="\n")
    file = plain(shlex.quote(reports[0]["file"]))
    print(f"See it: arena check {file}\nPlay it: arena play {file}")
