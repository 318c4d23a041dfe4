"""The shape of all that is stored. `python -m tests.storage.saved_fields` adds what is new to `saved_fields.json`.

A class is known by its tag, or by the fields that lead to it from one, so that it can be renamed.
"""

import enum
import json
import typing
from functools import cache
from pathlib import Path

import attrs

from arena.campaign.format1 import OldRun
from arena.campaign.progress import Progress
from arena.campaign.run import Run
from arena.engine.rules.registry import load_ruleset
from arena.engine.serial.codec import encode
from arena.engine.state.components import Health, Sighting, Turn, Unit
from arena.engine.state.picture import Picture
from arena.engine.state.saved import KINDS, Saved
from arena.engine.state.setup import Setup
from arena.lab.puzzles.progress import Progress as PuzzleProgress
from arena.server.players import Link, Profile
from arena.storage import Meta, Records, Settings

LISTING = Path(__file__).with_suffix(".json")
REQUIRED = "<required>"
RULESETS = ("dragoncry", "srd5", "stride", "temperament", "ubiquity")


@cache
def roots():
    """The shipped classes that have tags, and those that a file holds at a fixed place."""
    sheets = {f"{name} sheet": load_ruleset(name).sheet for name in RULESETS}
    tagged = {tag: kind for tag, kind in KINDS.items() if attrs.has(kind) and kind.__module__.startswith("arena.")}
    fixed = {"setup": Setup, "unit": Unit, "health": Health, "turn": Turn, "sighting": Sighting, "picture": Picture}
    fixed |= {"meta": Meta, "settings": Settings, "records": Records, "profile": Profile, "link": Link}
    return (
        dict(sorted(tagged.items()))
        | sheets
        | fixed
        | {"gauntlet": OldRun, "gauntlet 2": Run, "gauntlet progress": Progress, "puzzles": PuzzleProgress}
    )


def inner_classes(kind, field):
    """The attrs classes and enums that a field's type mentions."""

    def within(hint):
        if isinstance(hint, type) and (attrs.has(hint) or issubclass(hint, enum.Enum)):
            return [] if hasattr(hint, "to_data") else [hint]
        return [found for part in typing.get_args(hint) for found in within(part)]

    return list(dict.fromkeys(within(typing.get_type_hints(kind)[field])))


def class_at(path):
    root, *fields = path.split("/")
    kind = roots()[root]
    for field in fields:
        name, _, index = field.partition("#")
        kind = inner_classes(kind, name)[int(index or 0)]
    return kind


def shape(kind):
    """Each field's default as it would be stored. Of an enum, its values."""
    if issubclass(kind, enum.Enum):
        return {str(member.value): None for member in kind}
    return {field.name: _default(field) for field in attrs.fields(kind) if field.init}


def classes():
    """Every stored class, under the shortest path to it."""
    found = list(roots().items())
    for path, kind in found:
        for field in shape(kind) if attrs.has(kind) else ():
            for index, inner in enumerate(inner_classes(kind, field)):
                if not issubclass(inner, Saved) and inner not in dict(found).values():
                    found.append((f"{path}/{field}#{index}".removesuffix("#0"), inner))
    return dict(found)


def _default(field):
    if field.default is attrs.NOTHING:
        return REQUIRED
    if getattr(field.default, "takes_self", False):
        return "from the other fields"
    value = field.default.factory() if isinstance(field.default, attrs.Factory) else field.default
    return json.loads(json.dumps(encode(value)))


if __name__ == "__main__":
    listed = json.loads(LISTING.read_text())
    paths = {class_at(path): path for path in listed}
    for path, kind in classes().items():
        now = shape(kind)
        known = listed.setdefault(path if path in roots() else paths.get(kind, path), now)
        known |= {name: default for name, default in now.items() if name not in known and default != REQUIRED}
    lines = (f"{json.dumps(path)}: {json.dumps(fields)}" for path, fields in sorted(listed.items()))
    LISTING.write_text("{\n" + ",\n".join(lines) + "\n}\n")
