"""Versioned files: saves, records and settings."""

from importlib import import_module
from typing import TYPE_CHECKING

from arena.scenario.controls import PERSON
from arena.storage.files import UnreadableFile
from arena.storage.header import Meta
from arena.storage.home import Home
from arena.storage.journal import InUse
from arena.storage.json_file import JsonFile
from arena.storage.listing import SaveInfo
from arena.storage.records import Records, RunRecord, ScenarioResult
from arena.storage.settings import Settings

if TYPE_CHECKING:
    from arena.storage.fight import Fight
    from arena.storage.frames import Frame
    from arena.storage.replay import Divergence, Replay
    from arena.storage.summary import CreatureStats, Luck, Summary
else:
    # These need the whole engine, with tcod and numpy, which the title screen does without.
    _HOMES = {
        "Fight": "fight",
        "Frame": "frames",
        "Divergence": "replay",
        "Replay": "replay",
        "CreatureStats": "summary",
        "Luck": "summary",
        "Summary": "summary",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


__all__ = ["PERSON", "Fight", "Frame", "Home", "InUse", "JsonFile", "Meta", "Replay", "SaveInfo", "UnreadableFile"]
if TYPE_CHECKING:
    from arena.storage.fight import Fight
    from arena.storage.frames import Frame
    from arena.storage.replay import Divergence, Replay
    from arena.storage.summary import CreatureStats, Luck, Summary
else:
    # These need the whole engine, with tcod and numpy, which the title screen does without.
    _HOMES = {
        "Fight": "fight",
        "Frame": "frames",
        "Divergence": "replay",
        "Replay": "replay",
        "CreatureStats": "summary",
        "Luck": "summary",
        "Summary": "summary",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


__all__ += ["CreatureStats", "Divergence", "Luck", "Records", "RunRecord", "ScenarioResult", "Settings", "Summary"]
