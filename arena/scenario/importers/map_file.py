"""Knows a map file by its content, reads it, and writes it as a scenario."""

import json
import re
import struct
import zlib
from pathlib import Path

import attrs
import tomlkit

from arena.engine.errors import ArenaError
from arena.engine.map.terrain import WALL
from arena.scenario.encoding import decode_text
from arena.scenario.generate.maps.given import GivenMap
from arena.scenario.importers.drawing import Drawing
from arena.scenario.importers.one_page_dungeon import read_one_page_dungeon
from arena.scenario.importers.rexpaint import read_rexpaint
from arena.scenario.importers.universal_vtt import read_universal_vtt
from arena.scenario.limits import MAX_MAP_BYTES, MAX_UNPACKED
from arena.scenario.paths import is_file
from arena.scenario.text import plain, without_fences

KINDS = "Universal VTT (.dd2vtt, .uvtt, .df2vtt), One Page Dungeon JSON and REXPaint (.xp)"
_GZIP = b"\x1f\x8b"
_PICTURE = re.compile(rb'"image"\s*:\s*"')
_MAP_KEY = re.compile(rb'"(?:rects"\s*:\s*\[|resolution"\s*:\s*\{)')
_SIDES = {"heroes": ("knight", "archer"), "monsters": ("orc", "orc", "goblin", "goblin-archer")}


@attrs.frozen
class ImportedMap:
    title: str
    brief: str
    given: GivenMap
    unsupported: list[str]
    notes: list[str]

    def scenario_text(self) -> str:
        """A scenario with two small sides far apart."""
        given = self.given
        head = {"format": 2, "name": self.title, "brief": self.brief, "theme": given.theme}
        head |= {"round_limit": given.round_limit}
        field = given.lay_out(*([1] * len(side) for side in _SIDES.values()))
        creatures = [(team, creature) for team, side in _SIDES.items() for creature in side]
        units = [
            {"id": f"{creature}-{number}", "creature": creature, "team": team, "at": list(square)}
            for number, ((team, creature), square) in enumerate(
                zip(creatures, field.left + field.right, strict=True), 1
            )
        ]
        lines = [f"# Left out: {line}" for line in self.unsupported] + [f"# {note}" for note in self.notes]
        lines += [
            tomlkit.dumps({key: value for key, value in head.items() if value}) + "map = '''",
            *given.rows,
            "'''\n",
        ]
        return "\n".join([*lines, tomlkit.dumps({"teams": [{"name": team} for team in _SIDES], "units": units})])


def read_map_file(path: Path) -> ImportedMap | None:
    """None if it is not a map of a kind that is read. Raises if it is one, but cannot be used."""
    try:
        drawing = _read(path)
        return None if drawing is None else _finish(drawing, path)
    except OSError as error:
        raise ArenaError(f"cannot read {path}: {error.strerror}") from None
    except ArenaError as error:
        raise ArenaError(f"{path}: {error}") from None
    except KeyError as error:
        raise ArenaError(f"{path} is a damaged map: {error} is missing") from None
    except (ValueError, zlib.error) as error:
        raise ArenaError(f"{path} is a damaged map: {plain(str(error)):.200}") from None
    except (TypeError, AttributeError, OverflowError, RecursionError, struct.error):
        raise ArenaError(f"{path} is a damaged map: a value has the wrong shape") from None


def _read(path: Path) -> Drawing | None:
    if path.stat().st_size > MAX_MAP_BYTES:
        raise ArenaError(f"it is over the limit of {MAX_MAP_BYTES // 1_000_000} MB")
    raw = path.read_bytes() if is_file(path) else b""
    if raw.startswith(_GZIP):
        return read_rexpaint(raw)
    # The picture is nearly all of the file, so it is cut out before anything is decoded.
    if (picture := _PICTURE.search(raw)) and (end := raw.find(b'"', picture.end())) > 0:
        raw = raw[: picture.end()] + raw[end:]
    if not _MAP_KEY.search(raw[:MAX_UNPACKED].replace(b"\x00", b"")):  # Without NULs, UTF-16 reads as ASCII.
        return None
    if len(raw) > MAX_UNPACKED:
        raise ArenaError(f"without its picture, it is over the limit of {MAX_UNPACKED // 1_000_000} MB")
    data = json.loads(without_fences(decode_text(raw)))
    if "rects" in data:
        return read_one_page_dungeon(data)
    return read_universal_vtt(data) if "resolution" in data else None


def _finish(drawing: Drawing, path: Path) -> ImportedMap:
    xs, ys = drawing.frame()
    rows = tuple("".join(drawing.squares.get((x, y), WALL).glyph for x in xs) for y in ys)
    start = drawing.start and (drawing.start[0] - xs.start, drawing.start[1] - ys.start)
    given = GivenMap.far_apart(rows, start, drawing.theme)
    given.lay_out(*([1] * len(side) for side in _SIDES.values()))  # Refuses a map that is too small.
    unsupported = [what if count is True else f"{what}: {count}" for what, count in drawing.left_out.items() if count]
    notes = [f"[{x - xs.start}, {y - ys.start}] {plain(text):.200}" for (x, y), text in drawing.notes[:1000]]
    return ImportedMap(plain(drawing.title or path.stem)[:200], plain(drawing.brief)[:5000], given, unsupported, notes)
