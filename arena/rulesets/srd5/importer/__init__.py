"""Turns the widely used SRD monster JSON into sheets. Whatever it cannot play, it reports."""

from arena.rulesets.srd5.importer.monsters import Imported, read_monsters
from arena.rulesets.srd5.importer.pages import is_untouched, page_of

__all__ = ["Imported", "is_untouched", "page_of", "read_monsters"]
