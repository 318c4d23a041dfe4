"""Versioned files: saves, records and settings."""

from arena.scenario.controls import PERSON
from arena.storage.fight import Fight
from arena.storage.files import UnreadableFile
from arena.storage.frames import Frame
from arena.storage.header import Meta
from arena.storage.home import Home
from arena.storage.journal import InUse
from arena.storage.json_file import JsonFile
from arena.storage.listing import SaveInfo
from arena.storage.records import Records, RunRecord, ScenarioResult
from arena.storage.replay import Divergence, Replay
from arena.storage.settings import Settings
from arena.storage.summary import CreatureStats, Luck, Summary

__all__ = ["PERSON", "Fight", "Frame", "Home", "InUse", "JsonFile", "Meta", "Replay", "SaveInfo", "UnreadableFile"]
__all__ += ["CreatureStats", "Divergence", "Luck", "Records", "RunRecord", "ScenarioResult", "Settings", "Summary"]
