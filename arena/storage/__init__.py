"""Versioned files: saves, records and settings."""

from arena.storage.documents import Document
from arena.storage.fight import Fight
from arena.storage.files import Unreadable
from arena.storage.frames import Frame
from arena.storage.header import PERSON, Meta
from arena.storage.home import Home
from arena.storage.journal import InUse
from arena.storage.listing import Listed
from arena.storage.records import Records, Result, Run
from arena.storage.replay import Replay
from arena.storage.rerun import Divergence
from arena.storage.settings import Settings
from arena.storage.summary import Luck, Summary, Tally

__all__ = [
    "PERSON",
    "Divergence",
    "Document",
    "Fight",
    "Frame",
    "Home",
    "InUse",
    "Listed",
    "Luck",
    "Meta",
    "Records",
    "Replay",
    "Result",
    "Run",
    "Settings",
    "Summary",
    "Tally",
    "Unreadable",
]
